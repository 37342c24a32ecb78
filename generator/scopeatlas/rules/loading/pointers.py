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
    for scope in chain.scopes:
        named = source.once(_named_files, scope.real_path)
        if line := named.get(path) or named.get(f"*/{paths.basename(path)}"):
            return at(scope.real_path, line)
    return None


def _named_files(source: Source, holder: str) -> dict[str, int]:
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
            meant += [f"*/{paths.basename(written)}"] * is_general
            for path in filter(None, meant):
                named.setdefault(path, number)
    return named
