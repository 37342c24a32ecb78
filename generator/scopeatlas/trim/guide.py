"""A file that agents load, and the edits that take lines out of it."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, TypeVar

from scopeatlas.code.roles import role_of
from scopeatlas.compare.prohibitions import prohibition_lines
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import Edit
from scopeatlas.model.document import Block, Fence
from scopeatlas.model.sections import Section, sections_of, size_of
from scopeatlas.trim.proposal import Kind, Proposal

Item = TypeVar("Item")
# New lines, by the number of the line whose place they take.
Put = Mapping[int, Sequence[str]]
WRITTEN_BY_A_TOOL = re.compile(r"(?i)\b(?:auto-?)?generated (?:by|from|file)\b|\bdo not edit (?:this|by hand|manually)")
MARKER = re.compile(r"(?i)<!--.*?\b(?:(start|begin)|end)\b.*?-->")
FENCE_MARK = re.compile(r"[\s>]*+(?:```|~~~)")


class Cut(NamedTuple):
    edits: Sequence[Edit]
    saved: int


def lines_of(block: Block) -> range:
    return range(block.start_line, block.end_line + 1)


class Guide:
    """`readers` are the agents that load it."""

    def __init__(self, atlas: Atlas, path: str, readers: Sequence[str]) -> None:
        self.atlas = atlas
        self.path = path
        self.readers = readers
        self.document = atlas.documents[path]
        self.lines = self.document.lines
        self.sections = sections_of(self.document)
        self.prohibitions = frozenset(prohibition_lines(self.document))

    def blocks_in(self, lines: range) -> Sequence[Block]:
        return _within(self.document.blocks, lines, "start_line")

    def fences_in(self, lines: range) -> Sequence[Fence]:
        return _within(self.document.fences, lines, "line")

    def sections_in(self, lines: range) -> Sequence[Section]:
        return _within(self.sections, lines, "start_line")

    def sections_over(self, line: int) -> list[Section]:
        """Outermost first."""
        return [section for section in self.sections_in(range(line + 1)) if line in section.lines]

    def written(self, block: Block) -> Sequence[str]:
        return self.lines[block.start_line - 1 : block.end_line]

    def heading(self, section: Section) -> Sequence[str]:
        """With its underline, where it has one."""
        is_underlined = not self.lines[section.start_line - 1].lstrip().startswith("#")
        return self.lines[section.start_line - 1 : section.start_line + is_underlined]

    def fence_lines(self, fence: Fence) -> range:
        """With its marks, where it has them."""
        first, last = fence.line, fence.line + fence.text.removesuffix("\n").count("\n")
        if first > 1 and FENCE_MARK.match(self.lines[first - 2]):
            first, last = first - 1, min(last + 1, len(self.lines))
        return range(first, last + 1)

    def existing(self, written: str) -> str | None:
        """The file or folder that this file means by a path."""
        meant = (paths.normalize(base, written.lstrip("/")) for base in (paths.ROOT, paths.parent(self.path)))
        return next((path for path in meant if path and path != paths.ROOT and self.atlas.tree.exists(path)), None)

    @cached_property
    def introductions(self) -> frozenset[int]:
        """The lines of the blocks without which a list or a code block would hang in the air."""
        blocks = self.document.blocks
        indexes = {*(block.lead for block in blocks), *(fence.lead for fence in self.document.fences)} - {-1}
        leads = (blocks[index] for index in indexes)
        parents = (blocks[block.lead] for block in blocks if block.lead >= 0 and blocks[block.lead].kind == "list-item")
        return frozenset(block.start_line for block in (*parents, *(lead for lead in leads if lead.text.endswith(":"))))

    @cached_property
    def managed(self) -> frozenset[int]:
        """The lines that a tool writes, where an edit would not last."""
        header_end = self.document.frontmatter.end_line if self.document.frontmatter else 0
        if role_of(self.path) == "vendored" or WRITTEN_BY_A_TOOL.search("\n".join(self.lines[: header_end + 5])):
            return frozenset(range(len(self.lines) + 1))
        lines, start = set[int](), None
        for number, line in enumerate(self.lines, 1):
            if (marker := MARKER.match(line)) and marker[1]:
                start = start or number
            elif marker and start:
                lines.update(range(start, number + 1))
                start = None
        return frozenset(lines)

    def cutting(self, gone: Collection[int], put: Put | None = None) -> Cut:
        """Takes lines out, and the blank ones that this leaves over."""
        put, dropped = put or {}, set(gone)
        after_blank = min(gone) == 1 or not self.lines[min(gone) - 2].strip()
        for number in range(min(gone), min(max(gone) + 1, len(self.lines)) + 1):
            if number in put:
                after_blank = not put[number][-1]
            elif number not in gone:
                is_blank = not self.lines[number - 1].strip()
                if is_blank and after_blank and number - 1 in dropped:
                    dropped.add(number)
                after_blank = is_blank
        edits = [
            self._replacing(run, [line for number in run for line in put.get(number, ())]) for run in runs(dropped)
        ]
        removed = sum(size_of(self.document, run) for run in runs(dropped))
        return Cut(edits, removed - sum(len((edit.text or "").encode()) for edit in edits))

    def _replacing(self, lines: range, new: Sequence[str]) -> Edit:
        text = "".join(f"{line}\n" for line in new)
        if lines[-1] < len(self.lines) or self.document.text.endswith("\n"):
            return Edit("replace", self.path, lines.start, 1, lines.stop, 1, text)
        return Edit("replace", self.path, lines.start, 1, lines[-1], len(self.lines[-1]) + 1, text)

    def with_emptied_headings(self, gone: Collection[int]) -> set[int]:
        lines = set(gone)
        for section in reversed(self.sections_over(min(gone))):
            if section.level and all(
                number in lines or not self.lines[number - 1].strip() for number in section.lines[1:]
            ):
                lines.update(section.lines)
        return lines

    def deleting(
        self, kind: Kind, gone: Collection[int], reason: str, replacement: str, outcome: str, put: Put | None = None
    ) -> Proposal:
        cut = self.cutting(gone if put else self.with_emptied_headings(gone), put)
        lines = range(min(gone), max(gone) + 1)
        kept = len(self.prohibitions.intersection(lines).difference(set(gone).difference(put or ())))
        outcomes = dict.fromkeys(self.readers, outcome)
        return Proposal(kind, self.path, lines, reason, replacement, cut.saved, outcomes, cut.edits, kept=kept)


def runs(numbers: Iterable[int]) -> Iterator[range]:
    for _, run in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        members = [number for _, number in run]
        yield range(members[0], members[-1] + 1)


def _within(items: Sequence[Item], lines: range, field: str) -> Sequence[Item]:
    start, stop = (bisect_left(items, line, key=attrgetter(field)) for line in (lines.start, lines.stop))
    return items[start:stop]
