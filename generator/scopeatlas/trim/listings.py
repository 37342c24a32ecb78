"""Lists of folders, tasks or dependencies that say no more than the tree or a manifest does."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from scopeatlas.model import paths
from scopeatlas.model.wording import listing
from scopeatlas.trim.entries import (
    TELLING,
    TREE,
    Entry,
    dependency_entry,
    drawn_entries,
    fenced_tasks,
    is_a_choice,
    path_entry,
    task_entry,
)
from scopeatlas.trim.guide import Guide, Put
from scopeatlas.trim.proposal import Proposal

LEAST_ENTRIES = 4
LONGEST_LEAD = 80
MOST_NAMED = 10
LEAST_SAVED_BYTES = 100
LEAST_THINNED_BYTES = 250
# Without this line, what is left of a listing would pass for the whole.
THINNED = "Entries that their names explain are left out."
BRANCH = re.compile("[├└]")


def listings(guide: Guide) -> Iterator[Proposal]:
    for fence in guide.document.fences:
        for read_all in (drawn_entries, fenced_tasks):
            yield from _listed(guide, list(read_all(guide, fence)), guide.fence_lines(fence))
    for group, members in groupby(guide.document.blocks, lambda block: block.group):
        blocks = list(members)
        rows = blocks[1:] if blocks[0].kind == "table-row" else blocks
        if group:
            for read in (path_entry, task_entry, dependency_entry):
                entries = [read(guide, block) for block in rows]
                yield from _listed(guide, entries, range(blocks[0].start_line, blocks[-1].end_line + 1))


def _listed(guide: Guide, entries: list[Entry], frame: range) -> Iterator[Proposal]:
    idle = _idle(guide, entries)
    above = guide.blocks_in(range(max(frame.start - 3, 1), frame.start))[-1:]
    lead = [block for block in above if block.start_line in guide.introductions]
    if len(idle) < LEAST_ENTRIES or any(len(block.text) > LONGEST_LEAD or TELLING.search(block.text) for block in lead):
        return
    source, names = idle[0].source, listing([f"`{entry.name}`" for entry in idle], most=MOST_NAMED)
    reason = f"These {len(idle):,} entries add nothing to what {source} shows: {names}."
    replacement, outcome = f"A look at {source}.", f"can look at {source}"
    whole = range(lead[0].start_line if lead else frame.start, frame.stop)
    if len(idle) == len(entries) and guide.prohibitions.isdisjoint(whole):
        proposal = guide.deleting("listing", whole, reason, replacement, outcome)
        if proposal.saved >= LEAST_SAVED_BYTES:
            yield proposal
    elif source == TREE and len(idle) < len(entries):
        gone = {number for entry in idle for number in entry.lines}
        put = _left_of(guide, frame, gone)
        replacement += f" The other {len(entries) - len(idle):,} stay, with a line that says that there are more."
        proposal = guide.deleting("listing", {*gone, *put}, reason, replacement, outcome, put)
        if proposal.saved >= LEAST_THINNED_BYTES:
            yield proposal


def _idle(guide: Guide, entries: list[Entry]) -> list[Entry]:
    """A folder stays with whatever stays in it, or is said below it."""
    shown = [entry for entry in entries if entry.source and guide.prohibitions.isdisjoint(entry.lines)]
    if len(shown) < LEAST_ENTRIES:
        return []
    idle = {entry for entry in shown if not is_a_choice(guide, entry, entries)}
    needed = {folder for entry in entries if entry not in idle for folder in paths.lineage(entry.name.strip("/"))}
    return [
        entry
        for entry in entries
        if entry in idle and entry.name.strip("/") not in needed and entry.lines.start not in guide.introductions
    ]


def _left_of(guide: Guide, frame: range, gone: set[int]) -> Put:
    """The lines that change in what stays: the branches of a drawn tree, and the last one, which gains a note."""
    left = [number for number in frame if number not in gone]
    written = [guide.lines[number - 1] for number in left]
    new = _with_closed_branches(written)
    put = {number: [line] for number, line, old in zip(left, new, written, strict=True) if line != old}
    first = guide.lines[frame.start - 1]
    indent = first[: len(first) - len(first.lstrip())]
    is_followed = frame[-1] < len(guide.lines) and guide.lines[frame[-1]].strip()
    return put | {left[-1]: [new[-1], "", indent + THINNED, *([""] if is_followed else [])]}


def _with_closed_branches(lines: Sequence[str]) -> list[str]:
    """From the bottom up: a column's line goes on only where a branch below still hangs from it."""
    closed, hanging = [], set[int]()
    for line in reversed(lines):
        branch = BRANCH.search(line)
        end = branch.start() if branch else len(line) - len(line.lstrip("│ "))
        stem = "".join(" " if mark == "│" and at not in hanging else mark for at, mark in enumerate(line[:end]))
        if branch:
            closed.append(stem + ("├" if end in hanging else "└") + line[end + 1 :])
            hanging = {at for at in hanging if at < end} | {end}
        else:
            closed.append(stem + line[end:])
    return closed[::-1]
