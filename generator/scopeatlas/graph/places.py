"""Recognises agent files by their paths alone."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from scopeatlas.agents.agent import Place
from scopeatlas.agents.registry import AGENTS
from scopeatlas.model import paths
from scopeatlas.model.context import FileKind
from scopeatlas.repo.tree import Tree

ENDINGS = (".md", ".MD", ".Md", ".mdc", ".json", ".jsonc")
NAMED_LIKE_CONTEXT = re.compile(
    r"(?:agents?|claude|gemini)(?:\.\w+)?\.md|skill\.md|.*\.(?:instructions|agent|prompt|chatmode)\.md|.*\.mdc"
    r"|opencode\.jsonc?|(?:plugin|gemini-extension|hooks|mcp)\.json",
    re.I,
)


class Match(NamedTuple):
    kind: FileKind
    agents: tuple[str, ...]
    owners: tuple[str, ...]


@cache
def _places() -> list[tuple[str, Place, re.Pattern[str]]]:
    return [(a.id, place, re.compile(rf"/(?:{place.pattern})\Z")) for a in AGENTS.values() for place in a.places]


def match(path: str) -> Match | None:
    """The agents whose conventions place a file here, and those for which it is a sign of use."""
    rooted = f"/{path}"
    # Every place starts at a dot folder or is a bare name, so most of a path is irrelevant and answers repeat.
    return _match_ending(rooted[rooted.find("/.") :] if "/." in rooted else rooted[rooted.rfind("/") :])


@lru_cache(4096)
def _match_ending(rooted: str) -> Match | None:
    found = [(agent, place) for agent, place, regex in _places() if regex.search(rooted)]
    if not found:
        return None
    # A `CLAUDE.md` is read as an entry point in any folder, even one meant for commands or rules.
    kind = next((place.kind for _, place in found if place.kind == "entry"), found[0][1].kind)
    owners = (agent for agent, place in found if place.own)
    return Match(kind, tuple(dict.fromkeys(agent for agent, _ in found)), tuple(dict.fromkeys(owners)))


def candidates(tree: Tree, files: Iterable[str]) -> Iterator[str]:
    """The paths that may be agent files, with those that a symlinked dot folder leads to."""
    for path in [path for path in files if "/." in path or path.endswith(ENDINGS) or path[0] == "."]:
        if path.startswith(".") or "/." in path:
            found, real = tree.locate(path)
            if found == "folder" and real != path:
                yield from filter(match, tree.walk(path))
            else:
                yield path
        elif NAMED_LIKE_CONTEXT.fullmatch(paths.basename(path)):
            yield path


def leads_to_context(path: str) -> bool:
    """Whether `path` is a dot folder that some agent's places name."""
    name = paths.basename(path)
    return name.startswith(".") and any(name[1:] in re.findall(r"\w+", place.pattern) for _, place, _ in _places())
