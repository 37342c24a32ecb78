"""Decides which repairs can be made together, and what each file becomes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from scopeatlas.fix.steps import Files, Step, UnfitError
from scopeatlas.fix.text import FileText, Splice, encode, spliced
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import Edit
from scopeatlas.repo.writing import Change, Entry

CONFLICT = "another repair wants something else in the same place"
PRIVATE = "the patch would show a secret or a private passage"


class Repair(NamedTuple):
    """Edits that are made together or not at all."""

    label: str
    edits: Sequence[Edit]


@dataclass
class Draft:
    """What becomes of one file. `text` is that of `old`, where it has splices."""

    old: Entry | None
    new: Entry
    text: FileText | None = None
    by_effect: dict[Splice, Splice] = field(default_factory=dict)

    @property
    def splices(self) -> list[Splice]:
        own = sorted(self.by_effect.values())
        deletions = [splice for splice in own if not splice.text]
        return [splice for splice in own if not any(_swallows(deletion, splice) for deletion in deletions)]

    @property
    def change(self) -> Change:
        if self.text is None:
            return Change(self.old, self.new)
        return Change(self.old, self.new._replace(content=encode(spliced(self.text.text, self.splices))))


class Plan(NamedTuple):
    """`left_out` gives each other repair with the reason."""

    drafts: Sequence[Draft]
    made: Sequence[Repair]
    left_out: Sequence[tuple[Repair, str]]


def plan_repairs(atlas: Atlas, root: Path, repairs: Sequence[Repair], *, for_patch: bool) -> Plan:
    """Of two repairs that disagree neither is made. With `for_patch`, nor is one next to text that is withheld."""
    files = Files(atlas, root)
    steps: dict[int, list[Step]] = {}
    reasons: dict[int, str] = {}
    for number, repair in enumerate(repairs):
        try:
            steps[number] = [files.step(edit) for edit in repair.edits]
        except UnfitError as error:
            reasons[number] = str(error)
    numbered = [(step, number) for number, own in steps.items() for step in own]
    reasons.update(dict.fromkeys([*_clashing_splices(files, numbered), *_clashing_files(numbered)], CONFLICT))
    if for_patch:
        reasons = {number: PRIVATE for step, number in numbered if files.exposes(step)} | reasons
    return Plan(
        _drafts(files, [step for step, number in numbered if number not in reasons]),
        [repair for number, repair in enumerate(repairs) if number not in reasons],
        [(repairs[number], reason) for number, reason in sorted(reasons.items())],
    )


def _clashing_splices(files: Files, steps: Sequence[tuple[Step, int]]) -> Iterator[int]:
    placed = sorted((step.new.path, step.splice, number) for step, number in steps if step.splice)
    reaching: list[tuple[str, Splice, int]] = []
    for path, splice, number in placed:
        reaching = [item for item in reaching if item[0] == path and _overlaps(item[1], splice)]
        text = files.text(path)
        for _, earlier, other in reaching:
            if text.effect(earlier) != text.effect(splice) and not _swallows(earlier, splice):
                yield from (number, other)
        reaching.append((path, splice, number))


def _overlaps(earlier: Splice, later: Splice) -> bool:
    """Two insertions at one point have no order."""
    return later.start < earlier.end or earlier[:2] == later[:2]


def _swallows(outer: Splice, inner: Splice) -> bool:
    """What one repair deletes needs no other."""
    return not outer.text and outer.start < inner.start < inner.end <= outer.end


def _clashing_files(steps: Sequence[tuple[Step, int]]) -> Iterator[int]:
    """Two new names for one file, or two files for one name."""
    claims: dict[str, dict[Step, list[int]]] = {}
    for step, number in steps:
        if step.old is None or step.old.path != step.new.path:
            for entry in filter(None, (step.old, step.new)):
                claims.setdefault(entry.path, {}).setdefault(step, []).append(number)
    for rivals in claims.values():
        if len(rivals) > 1:
            yield from (number for numbers in rivals.values() for number in numbers)


def _drafts(files: Files, steps: Sequence[Step]) -> list[Draft]:
    drafts: dict[str, Draft] = {}
    for old, new, splice in steps:
        path = (old or new).path
        draft = drafts.setdefault(path, Draft(old, old or new))
        if splice:
            draft.text = files.text(path)
            draft.by_effect.setdefault(draft.text.effect(splice), splice)
        elif old and old.path != new.path:
            draft.new = draft.new._replace(path=new.path)
        else:
            draft.new = draft.new._replace(mode=new.mode)
    return [draft for _, draft in sorted(drafts.items()) if draft.change.new != draft.old]
