"""Finds the file that Obsidian opens for a link."""

import posixpath
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from unicodedata import normalize

from scopeatlas.model import paths
from scopeatlas.model.grouping import grouped
from scopeatlas.model.vault import note_name, without_extension

LAST_CHARACTER = "\U0010ffff"


def fold(text: str) -> str:
    return normalize("NFC", text).lower()


def is_relative(name: str) -> bool:
    return name.startswith(("./", "../"))


class Resolver:
    """Takes and gives repository paths. Inside, a file's key is its folded path from the vault's root."""

    def __init__(self, root: str, files: Iterable[str]) -> None:
        self._root = root
        self._files: dict[str, str] = {}
        for path in files:
            self._files.setdefault(self._key(path), path)
        self._by_name = grouped((paths.basename(key), key) for key in sorted(self._files))
        self._by_ending: dict[str, list[str]] = {}
        self._opened: dict[tuple[str, str], tuple[str, int]] = {}

    def resolve(self, source: str, name: str) -> tuple[str, int]:
        """The file that `name` opens from the note `source`, or nothing, and how many files it fits."""
        if not name:
            return source, 1
        question = self._folder(source), name
        if question not in self._opened:
            self._opened[question] = self._open(*question)
        return self._opened[question]

    def matches(self, source: str, name: str) -> Iterable[str]:
        """Every file that `name` fits."""
        return map(self._files.__getitem__, self._fitting(self._wanted(self._folder(source), name)))

    def shortest_name(self, path: str) -> str:
        """How a link to `path` is best written: by its name when that is unique, else from the vault's root."""
        is_unique = len(self._by_name.get(fold(paths.basename(path)), ())) == 1
        return note_name(path) if is_unique else without_extension(paths.below(path, self._root))

    def _key(self, path: str) -> str:
        return fold(paths.below(path, self._root))

    def _folder(self, source: str) -> str:
        return self._key(source).rpartition("/")[0]

    def _wanted(self, folder: str, name: str) -> str:
        wanted = fold(name)
        last = paths.basename(wanted)
        if "." not in last or last not in self._by_name:
            wanted += ".md"
        return posixpath.normpath(posixpath.join("/", folder, wanted))[1:] if is_relative(name) else wanted

    def _fitting(self, wanted: str) -> Sequence[str]:
        if wanted.startswith("/") or ("/" in wanted and wanted in self._files):
            return [key for key in [wanted.removeprefix("/")] if key in self._files]
        if wanted not in self._by_ending:
            namesakes = self._by_name.get(paths.basename(wanted), ())
            self._by_ending[wanted] = [key for key in namesakes if key.endswith(wanted)]
        return self._by_ending[wanted]

    def _open(self, folder: str, name: str) -> tuple[str, int]:
        wanted = self._wanted(folder, name)
        fitting = self._fitting(wanted)
        if wanted in self._files:
            return self._files[wanted], 1 if is_relative(name) else len(fitting)
        # Obsidian compares raw strings, so the folder `api` also counts `api-old/` as its own.
        nearby = fitting[bisect_left(fitting, folder) : bisect_left(fitting, folder + LAST_CHARACTER)]
        return (self._files[min(nearby or fitting, key=len)], len(fitting)) if fitting else ("", 0)
