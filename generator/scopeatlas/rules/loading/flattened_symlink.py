"""A file whose whole text is the path that its symlink once pointed to."""

import re
import shlex
from collections.abc import Iterator

from scopeatlas.agents.registry import AGENTS, CONVENTION
from scopeatlas.graph import places
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import at
from scopeatlas.rules.rule import Fault, Rule

LONGEST_TARGET_BYTES = 300
RELATIVE_PATH = re.compile(r"[\w.][\w./ -]*")
# Where a symlinked folder would stand. Flattened, it is a file that no agent's places name.
FOLDER_PLACE = re.compile(r"(?:^|/)(\.[a-z]+)(?:/(?:skills?|rules|commands|agents|instructions)(?:/[^/.]+)?)?$")
IMPORTING_ENTRIES = {agent.entry for agent in AGENTS.values() if agent.follows_imports} - {AGENTS[CONVENTION].entry}


def flattened(atlas: Atlas) -> dict[str, str]:
    """Each such file, with the path that it names."""
    suspects = [file.path for file, document in atlas.texts() if document.size <= LONGEST_TARGET_BYTES]
    hidden = (path for path in atlas.included_paths if path.startswith(".") or "/." in path)
    suspects += [found.string for found in map(FOLDER_PLACE.search, hidden) if found and _is_stub(atlas, found)]
    return {path: target for path in suspects if (target := _target(atlas, path))}


def _is_stub(atlas: Atlas, place: re.Match[str]) -> bool:
    path, tree = place.string, atlas.tree
    is_regular = tree.locate(path) == ("file", path)
    return is_regular and places.leads_to_context(place[1]) and tree.size(path) <= LONGEST_TARGET_BYTES


def _target(atlas: Atlas, path: str) -> str | None:
    document = atlas.documents[path]
    # A flattened link to a config is not valid JSON, so its document holds no text.
    written = (atlas.tree.read_text(path) if document.problem else document.text).strip()
    if not RELATIVE_PATH.fullmatch(written) or not re.search(r"\w[./]|/\w|^\.\w", written):
        return None
    target = paths.normalize(paths.parent(path), written)
    return target if target and target != path and atlas.tree.exists(target) else None


def check(atlas: Atlas) -> Iterator[Fault]:
    for path, target in atlas.derive(flattened).items():
        written = paths.relative(target, paths.parent(path))
        suggestion = f"Restore the link with `{shlex.join(['ln', '-sf', written, path])}`"
        if paths.basename(path) in IMPORTING_ENTRIES and " " not in written:
            suggestion += f", or write `@{written}`, which also works without symlinks"
        message = f"This file holds only the path of `{target}`, as a symlink does once a checkout has flattened it."
        yield Fault(f"{message} Agents get the path and not the content.", [at(path)], target, f"{suggestion}.")


RULE = Rule("warning", check)
