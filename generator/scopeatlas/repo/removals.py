"""What became of a file or folder that a commit took away."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property, partial

from scopeatlas.model import paths
from scopeatlas.model.grouping import grouped
from scopeatlas.model.history import Removal
from scopeatlas.repo.history import History
from scopeatlas.repo.splits import heirs_of_file, heirs_of_folder

MOST_RENAMES_FOLLOWED = 8
MOST_COMMITS_TRIED = 3
MOST_LEFTOVERS = 5


class Removals:
    def __init__(self, history: History) -> None:
        self._history = history
        self._log = history.log

    @cached_property
    def _deleted(self) -> list[str]:
        return sorted(self._log.deleted)

    @cached_property
    def _made_in(self) -> dict[int, list[str]]:
        return grouped((indexes[-1], file) for file, indexes in self._log.changed.items())

    def of(self, path: str, exists: Callable[[str], bool], after: int = 0) -> Removal | None:
        """Follows renames until a path `exists`, in the commits that are newer than the index `after`."""
        deletions = self._deletions(path, after) or self._on_other_branches(path, after)
        if not deletions or self._history.head_has(path):
            return None
        # A stub is often left at the old place, and deleted later. So the last commit may not be the move.
        largest = sorted(deletions, key=lambda index: (-len(deletions[index]), index))[:MOST_COMMITS_TRIED]
        candidates = (index for index in largest if 2 * len(deletions[index]) >= len(deletions[largest[0]]))
        fates = [self._follow(path, deletions[index], index, exists) for index in candidates]
        fate, newest = max(fates, key=lambda one: (bool(one.destination), one.commit.timestamp)), min(deletions)
        if fate.destination or fate.heirs or fate.commit.timestamp >= self._log.commits[newest].timestamp:
            return fate
        # It outlived that commit. If few files were left, they show a move only if they kept its name.
        last = self._follow(path, deletions[newest], newest, exists)
        kept_its_name = paths.basename(last.destination or path) == paths.basename(path)
        return last if kept_its_name or len(deletions[newest]) > MOST_LEFTOVERS else Removal(last.commit)

    def _on_other_branches(self, path: str, after: int) -> dict[int, list[str]]:
        """A branch that was merged later has older commits. What the commit at `after` had built on did not do it."""
        deletions = self._deletions(path, 0)
        if not (after and deletions):
            return deletions
        newest, then = self._log.commits[min(deletions)], self._log.commits[after]
        return {} if self._history.is_ancestor(newest, then) else deletions

    def _deletions(self, path: str, after: int) -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        for file in [path] if path in self._log.deleted else paths.within(path, self._deleted):
            for index in self._log.deleted[file]:
                if index < after:
                    found.setdefault(index, []).append(file)
        return found

    def _follow(self, path: str, files: list[str], index: int, exists: Callable[[str], bool]) -> Removal:
        first, reached, heirs = self._log.commits[index], None, list[str]()
        for _ in range(MOST_RENAMES_FOLLOWED):
            destination = self._destination(path, files, index)
            if not destination and len(parts := self._parts_of(path, files, index)) > 1:
                heirs = parts
                break
            if destination and (others := self._other_heirs(path, files, destination, index)):
                heirs = [destination, *others]
                break
            if destination and (exists(destination) or self._history.head_has(destination)):
                reached = destination
                break
            later = self._deletions(destination, index) if destination else {}
            if not (destination and later):
                break
            path, index = destination, max(later, key=lambda other: (len(later[other]), other))
            files = later[index]
        last = None if self._log.commits[index] == first else self._log.commits[index]
        if reached and not exists(reached):
            return Removal(first, later=last, last_at=reached)
        # Another file may have taken the name since, and only the author knows which of the two is meant.
        if reached and files == [path] and (again := self._deletions(reached, index)):
            onward = self._follow(reached, [reached], max(again), exists)
            if onward.moved_to and onward.moved_to != reached and not self._came_back(reached, onward.commit.sha):
                return Removal(first, later=onward.later or onward.commit, rivals=(onward.moved_to, reached))
        return Removal(first, reached, last, tuple(heirs))

    def _came_back(self, path: str, sha: str) -> bool:
        """Whether today's file has half of the lines that one of its name had before a commit."""
        then, now = (
            set(self._history.text_at(one, path).split("\n")) - {""} for one in (f"{sha}^", self._log.commits[0].sha)
        )
        return 2 * len(then & now) >= len(then)

    def _destination(self, path: str, files: list[str], index: int) -> str | None:
        commit = self._log.commits[index]
        was_there = partial(self._history.has, f"{commit.sha}^")
        destination = destination_of(path, files, self._history.moves_in(commit), was_there)
        if destination is None or files == [path]:
            return destination
        # A folder that lived on was not moved, and one whose files joined an unrelated folder was dissolved.
        was_merged = paths.basename(destination) != paths.basename(path) and was_there(destination)
        lived_on = self._history.has(commit.sha, path) and paths.basename(destination) != paths.basename(path)
        return None if was_merged or lived_on else destination

    def _parts_of(self, folder: str, files: list[str], index: int) -> list[str]:
        """The folders of its name among which most of its files were shared out."""
        moves = self._history.moves_in(self._log.commits[index])
        places = [_new_place(folder, moves[file], file[len(folder) :]) for file in files if file in moves]
        namesakes = [place for place in places if place and paths.basename(place) == paths.basename(folder)]
        return sorted(set(namesakes)) if 2 * len(namesakes) > len(files) else []

    def _other_heirs(self, path: str, files: list[str], destination: str, index: int) -> list[str]:
        find = heirs_of_file if files == [path] else heirs_of_folder
        return find(self._history, self._log.commits[index].sha, path, destination, self._made_in.get(index, []))


def destination_of(
    path: str, files: list[str], moves: dict[str, str], was_there: Callable[[str], bool] = lambda _folder: False
) -> str | None:
    """Where most of the `files` at or below `path` went together. A namesake that `was_there` must have got some."""
    moved = ((moves[file], file[len(path) :]) for file in files if file in moves)
    votes = Counter(filter(None, (_new_place(path, new, tail) for new, tail in moved)))
    ranked = sorted(votes.items(), key=lambda vote: (-vote[1], vote[0]))
    is_tied = len(ranked) > 1 and ranked[0][1] == ranked[1][1]
    if not ranked or is_tied or 2 * ranked[0][1] < len(files):
        return None
    destination, name = ranked[0][0], paths.basename(path)
    # `docs/guide` became `site/guide`, though most of its pages went on into `site/guide/basics`.
    above = paths.parent(destination)
    is_one_part = ranked[0][1] < len(files) and paths.basename(above) == name and paths.basename(destination) != name
    if not is_one_part:
        return destination
    others = (moves[file] for file in files if file in moves and not paths.is_within(moves[file], destination))
    return above if any(paths.is_within(other, above) for other in others) or not was_there(above) else destination


def _new_place(path: str, new: str, tail: str) -> str | None:
    """Where `path` is, to judge by one file. A file that got another name counts if its folder kept its words."""
    if new.endswith(tail):
        return new.removesuffix(tail)
    steps, old_steps = new.split("/"), tail.split("/")[1:]
    # A package and the module in it often get their new name together: `cart/src/cart/a.py`.
    if len(steps) > len(old_steps) > 2 and (steps[-len(old_steps)], steps[-1]) == (old_steps[0], old_steps[-1]):
        place = "/".join(steps[: -len(old_steps)])
        return place if place != path and _letters(path) in _letters(place) else None
    folder = paths.parent(new)
    return folder if tail.count("/") == 1 and _letters(folder) == _letters(path) else None


def _letters(path: str) -> str:
    return paths.basename(path).replace("-", "").replace("_", "").lower()
