"""Tells new and fixed diagnostics from those that only moved."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable, Mapping

from scopeatlas.model.diagnostic import SEVERITIES, Location
from scopeatlas.model.snapshot import Snapshot, StoredDiagnostic, StoredFile

Diagnostics = tuple[StoredDiagnostic, ...]
Signs = tuple[Hashable, ...]


def new_and_fixed(old: Snapshot, new: Snapshot, renames: Mapping[str, str]) -> tuple[Diagnostics, Diagnostics]:
    """A diagnostic that became more severe is new, and its milder self is not fixed."""
    before = dict(enumerate(_signs(old, renames, set(renames))))
    after = dict(enumerate(_signs(new, {}, set(renames.values()))))
    worse = set()
    for rank in range(len(after[0]) if after else 0):
        waiting = defaultdict[Hashable, list[int]](list)
        for number, signs in reversed(before.items()):
            waiting[old.diagnostics[number].code, signs[rank]].append(number)
        for number, signs in list(after.items()):
            current = new.diagnostics[number]
            if signs[rank] and (same := waiting[current.code, signs[rank]]):
                earlier = same.pop()
                del before[earlier], after[number]
                if SEVERITIES.index(current.severity) < SEVERITIES.index(old.diagnostics[earlier].severity):
                    worse.add(number)
    return tuple(new.diagnostics[n] for n in sorted({*after, *worse})), tuple(old.diagnostics[n] for n in before)


def _signs(snapshot: Snapshot, renames: Mapping[str, str], moved: set[str]) -> list[Signs]:
    """For each diagnostic, the signs by which it is known on the other side, surest first."""
    files = {file.path: file for file in snapshot.files}
    signs: list[Signs] = []
    for item in snapshot.diagnostics:
        path = renames.get(item.path, item.path)
        involved = frozenset(renames.get(source.path, source.path) for source in item.sources)
        sentence = _instruction_at(files.get(item.path), item.sources[0])
        was_moved = any(source.path in moved for source in item.sources)
        signs.append(
            (
                (path, item.subject_hash, sentence),
                (path, item.subject_hash),
                # Which of several files comes first depends on their names.
                (involved, item.subject_hash),
                # The sentence went to another file, and took its fault along.
                sentence and (sentence, item.subject_hash),
                # The subject may be a path that changed with the file's.
                was_moved and (involved, sentence),
            )
        )
    return signs


def _instruction_at(file: StoredFile | None, place: Location) -> str:
    """The hash of the last instruction that starts at or before a place."""
    instructions = file.instructions if file else ()
    index = bisect_right(instructions, place.start_line, key=lambda instruction: instruction.line)
    return instructions[index - 1].hash if index else ""
