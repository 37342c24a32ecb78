"""Which files came, went and changed, and the instructions that each gained and lost."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from scopeatlas.model.difference import FileChange
from scopeatlas.model.snapshot import Instruction, Snapshot, StoredFile

Instructions = tuple[Instruction, ...]


def file_changes(old: Snapshot, new: Snapshot, renames: Mapping[str, str]) -> tuple[FileChange, ...]:
    before = {renames.get(file.path, file.path): file for file in old.files}
    after = {file.path: file for file in new.files}
    found = (_change(path, before.get(path), after.get(path)) for path in sorted(before.keys() | after.keys()))
    changes = list(filter(None, found))
    # What one file lost and another gained has moved.
    arrived = _tally(item for change in changes for item in change.gained)
    left = _tally(item for change in changes for item in change.lost)
    return tuple(_without_moves(change, left, arrived) for change in changes)


def _change(path: str, before: StoredFile | None, after: StoredFile | None) -> FileChange | None:
    old, new = (file.instructions if file else () for file in (before, after))
    if before is None or after is None:
        return FileChange("removed" if before else "added", path, path, new, old, 0)
    if (before.hash or before.bytes) == (after.hash or after.bytes):
        return None if before.path == path else FileChange("renamed", path, before.path, (), (), 0)
    return FileChange("changed", path, before.path, _beyond(new, _tally(old)), _beyond(old, _tally(new)), 0)


def _without_moves(change: FileChange, left: Counter[str], arrived: Counter[str]) -> FileChange:
    gained, lost = _beyond(change.gained, left), _beyond(change.lost, arrived)
    moved = len(change.gained) - len(gained) + len(change.lost) - len(lost)
    return replace(change, gained=gained, lost=lost, moved=moved)


def _tally(instructions: Iterable[Instruction]) -> Counter[str]:
    return Counter(instruction.hash for instruction in instructions)


def _beyond(instructions: Instructions, known: Counter[str]) -> Instructions:
    """The instructions that `known` does not account for. Uses `known` up."""
    rest = []
    for instruction in instructions:
        if known[instruction.hash]:
            known[instruction.hash] -= 1
        else:
            rest.append(instruction)
    return tuple(rest)
