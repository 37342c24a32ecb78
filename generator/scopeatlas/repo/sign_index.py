"""Which files hold which signs, such as names. A later run searches only changed files, and for new signs."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from scopeatlas.repo import cache
from scopeatlas.repo.parallel import map_in_processes
from scopeatlas.repo.tree import Tree, UnreadableError

# From signs to a function that finds them in a file's content.
Search = Callable[[Collection[str]], Callable[[bytes], list[str]]]

FILES_PER_PROCESS = 1_000


class Stored(Struct, array_like=True):
    """The files with these `stamps` were searched for the `signs`, by the scan with that id."""

    signs: set[str] = set()
    stamps: dict[str, str] = {}
    found: dict[str, list[str]] = {}
    scan_id: bytes = b""


class SignIndex:
    def __init__(self, tree: Tree, name: str, files: Sequence[str], search: Search) -> None:
        self._tree = tree
        self._files = files
        self._search = search
        self._key = tree.place and f"signs {name} {tree.place}"
        self._asked: set[str] = set()
        self._has_news = False
        tree.savers.append(self._save)

    def holding(self, signs: Collection[str]) -> Mapping[str, Sequence[str]]:
        """For each file that has any, its signs: these, and perhaps others."""
        stored = self._stored
        self._asked.update(signs)
        if new := set(signs) - stored.signs:
            self._add(stored, self._files, new)
            stored.signs |= new
        return stored.found

    @cached_property
    def _stored(self) -> Stored:
        stored = (cache.load(self._key, Stored) if self._key else None) or Stored()
        stamps = self._tree.stamps(self._files)
        changed = [path for path in self._files if path not in stamps or stamps[path] != stored.stamps.get(path)]
        for path in (*changed, *stored.stamps.keys() - stamps.keys()):
            stored.found.pop(path, None)
        stored.stamps = stamps
        if changed and stored.signs:
            self._add(stored, changed, stored.signs)
        return stored

    def _add(self, stored: Stored, files: Sequence[str], signs: Collection[str]) -> None:
        find, tree = self._search(signs), self._tree

        def in_stamped(path: str) -> list[str] | None:
            content = tree.read_stamped(path)
            return None if content is None else find(content)

        results = map_in_processes(in_stamped, files, len(files) // FILES_PER_PROCESS)
        for path, found in zip(files, results, strict=True):
            try:
                # Only in this process does the tree note what was read, and why that failed.
                if own := find(tree.read(path)) if found is None else found:
                    stored.found.setdefault(path, []).extend(own)
            except UnreadableError:
                stored.stamps.pop(path, None)
        self._has_news = True

    def _save(self) -> None:
        """Only this run's signs are kept, since an earlier one may come from a file that is now private."""
        if not (self._key and self._asked and (self._has_news or self._asked != self._stored.signs)):
            return
        stored, asked = self._stored, self._asked
        stamped = ((path, signs) for path, signs in stored.found.items() if path in stored.stamps)
        found = {path: kept for path, signs in stamped if (kept := [one for one in signs if one in asked])}
        own = Stored(asked, stored.stamps, found, self._tree.scan_id)
        cache.store(self._key, _joined(own, cache.load(self._key, Stored)))
        self._has_news = False


def _joined(own: Stored, other: Stored | None) -> Stored:
    """With what another process of the same scan was asked, or each run would search anew for the signs of one."""
    if not (other and other.scan_id == own.scan_id and other.stamps == own.stamps):
        return own
    found = {path: sorted({*own.found.get(path, ()), *signs}) for path, signs in other.found.items()}
    return Stored(own.signs | other.signs, own.stamps, own.found | found, own.scan_id)
