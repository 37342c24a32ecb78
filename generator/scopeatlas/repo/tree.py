"""A read-only view of a repository's files, the same for a work tree, a plain folder and a revision."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Literal

from scopeatlas.model import paths
from scopeatlas.model.limits import MAX_FILE_BYTES, MAX_IGNORE_GLOBS, MAX_SYMLINK_HOPS, MAX_WALKED_FOLDERS
from scopeatlas.model.paths import ROOT
from scopeatlas.repo.history import History
from scopeatlas.repo.ignore import IgnoreRules

# `checkout` is a submodule or nested repository; `special` is a FIFO, socket or device.
Kind = Literal["file", "folder", "symlink", "checkout", "special"]
# What stands at a path once symlinks are followed. `outside` also covers symlink loops.
Found = Literal["file", "folder", "checkout", "special", "missing", "outside"]


class UnreadableError(Exception):
    """A file that cannot or must not be read. The message names no host path."""

    def __init__(self, reason: str, size: int = 0) -> None:
        super().__init__(reason)
        self.size = size


class Tree(ABC):
    """Paths are matched in exact letter case on every system, and symlinks are followed only inside the root."""

    # Whether a `Trail` holds all that reading it leaves behind, so that another process can do some of that.
    can_be_shared = False

    def __init__(self, name: str, history: History) -> None:
        self.name = name
        self.history = history
        self.ignore_rules = IgnoreRules(self._ignore_file)
        self._located: dict[str, tuple[Found, str]] = {ROOT: ("folder", ROOT)}
        # The files and folders that are there and could not be read, each with the reason.
        self.unread: dict[str, str] = {}
        self.cut_walks: set[str] = set()
        # What the cache knows this tree by, if anything, and what is to be stored there at the end of a scan.
        self.place = ""
        self.savers: list[Callable[[], None]] = []
        self.scan_id = os.urandom(8)

    @property
    @abstractmethod
    def files(self) -> Sequence[str]:
        """Every entry that is not a folder, symlinks included, sorted."""

    @abstractmethod
    def children(self, folder: str) -> Mapping[str, Kind]:
        """The entries of a real folder; empty when there is no such folder."""

    @abstractmethod
    def link_target(self, path: str) -> str: ...

    @abstractmethod
    def size(self, real_path: str) -> int: ...

    @abstractmethod
    def _read(self, real_path: str) -> bytes | int:
        """The content or, past the limit, only its size."""

    def tracked_files(self) -> Sequence[str]:
        """A quick approximation of `files` that may lack what git does not track yet."""
        return self.files

    @cached_property
    def absent(self) -> frozenset[str]:
        """The files of which this clone has the name and not the content."""
        return frozenset()

    @cached_property
    def uncommitted(self) -> Mapping[str, bool]:
        """The files that differ from the scanned commit, each with whether git tracks it."""
        return {}

    @cached_property
    def may_hide_edits(self) -> bool:
        """Whether git was told not to look at a file, which may so differ without being `uncommitted`."""
        return False

    def differing_from(self, sha: str) -> list[str]:
        """The files that may have another content here than in the scanned commit, which is `sha`."""
        known = self.object_ids()
        return [path for path, blob in self.history.blobs_at(sha).items() if known.get(path) != blob]

    def stamps(self, files: Sequence[str]) -> dict[str, str]:
        """For each file of which it can be said, something that changes whenever its content does."""
        known = self.object_ids()
        return {path: known[path] for path in files if path in known}

    def read_stamped(self, path: str) -> bytes | None:
        """The quick way to a file that has a stamp, in any process. Where it gives None, `read` has the answer."""
        with suppress(UnreadableError):
            return self.read(path)
        return None

    def read_ahead(self) -> None:
        """Has git start on what every review asks of it."""
        self.history.read_ahead()

    def object_ids(self) -> Mapping[str, str]:
        """Git's id for the content of each file for which it is known."""
        return {}

    def is_checkout(self, folder: str) -> bool:
        """Whether a folder that this tree can enter holds a `.git` of its own."""
        return False

    def has_run_bit(self, real_path: str) -> bool:
        """True also where the tree keeps no modes."""
        return True

    def read(self, path: str) -> bytes:
        found, real = self.locate(path)
        if found == "outside":
            raise UnreadableError("it is a symlink that leaves the repository or loops")
        if found != "file":
            raise UnreadableError("it does not exist" if found == "missing" else "it is not a regular file")
        try:
            content = self._read(real)
        except UnreadableError as error:
            self.unread[real] = str(error)
            raise
        if isinstance(content, int):
            raise UnreadableError(f"its {content:,} bytes pass the limit of {MAX_FILE_BYTES:,}", content)
        return content

    def read_text(self, path: str) -> str:
        """Unredacted text, empty when unreadable. For manifests and source code, which are never published."""
        try:
            return self.read(path).decode("utf-8-sig", errors="replace")
        except UnreadableError:
            return ""

    def locate(self, path: str) -> tuple[Found, str]:
        """What is at `path`, and its real path."""
        located = self._located.get(path)
        if located is None:
            located = self._located[path] = self._follow(path)
        return located

    def _follow(self, path: str) -> tuple[Found, str]:
        pending, current, hops = path.split("/")[::-1], ROOT, 0
        # Most paths are in a folder that has been reached before, without a symlink.
        folder = path.rpartition("/")[0]
        if self._located.get(folder) == ("folder", folder):
            pending, current = pending[:1], folder
        while pending:
            name = pending.pop()
            if name in ("", "."):
                continue
            if name == "..":
                if current == ROOT:
                    return "outside", path
                current = paths.parent(current)
                continue
            kind, entry = self.children(current).get(name), paths.join(current, name)
            if kind == "symlink":
                target, hops = self.link_target(entry), hops + 1
                if target.startswith("/") or hops > MAX_SYMLINK_HOPS:
                    return "outside", path
                pending += target.split("/")[::-1]
            elif kind == "folder":
                current = entry
                self._located[entry] = "folder", entry
            elif kind == "checkout" or (kind and not pending):
                return kind, entry
            else:
                return "missing", "/".join([entry, *pending[::-1]])
        return "folder", current

    def real_file(self, path: str) -> str | None:
        found, real = self.locate(path)
        return real if found == "file" else None

    def is_file(self, path: str) -> bool:
        return self.locate(path)[0] == "file"

    def is_folder(self, path: str) -> bool:
        return self.locate(path)[0] == "folder"

    def exists(self, path: str) -> bool:
        return self.locate(path)[0] not in ("missing", "outside")

    def entries(self, folder: str) -> Mapping[str, Kind]:
        """Like `children`, for a folder that may be reached through symlinks."""
        found, real = self.locate(folder)
        return self.children(real) if found == "folder" else {}

    def walk(self, folder: str, depth: int = 32) -> Iterator[str]:
        """The files up to `depth` levels below `folder`, under the names by which they are reached.

        A folder is entered again only from nearer the top, so that symlinks cannot multiply the work.
        """
        pending, entered, walked = [(folder, depth)], dict[str, int](), 0
        while pending:
            current, levels = pending.pop()
            found, real = self.locate(current)
            if found == "file" and current != folder:
                yield current
            elif found == "folder" and levels > entered.get(real, 0):
                if (walked := walked + 1) > MAX_WALKED_FOLDERS:
                    self.cut_walks.add(folder)
                    return
                entered[real] = levels
                pending += [(paths.join(current, name), levels - 1) for name in sorted(self.children(real))[::-1]]

    def in_other_case(self, path: str) -> str | None:
        """The existing path that differs from the missing `path` only in letter case or Unicode form."""
        from unicodedata import normalize

        current = ROOT
        for name in path.split("/"):
            entries = self.entries(current)
            folded = normalize("NFC", name).casefold()
            twins = [name] if name in entries else [n for n in entries if normalize("NFC", n).casefold() == folded]
            if not twins:
                return None
            current = paths.join(current, min(twins))
        return current if current != path and self.exists(current) else None

    def is_ignored(self, path: str) -> bool:
        """Whether git would ignore a file or folder at `path`, whether or not there is one."""
        return self.ignore_rules.covers(path)

    def ignores_within(self, folder: str) -> bool:
        """Whether git would ignore any new file in a folder, as it does after `build/` and after `build/*`."""
        return self.is_ignored(f"{folder}/x")

    def _ignore_file(self, folder: str) -> str:
        return self.read_text(paths.join(folder, ".gitignore")) if ".gitignore" in self.entries(folder) else ""

    @property
    def checkouts(self) -> list[str]:
        """Submodules and nested repositories. Their names seldom have an extension, which spares most of the search."""
        names = (path for path in self.files if "." not in path[-6:])
        return [path for path in names if self.children(paths.parent(path)).get(paths.basename(path)) == "checkout"]

    @cached_property
    def folders(self) -> frozenset[str]:
        return frozenset(folders_of(self.files))

    @cached_property
    def by_name(self) -> Mapping[str, Sequence[str]]:
        """Every file and folder, by its last segment."""
        index: dict[str, list[str]] = {}
        for path in (*self.files, *sorted(self.folders - {ROOT})):
            index.setdefault(path.rpartition("/")[2], []).append(path)
        return index

    @property
    def notes(self) -> list[str]:
        """What this view of the repository leaves out."""
        walks = (f"Only {MAX_WALKED_FOLDERS:,} folders below `{folder}` were searched." for folder in self.cut_walks)
        ignore_files = (paths.join(folder, ".gitignore") for folder in self.ignore_rules.cut)
        return sorted([*walks, *(f"Only {MAX_IGNORE_GLOBS:,} globs of `{path}` were read." for path in ignore_files)])


def folders_of(files: Sequence[str]) -> set[str]:
    folders = {ROOT}
    for folder in {path.rpartition("/")[0] for path in files}:
        while folder and folder not in folders:
            folders.add(folder)
            folder = folder.rpartition("/")[0]
    return folders
