"""Copies of one skill, kept for different agents, that no longer say the same."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scopeatlas.agents.registry import AGENTS, CONVENTION
from scopeatlas.claims.examples import FENCE_LINE
from scopeatlas.claims.skill_origins import is_written_by_a_tool
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.links import is_read
from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile
from scopeatlas.model.diagnostic import at
from scopeatlas.model.wording import count, listing, shorten
from scopeatlas.rules.loading.causes import is_damaged
from scopeatlas.rules.loading.standing import severity_in
from scopeatlas.rules.rule import Fault, Rule

SKILL_PLACE = re.compile(r"(?:^|/)\.[\w-]+/skills?/")
VENDORS = "|".join(dict.fromkeys(agent.vendor for agent in AGENTS.values() if agent.id != CONVENTION))
AGENT_NAME = re.compile(
    rf"\.(?:agents?|github)(?=/)|\bagents(?=\.md)|\.?\b(?:github )?(?:{VENDORS})(?: ?code| cli)?(?![a-z])"
)
INVOCATION = re.compile(r"(?<![\w.])[/$](?=[a-z])")
PUNCTUATION = re.compile(r"`|[,;:\u2013\u2014](?= |$)")
AGENT_FEATURE = re.compile(
    r"<agent>|\$?arguments\b|askuser|ask_user|todowrite|update_plan|apply_patch|spawn_agent|request_user_input"
    r"|sub-?agent|\b(?:task|bash|read|edit|write|skill|agent|shell)`? tool|mcp__|!`|generated|do not edit"
)
# Copies that share less than this are two skills of one name.
LEAST_SHARED = 0.3


class Difference(NamedTuple):
    """The lines that only one of two files has, by their text without agents' names."""

    files: tuple[str, str]
    lines: tuple[dict[str, int], dict[str, int]]
    shared: float

    @property
    def is_adapted(self) -> bool:
        return any(AGENT_FEATURE.search(line) for side in self.lines for line in side)

    @property
    def is_drift(self) -> bool:
        """Whether something differs that no agent's name or feature accounts for."""
        special = sum(bool(AGENT_FEATURE.search(line)) for side in self.lines for line in side)
        # Each such line may have replaced a plain one in the other copy.
        return sum(map(len, self.lines)) > 2 * special


def check(atlas: Atlas) -> Iterator[Fault]:
    mirrors: dict[tuple[str, str], dict[str, None]] = {}
    contents: dict[str, dict[str, ContextFile]] = {}
    for file in atlas.files.values():
        if file.skill and file.standing == "project":
            contents.setdefault(file.skill, {})[paths.below(file.path, file.skill)] = file
            for place in filter(None, map(SKILL_PLACE.search, file.names if file.kind == "skill" else ())):
                key = place.string[: place.start()], place.string[place.end() :]
                mirrors.setdefault(key, {})[file.skill] = None
    for first, *others in mirrors.values():
        faults = (_compare(atlas, contents[first], contents[other]) for other in others)
        if drifted := list(filter(None, faults)):
            fault = min(drifted, key=lambda fault: fault.severity == "info")
            places = {place.path: place for each in (fault, *drifted, fault) for place in each.sources}
            yield fault._replace(sources=list(places.values()))


def _compare(atlas: Atlas, one: dict[str, ContextFile], other: dict[str, ContextFile]) -> Fault | None:
    if any("SKILL.md" not in side or is_damaged(atlas, side["SKILL.md"].path) for side in (one, other)):
        return None
    names = sorted(one.keys() & other.keys(), key=lambda name: (name != "SKILL.md", name))
    differences = [_difference(atlas, one[name], other[name]) for name in names]
    drifted = [difference for difference in differences if difference.is_drift]
    if not drifted or (differences[0].shared < LEAST_SHARED and differences[0].is_adapted):
        return None
    is_weak = differences[0].shared < LEAST_SHARED or any(difference.is_adapted for difference in differences)
    return _fault(atlas, drifted, is_weak=is_weak or is_written_by_a_tool(atlas, one["SKILL.md"]))


def _difference(atlas: Atlas, one: ContextFile, other: ContextFile) -> Difference:
    files = one.path, other.path
    texts = [
        atlas.documents[file.path].text if is_read(file) else atlas.tree.read_text(file.path) for file in (one, other)
    ]
    if texts[0] == texts[1]:
        return Difference(files, ({}, {}), 1)
    first, second = (_lines(atlas, file, text) for file, text in zip((one, other), texts, strict=True))
    shortest = max(min(len(first), len(second)), 1)
    first, second = _neutral(_without(first, second)), _neutral(_without(second, first))
    lines = _without(first, second), _without(second, first)
    return Difference(files, lines, 1 - min(map(len, lines)) / shortest)


def _lines(atlas: Atlas, file: ContextFile, text: str) -> dict[str, int]:
    """Of a header only the description counts: the other keys belong to one agent or another."""
    lines = list(enumerate(text.split("\n"), 1))
    if file.kind == "skill":
        document = atlas.documents[file.path]
        description = document.header_line("description"), document.header_text("description")
        lines = [description, *enumerate(document.body.split("\n"), 1)]
    return {line: number for number, line in lines if line}


def _without(lines: dict[str, int], others: dict[str, int]) -> dict[str, int]:
    return {line: number for line, number in lines.items() if line not in others}


def _neutral(lines: dict[str, int]) -> dict[str, int]:
    neutral = ((INVOCATION.sub("", AGENT_NAME.sub("<agent>", line.lower())), number) for line, number in lines.items())
    worded = ((line, number) for line, number in neutral if re.search(r"\w", line) and not FENCE_LINE.match(line))
    return {" ".join(PUNCTUATION.sub("", line.lstrip("#")).split()): number for line, number in worded}


def _fault(atlas: Atlas, drifted: list[Difference], *, is_weak: bool) -> Fault:
    difference = drifted[0]
    commits = [atlas.history.last_commit(path) for path in difference.files]
    times = [commit.timestamp if commit else 0 for commit in commits]
    older, newer = (0, 1) if times[0] <= times[1] else (1, 0)
    places = [at(difference.files[side], min(difference.lines[side].values(), default=1)) for side in (older, newer)]
    evidence = [
        f"{place}: {shorten(atlas.documents[place.path].lines[place.start_line - 1].strip(), 200)}"
        for place, side in zip(places, (older, newer), strict=True)
        if difference.lines[side] and is_read(atlas.files[place.path])
    ]
    if all(times) and times[0] != times[1]:
        evidence.append(f"The newer is `{places[1].path}` ({commits[newer]}).")
    message = f"This copy differs from `{places[1].path}` in {count(max(map(len, difference.lines)), 'line')}."
    if more := [f"`{paths.basename(each.files[0])}`" for each in drifted[1:]]:
        message += f" The copies also differ in {listing(more)}."
    suggestion = "Merge the two, and make one folder a symlink to the other."
    return Fault(message, places, "", suggestion, evidence, severity_in(places[0].path, is_weak=is_weak))


RULE = Rule("warning", check)
