"""Questions about the past, answered from one pass over the log. Without git, every answer is empty."""

import os
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property

from msgspec import Struct

from scopeatlas.model import paths
from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.model.history import Commit, Removal
from scopeatlas.repo import cache
from scopeatlas.repo.git import NO_DRIVERS, Git

MOST_RENAMES_FOLLOWED = 8
LOG_COMMAND = ("log", "--no-renames", "--relative", "--name-status", "-z", "--format=%x01%H %ct", *NO_DRIVERS)
SECONDS = re.compile(r"[0-9]{1,11}")
BLAME_HEADER = re.compile(
    r"^([0-9a-f]{40,64}) \d+ \d+.*\n(?:(?:author|committer(?!-time)).*\n)*(?:committer-time (\d+))?", re.M
)


class Log(Struct, frozen=True, array_like=True):
    """Commits, newest first, and for each path the index of the newest that changed it and that deleted it."""

    commits: list[Commit]
    changed: dict[str, int]
    deleted: dict[str, int]


class History:
    def __init__(self, git: Git | None, revision: str = "HEAD") -> None:
        self.git = git
        self.revision = revision
        self._renames: dict[str, dict[str, str]] = {}
        self._blames: dict[str, list[Commit]] = {}
        self._log_ahead: Callable[[], str | None] | None = None

    @cached_property
    def head(self) -> Commit | None:
        found = self.git and self.git.attempt("log", "-1", "--no-patch", "--format=%H %ct", self.revision, "--")
        return _commit(found) if found else None

    @cached_property
    def _place(self) -> list[str]:
        answer = self.git and self.git.attempt("rev-parse", "--is-shallow-repository", "--show-prefix")
        return (answer or "false\n\n").split("\n")

    @property
    def is_shallow(self) -> bool:
        return self._place[0] == "true"

    @property
    def prefix(self) -> str:
        """The scanned folder's path in its repository, with a final slash; empty at the top."""
        return self._place[1]

    @property
    def is_complete(self) -> bool:
        return self.head is not None and not self.is_shallow

    @property
    def now(self) -> int | None:
        """The only clock: `SOURCE_DATE_EPOCH`, else the time of the scanned commit."""
        if epoch := os.environ.get("SOURCE_DATE_EPOCH"):
            if not SECONDS.fullmatch(epoch):
                raise ScopeatlasError("SOURCE_DATE_EPOCH must be a number of seconds since 1970")
            return int(epoch)
        return self.head.timestamp if self.head else None

    def remember(self, question: str, shape: type[cache.Value], compute: Callable[[], cache.Value]) -> cache.Value:
        """Caches an answer that depends on the history alone.

        A shallow clone can deepen, and a partial one can gain what git missed, so their answers are not kept.
        """
        if self.git is None or self.head is None or self.is_shallow:
            return compute()
        key, failures = self._key(question), self.git.failures
        value = cache.load(key, shape)
        if value is None:
            value = compute()
            if self.git.failures == failures:
                cache.store(key, value)
        return value

    def _key(self, question: str) -> str:
        return f"{question} {self.head and self.head.sha} {self.prefix}"

    @contextmanager
    def reading_ahead(self) -> Iterator[None]:
        """Lets git walk the log on another core while the files are parsed."""
        with ExitStack() as stack:
            if self.git and self.head and not cache.has(self._key("log")):
                # Without a writable temporary folder, the log is read when it is needed.
                with suppress(OSError):
                    self._log_ahead = stack.enter_context(self.git.started(*LOG_COMMAND, self.head.sha, "--"))
            try:
                yield
            finally:
                self._log_ahead = None

    @cached_property
    def _log(self) -> Log:
        return self.remember("log", Log, self._read_log)

    def _read_log(self) -> Log:
        log = Log([], {}, {})
        if not (self.git and self.head):
            return log
        output = self._log_ahead() if self._log_ahead else self.git.attempt(*LOG_COMMAND, self.head.sha, "--")
        for record in (output or "").split("\x01")[1:]:
            header, _, changes = record.partition("\0")
            if not re.fullmatch(r"[0-9a-f]{40,64} \d+", header):
                continue
            fields, index = changes.lstrip("\n").split("\0"), len(log.commits)
            log.commits.append(_commit(header))
            for status, path in zip(fields[::2], fields[1::2], strict=False):
                (log.deleted if status == "D" else log.changed).setdefault(path, index)
        return log

    @cached_property
    def _deleted_paths(self) -> list[str]:
        return sorted(self._log.deleted)

    @cached_property
    def deleted_by_name(self) -> dict[str, list[str]]:
        """The files that were deleted at some time, by their last segment. Some may exist again."""
        index: dict[str, list[str]] = {}
        for path in self._deleted_paths:
            index.setdefault(paths.basename(path), []).append(path)
        return index

    def last_commit(self, path: str) -> Commit | None:
        """The newest commit that changed a file. A shallow clone cannot tell."""
        index = self._log.changed.get(path) if self.is_complete else None
        return None if index is None else self._log.commits[index]

    def _deleted_at(self, path: str) -> list[str]:
        """The deleted files that were at `path` or below it."""
        known = self._deleted_paths
        inside = known[bisect_left(known, f"{path}/") : bisect_left(known, f"{path}0")]
        return [path] if path in self._log.deleted else inside

    def once_had(self, path: str) -> bool:
        return self.head is not None and bool(self._deleted_at(path))

    def removal(self, path: str, exists: Callable[[str], bool]) -> Removal | None:
        """What became of a file or folder that is gone, following renames until one `exists`."""
        first: Commit | None = None
        current: str | None = path
        for _ in range(MOST_RENAMES_FOLLOWED):
            gone = self._deleted_at(current) if current and self.head else []
            if not current or not gone:
                break
            commit = self._log.commits[min(self._log.deleted[file] for file in gone)]
            first, current = first or commit, self._destination(current, gone, commit)
            if current and exists(current):
                return Removal(first, current)
        return Removal(first) if first else None

    def _destination(self, path: str, gone: list[str], commit: Commit) -> str | None:
        if commit.sha not in self._renames:
            self._renames[commit.sha] = self.remember(
                f"renames {commit.sha}", dict[str, str], lambda: self._moves(commit)
            )
        renames = self._renames[commit.sha]
        moves = ((renames[file], file[len(path) :]) for file in gone if file in renames)
        votes = Counter(new.removesuffix(tail) for new, tail in moves if new.endswith(tail))
        removed_together = sum(self._log.commits[self._log.deleted[file]] == commit for file in gone)
        return next((new for new, number in votes.most_common(1) if 2 * number >= removed_together), None)

    def _moves(self, commit: Commit) -> dict[str, str]:
        options = ("-r", "-z", "-M", "-l1000", "--relative", "--diff-filter=R", "--name-status", "--no-commit-id")
        fields = (self.git and self.git.attempt("diff-tree", *options, *NO_DRIVERS, commit.sha)) or ""
        rows = fields.split("\0")
        return dict(zip(rows[1::3], rows[2::3], strict=False))

    def line_commit(self, path: str, line: int) -> Commit | None:
        """The commit that last changed a line of the file as committed. One git call per file: ask sparingly."""
        if not self.is_complete:
            return None
        if path not in self._blames:
            self._blames[path] = self.remember(f"blame {path}", list[Commit], lambda: self._blame(path))
        blame = self._blames[path]
        return blame[line - 1] if 0 < line <= len(blame) else None

    def _blame(self, path: str) -> list[Commit]:
        assert self.git is not None
        assert self.head is not None
        options = ("--porcelain", "--no-textconv", "--ignore-revs-file=")
        found = BLAME_HEADER.findall(self.git.attempt("blame", *options, self.head.sha, "--", path) or "")
        times = {sha: _seconds(time) for sha, time in found if time}
        return [Commit(sha, times.get(sha, 0)) for sha, _ in found]


def _commit(header: str) -> Commit:
    sha, _, timestamp = header.strip().partition(" ")
    return Commit(sha, _seconds(timestamp))


def _seconds(timestamp: str) -> int:
    """A commit can carry any date, also one that no calendar holds."""
    return int(timestamp) if SECONDS.fullmatch(timestamp) else 0
