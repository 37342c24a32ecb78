"""Every question that a scan puts to the disk. Noting the answers lets a later run tell that nothing changed."""

import mmap
import os
import stat
import time
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from hashlib import sha256
from itertools import compress
from pathlib import Path
from typing import Any, TypeVar

from msgspec import msgpack

from scopeatlas.model.limits import MAX_FILE_BYTES
from scopeatlas.model.paths import ROOT, lineage, parent
from scopeatlas.repo.git import Git
from scopeatlas.repo.tree import Kind

Answer = TypeVar("Answer")
SECOND_NS = 1_000_000_000
FINE_TICK_NS = 20_000_000
# A FIFO must not block the open, and a file swapped for a symlink must not be followed.
OPEN_FLAGS = os.O_RDONLY | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)
LISTINGS = (
    ("ls-files", "-z", "-v", "--cached", "--others", "--exclude-standard", "--", "."),
    ("ls-files", "-z", "-t", "--deleted", "--", "."),
)


def _noted(question: Callable[["Disk", str], Answer]) -> Callable[["Disk", str], Answer]:
    def ask(disk: "Disk", path: str) -> Answer:
        answer = question(disk, path)
        if disk.is_noting:
            disk.note(f"{question.__name__} {path}", answer)
        return answer

    return ask


class Disk:
    """`answers` maps each question to a digest of its answer. Paths are relative to the root."""

    def __init__(self, root: Path, git: Git | None, *, is_noting: bool) -> None:
        self.is_noting = is_noting
        self.answers: dict[bytes, bytes] = {}
        self.depth = len(root.parents)
        self._root = str(root)
        self._git = git
        self._process = os.getpid()
        self._started = time.time_ns()
        self._stamped: set[str] = set()
        self._real_folders = {ROOT: True}
        # Shared with forked workers, whose answers never reach this process.
        self._is_unsure = mmap.mmap(-1, 1)

    @property
    def is_fully_noted(self) -> bool:
        return self.is_noting and not self._is_unsure[0]

    def note(self, question: str, answer: Any) -> None:
        digest = sha256(answer if isinstance(answer, bytes) else _encoded(answer)).digest()
        if self.answers.setdefault(os.fsencode(question), digest) != digest or os.getpid() != self._process:
            self._is_unsure[0] = 1

    def take_over(self) -> None:
        """In a forked process that will hand its `answers` back."""
        self._process = os.getpid()

    def add_answers(self, answers: Mapping[bytes, bytes] | None) -> None:
        if answers is None or any(self.answers.setdefault(asked, given) != given for asked, given in answers.items()):
            self._is_unsure[0] = 1

    def still_gives(self, answers: Mapping[bytes, bytes]) -> bool:
        """Asks in the first order, so that no path is opened once a folder above it has changed."""
        for question, digest in answers.items():
            name, _, path = os.fsdecode(question).partition(" ")
            getattr(self, name)(path)
            if self.answers[question] != digest:
                # The scan that follows notes its own questions.
                self.answers.clear()
                self._stamped.clear()
                return False
        return True

    @_noted
    def listing(self, _: str) -> bytes:
        """What git lists, each name after a tag, and then what it misses on disk."""
        return self._listing

    def list_ahead(self) -> None:
        if self._git:
            for command in LISTINGS:
                self._git.start_ahead(*command)

    @cached_property
    def _listing(self) -> bytes:
        git = self._git
        assert git is not None
        self.list_ahead()
        return "".join(git.run(*command) for command in LISTINGS).encode()

    @_noted
    def entries(self, folder: str) -> dict[str, Kind] | str:
        """What the folder holds, or why that is unknown."""
        try:
            with os.scandir(f"{self._root}/{folder}") as entries:
                return {entry.name: _kind(entry) for entry in entries if entry.name != ".git"}
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            return f"it cannot be read: {error.strerror}"

    @_noted
    def exists(self, path: str) -> bool:
        return os.path.lexists(f"{self._root}/{path}")

    @_noted
    def is_file(self, path: str) -> bool:
        return os.path.isfile(f"{self._root}/{path}")

    @_noted
    def link_target(self, path: str) -> str:
        return os.readlink(os.fsencode(f"{self._root}/{path}")).decode(errors="replace").replace(os.sep, "/")

    @_noted
    def size(self, path: str) -> int:
        try:
            return os.lstat(f"{self._root}/{path}").st_size
        except OSError:
            return 0

    @_noted
    def has_run_bit(self, path: str) -> bool:
        """Where the disk keeps no modes, as on Windows, git's own record says what others will get."""
        if self._git and self._git.attempt("config", "--type=bool", "--default=true", "core.fileMode") == "false\n":
            return not self._git.run("ls-files", "--stage", "--", path).startswith("100644")
        try:
            return os.name == "nt" or bool(os.lstat(f"{self._root}/{path}").st_mode & stat.S_IXUSR)
        except OSError:
            return True

    @_noted
    def stamps(self, paths: str) -> list[str]:
        """Of many paths, with a NUL between each two: one question is much quicker than thousands."""
        asked = paths.split("\0")
        stamps = list(map(self._stamp, asked))
        self._stamped.update(compress(asked, stamps))
        return stamps

    def _stamp(self, path: str) -> str:
        """Empty for anything but a regular file, and for one that may change again within one tick of its clock."""
        try:
            status = os.lstat(f"{self._root}/{path}")
        except OSError:
            return ""
        changed = max(status.st_ctime_ns, status.st_mtime_ns)
        tick = FINE_TICK_NS if changed % SECOND_NS else 2 * SECOND_NS
        is_settled = changed + tick < self._started or self._has_passed(changed + tick)
        if not (is_settled and stat.S_ISREG(status.st_mode)):
            return ""
        return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"

    def _has_passed(self, moment: int) -> bool:
        if 0 < (remaining := moment - time.time_ns()) <= FINE_TICK_NS:
            time.sleep(remaining / SECOND_NS)
        if remaining > FINE_TICK_NS:
            self._is_unsure[0] = 1
        return remaining <= FINE_TICK_NS

    def stamped_content(self, path: str) -> bytes | None:
        """Nothing is noted, since the stamp tells as much."""
        is_plain = path in self._stamped and self._is_real_folder(parent(path))
        content = self._content(path) if is_plain else None
        return content if isinstance(content, bytes) else None

    def _is_real_folder(self, folder: str) -> bool:
        """Whether no symlink leads to it."""
        known = self._real_folders
        if folder not in known:
            for step in lineage(folder):
                if step not in known:
                    known[step] = known[parent(step)] and not os.path.islink(f"{self._root}/{step}")
        return known[folder]

    def content(self, path: str) -> bytes | int | str:
        """The bytes; past the limit only their number; or why there are none."""
        answer = self._content(path)
        # A stamp that has been noted tells as much.
        if self.is_noting and path not in self._stamped:
            self.note(f"content {path}", answer)
        return answer

    def _content(self, path: str) -> bytes | int | str:
        try:
            # A file object would double the time of a search through thousands.
            descriptor = os.open(f"{self._root}/{path}", OPEN_FLAGS)
            try:
                status = os.fstat(descriptor)
                if not stat.S_ISREG(status.st_mode):
                    return "it is not a regular file"
                if status.st_size > MAX_FILE_BYTES:
                    return status.st_size
                return b"".join(iter(partial(os.read, descriptor, status.st_size + 1), b""))
            finally:
                os.close(descriptor)
        except OSError as error:
            return f"it cannot be read: {error.strerror}"


def _encoded(answer: object) -> bytes:
    try:
        return msgpack.encode(answer)
    except UnicodeEncodeError:
        return ascii(answer).encode()


def _kind(entry: os.DirEntry[str]) -> Kind:
    if entry.is_symlink():
        return "symlink"
    if entry.is_dir():
        return "checkout" if os.path.lexists(f"{entry.path}/.git") else "folder"
    return "file" if entry.is_file() else "special"
