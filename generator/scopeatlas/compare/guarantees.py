"""The prohibitions of the old side that no longer hold: lost, under another heading, or out of an agent's reach."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from typing import NamedTuple

from rapidfuzz import fuzz, process

from scopeatlas.compare.outline import heading_above, headings_above
from scopeatlas.compare.prohibitions import (
    PERMITTING_TITLE,
    forbidden_words,
    forbidding_sentences,
    gained_an_exception,
    gist,
    instructing_paths,
    is_forbidding_title,
    still_says,
)
from scopeatlas.compare.reach import Loss
from scopeatlas.model.difference import LostGuarantee
from scopeatlas.model.snapshot import Instruction, Snapshot, StoredFile, StoredHeading

LEAST_LIKENESS = 60
MOST_REWORDINGS = 500


class Statement(NamedTuple):
    """`text` is one forbidding sentence of the instruction, or else all of it."""

    path: str
    instruction: Instruction
    text: str
    forbids: bool


def statements(snapshot: Snapshot, file: StoredFile) -> Iterator[Statement]:
    marked = set(file.prohibitions)
    for item in file.instructions:
        forbids = item.line in marked
        sentences = forbidding_sentences(item.text) if forbids or "outline" not in snapshot.holds else []
        for text in sentences or [item.text]:
            yield Statement(file.path, item, text, forbids or bool(sentences))


class Heirs:
    """Finds the statements of the new side that carry on one of the old, word for word or reworded."""

    def __init__(self, candidates: Iterable[Statement]) -> None:
        self._by_hash = defaultdict[str, list[Statement]](list)
        self._by_word = defaultdict[str, list[Statement]](list)
        for statement in candidates:
            self._by_hash[statement.instruction.hash].append(statement)
            if statement.forbids:
                for word in set(gist(statement.text)):
                    self._by_word[word].append(statement)

    def of(self, old: Statement) -> list[Statement]:
        with_rarest_word = min((self._by_word[word] for word in forbidden_words(old.text)), key=len, default=[])
        reworded = (
            new
            for new in with_rarest_word
            if still_says(old.text, new.text) and not gained_an_exception(old.instruction.text, new.instruction.text)
        )
        return [*self._by_hash[old.instruction.hash], *reworded]


class Guarantees:
    def __init__(self, old: Snapshot, new: Snapshot, renames: Mapping[str, str]) -> None:
        self._old, self._new, self._renames = old, new, renames
        self._before = {file.path: file for file in old.files}
        self._after = {file.path: file for file in new.files}
        told = instructing_paths(old)
        self._edited = [file for file in old.files if file.path in told and not self._is_unchanged(file)]
        self._told_now = instructing_paths(new)
        self._known = {renames.get(f.path, f.path): {item.hash for item in f.instructions} for f in old.files}
        self._loaded_now = new.loaded_paths()
        self._gained_in = cache(self._find_gained)

    def _successor(self, path: str) -> StoredFile | None:
        return self._after.get(self._renames.get(path, path))

    def _is_unchanged(self, file: StoredFile) -> bool:
        successor = self._successor(file.path)
        return successor is not None and successor.hash == file.hash

    def _is_gained(self, statement: Statement) -> bool:
        return statement.instruction.hash not in self._known.get(statement.path, ())

    def _prohibitions(self, file: StoredFile) -> list[Statement]:
        return [statement for statement in statements(self._old, file) if statement.forbids]

    def lost(self, losses: Iterable[Loss]) -> tuple[LostGuarantee, ...]:
        """`losses` say where an agent no longer gets a file as it did."""
        losses = list(losses)
        if not (losses or self._edited):
            return ()
        everywhere = Heirs(statement for file in self._new.files for statement in statements(self._new, file))
        found: dict[Statement, LostGuarantee] = {}
        for file in self._edited:
            for old in self._prohibitions(file):
                heirs = [heir for heir in everywhere.of(old) if self._can_stand_for(old, heir)]
                if lost := self._reheaded(old, heirs) if heirs else self._removed(old):
                    found[old] = lost
        for old, lost in self._unreachable(losses, everywhere).items():
            found.setdefault(old, lost)
        return tuple(sorted(found.values(), key=_seriousness))

    def _can_stand_for(self, old: Statement, heir: Statement) -> bool:
        """That some other skill always said the same does not make up for a loss."""
        is_same_file = heir.path == self._renames.get(old.path, old.path)
        return is_same_file or heir.path in self._loaded_now or self._is_gained(heir)

    def _removed(self, old: Statement) -> LostGuarantee:
        """It was reworded if a new sentence of its file looks like it, or forbids half of the same."""
        new, words = self._gained_in(self._renames.get(old.path, old.path)), set(forbidden_words(old.text))
        like = process.extractOne(old.text, list(new), scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS)
        closest = max(new, key=lambda text: len(words & new[text]), default="")
        now = like[0] if like else closest if closest and 2 * len(words & new[closest]) >= len(words) > 0 else ""
        return LostGuarantee("reworded" if now else "removed", old.path, old.instruction.line, old.text, now=now)

    def _find_gained(self, path: str) -> dict[str, set[str]]:
        """The new statements of a file, each with the words of what it forbids."""
        found = statements(self._new, self._after[path]) if path in self._after else ()
        gained = islice((item for item in found if item.text and self._is_gained(item)), MOST_REWORDINGS)
        return {item.text: set(forbidden_words(item.text) if item.forbids else ()) for item in gained}

    def _reheaded(self, old: Statement, heirs: list[Statement]) -> LostGuarantee | None:
        """A move to a file that is only looked up is a matter of reach."""
        heirs = [heir for heir in heirs if heir.path in self._told_now]
        if not heirs or "outline" not in self._old.holds or "outline" not in self._new.holds:
            return None
        was = heading_above(self._before[old.path], old.instruction.line)
        if any(heir.forbids and self._stands_as_before(old, was, heir) for heir in heirs):
            return None
        now = heading_above(self._after[heirs[0].path], heirs[0].instruction.line)
        return LostGuarantee("heading", old.path, old.instruction.line, old.text, was=was.text, now=now.text)

    def _stands_as_before(self, old: Statement, was: StoredHeading, heir: Statement) -> bool:
        """No heading narrows nothing. Nor does another file's title, or a place where it stood all along."""
        above = headings_above(self._after[heir.path], heir.instruction.line)
        if not above or above[0].hash == was.hash or _mean_the_same(was.text, above[0].text):
            return True
        if heir.path != self._renames.get(old.path, old.path) and (above[0].level == 1 or not self._is_gained(heir)):
            return True
        is_in_a_subsection = was.level > 1 and any(heading.hash == was.hash for heading in above)
        return is_in_a_subsection and bool(above[0].text) and not PERMITTING_TITLE.search(above[0].text)

    def _unreachable(self, losses: list[Loss], heirs: Heirs) -> dict[Statement, LostGuarantee]:
        by_file = defaultdict[str, list[Loss]](list)
        for loss in losses:
            by_file[loss.path].append(loss)
        found = {}
        for path, own in by_file.items():
            for old in self._prohibitions(self._before[path]):
                now = [(heir.path, heir.instruction.line) for heir in heirs.of(old)]
                if missed := [loss for loss in own if loss.takes(old.instruction.line, now)]:
                    agents = tuple(dict.fromkeys(loss.agent for loss in missed))
                    places = tuple(dict.fromkeys(loss.place for loss in missed))
                    found[old] = LostGuarantee(
                        "unreachable", path, old.instruction.line, old.text, agents=agents, places=places
                    )
        return found


def _seriousness(lost: LostGuarantee) -> tuple[bool, int, str, int]:
    """What turned from forbidden to allowed comes first."""
    is_turned = lost.reason == "heading" and (is_forbidding_title(lost.was) or bool(PERMITTING_TITLE.search(lost.now)))
    return not is_turned, ("removed", "unreachable", "reworded", "heading").index(lost.reason), lost.path, lost.line


def _mean_the_same(old: str, new: str) -> bool:
    """`Rules` and `2. Project rules` do, as do `Never` and `Forbidden`."""
    if is_forbidding_title(new):
        return True
    before, after = ({word for word in gist(title) if not word.isdigit()} for title in (old, new))
    is_permitting = PERMITTING_TITLE.search(new) and not PERMITTING_TITLE.search(old)
    return bool(before and after) and (before <= after or after <= before) and not is_permitting
