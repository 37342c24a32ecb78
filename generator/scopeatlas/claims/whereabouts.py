"""What became of a path that is missing."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import filterfalse, groupby
from typing import NamedTuple

from scopeatlas.claims.sighting import Sighting
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.grouping import grouped
from scopeatlas.model.history import DAY, Commit
from scopeatlas.repo.moves import pair_up
from scopeatlas.repo.removals import destination_of
from scopeatlas.repo.tree import folders_of

# A passage is often copied from an older document, some time after its paths were last true.
HALF_A_YEAR = 183 * DAY
MOST_CONTENTS_COMPARED = 200
MEND_THE_SYMLINK = "Point the symlink at the file's present path."
FEWEST_LIVES = 3
MOST_STRAYS, STRAY_SECONDS = 3, 14 * DAY


class Whereabouts(NamedTuple):
    """`story` is a clause such as "was deleted in abc1234, 2026-01-14"; `successor` is the path to use instead."""

    cause: str
    story: str
    successor: str | None = None
    commit: Commit | None = None
    heirs: tuple[str, ...] = ()


class LostPaths:
    """The files and folders that some commit had and the scan lacks. Get it with `atlas.derive(LostPaths)`."""

    def __init__(self, atlas: Atlas) -> None:
        self._tree = atlas.tree
        self._history = history = atlas.history
        at_base = history.blobs_at(history.base.sha) if history.base else {}
        known = {**history.log.changed, **at_base} if at_base else history.log.changed
        self.files = sorted(filterfalse(set(atlas.tree.files).__contains__, known))
        self._folders = folders_of(self.files) - atlas.tree.folders
        self._all = self._folders.union(self.files)

    def __contains__(self, path: str) -> bool:
        return path in self._all

    @cached_property
    def by_name(self) -> Mapping[str, Sequence[str]]:
        return grouped((path.rpartition("/")[2], path) for path in dict.fromkeys(sorted([*self.files, *self._folders])))

    @cached_property
    def committed(self) -> dict[str, str]:
        return self._history.blobs_at(self._history.head.sha) if self._history.head else {}

    @cached_property
    def _uncommitted_moves(self) -> dict[str, str]:
        deleted = [path for path in self.files if path in self.committed]
        added = [path for path in self._tree.files if path not in self.committed]
        contents: dict[str, tuple[list[str], list[str]]] = {}
        for path in deleted[:MOST_CONTENTS_COMPARED]:
            contents.setdefault(_tidy(self._history.text_at("HEAD", path)), ([], []))[0].append(path)
        for path in added[:MOST_CONTENTS_COMPARED]:
            contents.setdefault(_tidy(self._tree.read_text(path)), ([], []))[1].append(path)
        alike = {old[0]: new[0] for text, (old, new) in contents.items() if text and len(old) == 1 == len(new)}
        return pair_up(deleted, added, alike)

    def taken_from(self, folder: str, commit: Commit) -> list[str]:
        index, deleted = self._history.index_of(commit), self._history.log.deleted
        return [file for file in paths.within(folder, self.files) if index in deleted.get(file, ())]

    def was_a_tray(self, folder: str) -> bool:
        """Whether a lost folder only ever held notes, for a few days each. Git cannot keep it while it is empty."""
        history, files = self._history, paths.within(folder, self.files)
        if not files or not all(file.endswith(".md") for file in files):
            return False
        changes = [history.changes_of(file) for file in files]
        lives = ([history.commits[index].timestamp for index in indexes] for indexes in changes)
        is_routine = len({indexes[0] for indexes in changes if indexes}) > MOST_STRAYS
        # A rebase gives one time to the commits that made and deleted a note.
        shortest = 0 if is_routine else 1
        brief = sum(len(times) > 1 and shortest <= max(times) - min(times) < STRAY_SECONDS for times in lives)
        return brief >= 0.8 * len(files) and (len(files) <= MOST_STRAYS or is_routine)

    def was_never_checked_out(self, path: str) -> bool:
        """Whether `HEAD` has it, and the clone lacks its content."""
        changed, deleted = self._history.log.changed, self._history.log.deleted
        files = [path] if path in changed else paths.within(path, self.files)
        # The log spares most runs the listing of `HEAD`.
        kept = [file for file in files if changed.get(file, ())[:1] != deleted.get(file, ())[:1]]
        kept = [file for file in kept if file in self.committed]
        return path in self and bool(kept) and not any(map(self._history.head_has, kept))

    def comes_and_goes(self, file: str) -> bool:
        """Whether it was made and deleted again and again, as the notes for each release are."""
        deletions = self._history.log.deleted.get(file, ())
        runs = groupby(self._history.changes_of(file), deletions.__contains__)
        return sum(is_deleted for is_deleted, _ in runs) >= FEWEST_LIVES

    def uncommitted_destination(self, path: str) -> str | None:
        files = [file for file in (path, *paths.within(path, self.files)) if file in self.committed]
        return destination_of(path, files, self._uncommitted_moves)


def _tidy(text: str) -> str:
    return text.replace("\r\n", "\n")


def from_history(atlas: Atlas, path: str, since: Commit | None = None) -> Whereabouts | None:
    """`since` is a commit that had it."""
    history = atlas.history
    if history.head is None or path not in (lost := atlas.derive(LostPaths)):
        return None
    if history.head_has(path):
        moved = lost.uncommitted_destination(path)
        what = f"moved to `{moved}`" if moved else "deleted"
        return Whereabouts("moved" if moved else "deleted", f"was {what} in a change that is not committed yet", moved)
    if removal := history.removal(path, atlas.tree.exists, since):
        if removal.last_at:
            last, story = from_history(atlas, removal.last_at), f"was {removal.committed}"
            return last and last._replace(story=f"{story}, and that {last.story}", commit=removal.commit)
        cause = "moved" if removal.moved_to or removal.rivals else "deleted"
        return Whereabouts(cause, f"was {removal}", removal.moved_to, removal.commit, removal.heirs or removal.rivals)
    # A merge took it away, or a commit that a shallow clone lacks. What `HEAD` lists without its content is not gone.
    if since is None or path in lost.committed:
        return None
    below = [file for file in paths.within(path, lost.files) if history.has(since.sha, file)]
    moved = destination_of(path, below or [path], history.moves_since(since))
    if moved and atlas.tree.exists(moved) and not history.has(since.sha, moved):
        return Whereabouts("moved", f"existed in {since} and has moved to `{moved}`", moved)
    return Whereabouts("deleted", f"existed in {since} and is gone")


def as_dangling(atlas: Atlas, missing: str) -> Whereabouts | None:
    if atlas.tree.entries(paths.parent(missing)).get(paths.basename(missing)) != "symlink":
        return None
    return Whereabouts("dangling", f"is a symlink to the missing `{atlas.tree.locate(missing)[1]}`")


def written_soon_after(
    atlas: Atlas, seen: Sighting, loss: Whereabouts, slack: int = HALF_A_YEAR, *, by_line: bool = False
) -> bool:
    """Or before it."""
    written = next(iter(seen.witnesses(atlas, by_line=by_line)), None)
    return bool(written and loss.commit and written.timestamp <= loss.commit.timestamp + slack)


def shallow_notes(atlas: Atlas) -> list[str]:
    return history_notes(atlas) if atlas.history.is_shallow else []


def history_notes(atlas: Atlas) -> list[str]:
    history = atlas.history
    if history.is_complete or not atlas.files:
        return []
    lack = "This is a shallow clone (fetch with `fetch-depth: 0`)" if history.is_shallow else "There is no git history"
    return [
        f"{lack}: claims that only history can judge are unchecked, "
        "and no diagnostic says when a file moved or which passage is newer."
    ]
