"""Recognises agent files by their paths alone."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from scopeatlas.agents.agent import Place
from scopeatlas.agents.other_tools import TOOLS
from scopeatlas.agents.registry import AGENTS
from scopeatlas.model import paths
from scopeatlas.model.context import FileKind
from scopeatlas.repo.tree import Tree

ENDINGS = (".md", ".MD", ".Md", ".mdc", ".json", ".jsonc")
EXACT_NAMES = ("SKILL.md", *(name for agent in AGENTS.values() for name in agent.exact_names))
KIND_BY_ENDING = {ending: kind for agent in AGENTS.values() for ending, kind in agent.endings.items()}
# What makes a folder a plugin: a file, or a dot folder that holds `plugin.json`.
MANIFESTS = {agent.hooks.manifest: agent.id for agent in AGENTS.values() if agent.hooks and agent.hooks.manifest}
# Names that are worth a look though no place has them: shipped files, and entry points in the wrong letter case.
NAMED_LIKE_CONTEXT = "|".join(
    [
        *map(re.escape, [*EXACT_NAMES, *MANIFESTS, "plugin.json", "hooks.json", "mcp.json"]),
        *(f".*{re.escape(ending)}" for ending in KIND_BY_ENDING),
    ]
)
PLACES = [
    *((agent.id, place) for agent in AGENTS.values() for place in agent.places),
    *((tool.title, place) for tool in TOOLS for place in tool.places),
]


class Match(NamedTuple):
    """`tool` is set for the file of a tool that is not modelled. `is_bare` says that its name alone matched."""

    kind: FileKind
    agents: tuple[str, ...]
    owners: tuple[str, ...]
    tool: str
    is_bare: bool


@cache
def _compiled() -> list[tuple[str, Place, re.Pattern[str]]]:
    return [(reader, place, re.compile(rf"/(?:{place.pattern})\Z")) for reader, place in PLACES]


@cache
def _bare_names() -> re.Pattern[str]:
    bare = (place.pattern for _, place in PLACES if not place.pattern.startswith(r"\."))
    return re.compile("|".join([f"(?i:{NAMED_LIKE_CONTEXT})", *bare]))


def match(path: str) -> Match | None:
    """The agents whose conventions place a file here, and those for which it is a sign of use."""
    rooted = f"/{path}"
    # Every place starts at a dot folder or is a bare name, so most of a path is irrelevant and answers repeat.
    return _match_ending(rooted[rooted.find("/.") :] if "/." in rooted else rooted[rooted.rfind("/") :])


@lru_cache(4096)
def _match_ending(rooted: str) -> Match | None:
    found = [(reader, place, hit) for reader, place, regex in _compiled() if (hit := regex.search(rooted))]
    if not found:
        return None
    # `.junie/AGENTS.md` is Junie's entry point, and no `AGENTS.md` about the folder `.junie`.
    in_dot_folder = [each for each in found if each[1].kind == "entry" and each[2][0].count("/") > 1]
    found = in_dot_folder or found
    # A `CLAUDE.md` is read as an entry point in any folder, even one meant for commands or rules.
    _, place, hit = next((each for each in found if each[1].kind == "entry"), found[0])
    agents = dict.fromkeys(reader for reader, _, _ in found if reader in AGENTS)
    owners = dict.fromkeys(reader for reader, place, _ in found if place.own and reader in AGENTS)
    return Match(place.kind, tuple(agents), tuple(owners), "" if agents else found[0][0], hit[0].count("/") == 1)


def candidates(tree: Tree, files: Iterable[str]) -> Iterator[str]:
    """The paths that may be agent files, with those that a symlinked dot folder leads to."""
    for path in [path for path in files if "/." in path or path.endswith(ENDINGS) or path[0] == "."]:
        if path.startswith(".") or "/." in path:
            found, real = tree.locate(path)
            if found == "folder" and real != path:
                yield from filter(match, tree.walk(path))
            else:
                yield path
        elif _bare_names().fullmatch(paths.basename(path)):
            yield path


@lru_cache(256)
def users_of(dot_folder: str) -> set[str]:
    """The agents and tools whose places name a dot folder."""
    return {reader for reader, place in PLACES if dot_folder[1:] in re.findall(r"\w+", place.pattern)}


def leads_to_context(path: str) -> bool:
    name = paths.basename(path)
    return name.startswith(".") and bool(users_of(name))
