"""A skill header that breaks the Agent Skills specification."""

import re
from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import at
from scopeatlas.model.document import Document
from scopeatlas.model.wording import shorten
from scopeatlas.rules.loading.causes import is_damaged
from scopeatlas.rules.rule import Fault, Rule

MOST_CHARACTERS = {"name": 64, "description": 1024, "compatibility": 500}
NAME = re.compile(r"[a-z0-9]++(?:-[a-z0-9]++)*+")


def check(atlas: Atlas) -> Iterator[Fault]:
    refused = {item.real_path for item in atlas.skipped if item.cause == "unreadable"}
    for file, document in atlas.texts():
        if file.kind != "skill" or file.path in refused or is_damaged(atlas, file.path):
            continue
        for key, cause, breach, suggestion in _breaches(document, paths.basename(paths.parent(file.path))):
            message = f"{breach}, which the Agent Skills specification does not allow."
            yield Fault(message, [at(file.path, document.header_line(key))], f"{key} {cause}", suggestion, cause=cause)


def _breaches(document: Document, folder: str) -> Iterator[tuple[str, str, str, str]]:
    header, name = document.header, document.header_text("name")
    if missing := [key for key in ("name", "description") if not document.header_text(key)]:
        keys = " and ".join(f"`{key}`" for key in missing)
        yield missing[0], "missing", f"The skill lacks {keys}", f"Add {keys} to its frontmatter."
    if name and folder not in (name, paths.ROOT):
        yield "name", "folder", f"The name `{shorten(name)}` differs from the folder `{folder}`", "Rename one of them."
    elif name and not NAME.fullmatch(name):
        suggestion = "Use lower-case letters, digits and single hyphens."
        yield "name", "spelling", f"The name `{shorten(name)}` is not lower-case words joined by hyphens", suggestion
    for key, most in MOST_CHARACTERS.items():
        if (length := len(document.header_text(key))) > most:
            yield key, "length", f"`{key}` has {length:,} characters", f"Shorten it to {most:,}."
    if isinstance(header.get("allowed-tools"), list):
        yield "allowed-tools", "type", "`allowed-tools` is a list", "Write one string, with spaces between the tools."
    metadata = header.get("metadata") or {}
    if not isinstance(metadata, dict) or not all(isinstance(value, str) for value in metadata.values()):
        yield "metadata", "type", "`metadata` is not a map of strings", "Give each key one quoted value."


RULE = Rule("info", check)
