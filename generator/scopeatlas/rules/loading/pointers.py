"""Finds the sentence by which a loaded file sends the agent to one that does not load."""

import re

from scopeatlas.agents.source import Source
from scopeatlas.model import paths
from scopeatlas.model.chain import Chain
from scopeatlas.model.diagnostic import Location, at

WORD = re.compile(r"[\w./@*-]++")
# Speaks of every file of a name, as in "read the nearest AGENTS.md".
IN_GENERAL = re.compile(
    r"\b(?:nested|nearest|closest|each|every|per|own|local|specific|scoped|relevant|any|files|sub-?\w+)\b|\*/", re.I
)


def pointer_to(source: Source, chain: Chain, path: str) -> Location | None:
    """In a loaded file, or in a shadowed one to which such sentences lead, one after the other."""
    holders = [scope.real_path for scope in chain.scopes]
    unreached = {item.path: item.real_path for item in chain.skipped if item.cause == "shadowed" and item.path != path}
    for holder in holders:
        named = source.once(named_files, holder)
        if line := named.get(path) or named.get(f"*/{paths.basename(path)}"):
            return at(holder, line)
        holders += [unreached.pop(relay) for relay in list(unreached) if relay in named]
    return None


def named_files(source: Source, holder: str) -> dict[str, int]:
    """The paths that a file may mean by its words, with their lines. `*/NAME` is any file of that name."""
    named: dict[str, int] = {}
    for number, line in enumerate(source.documents[holder].lines, 1):
        if ".md" not in line or line.startswith("# "):
            continue
        is_general = bool(IN_GENERAL.search(line))
        for word in WORD.findall(line):
            written = word.strip("*@").rstrip(".")
            if not written.endswith((".md", ".mdc")):
                continue
            meant = [paths.normalize(base, written) for base in (paths.parent(holder), paths.ROOT)]
            if is_general:
                meant.append(f"*/{paths.basename(written)}")
            for path in filter(None, meant):
                named.setdefault(path, number)
    return named
