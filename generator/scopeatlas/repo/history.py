"""Questions about the past, answered from one pass over the log. Without git, every answer is empty."""

import os
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.model.history import Commit, Removal
from scopeatlas.repo import cache
from scopeatlas.repo.blame import blame
from scopeatlas.repo.git import Git
from scopeatlas.repo.log import LOG_COMMAND, SECONDS, Log, seconds
from scopeatlas.repo.memo import Memo
from scopeatlas.repo.moves import moves_between, moves_in
from scopeatlas.repo.objects import Objects

if TYPE_CHECKING:
    from scopeatlas.repo.removals import Removals

# Reading this many commits anew on each run is quicker than storing the whole log again.
LONGEST_UNSTORED_TAIL = 30
DOCUMENT_ENDINGS = (".md", ".mdc", "rules")


class History:
    """`base` is the commit of `--since`. `gaps` are the files of which a needed version is not in this clone."""

    def __init__(self, git: Git | None, revision: str = "HEAD") -> None:
        self.git = git
        self.revision = revision
        self.base: Commit | None = None
        self.gaps: set[str] = set()
        # Callers keep what they read for the rest of the run, so any later answer may rest on a read that failed.
        self._has_missed_an_object = False
        self._moves: dict[str, dict[str, str]] = {}
        self._blames: dict[str, list[Commit]] = {}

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

    @cached_property
    def memo(self) -> Memo:
        name = f"answers {self.git.folder}" if self.git and not self.is_shallow else None
        return Memo(name, lambda wanted: self.objects.size(wanted) is not None)

    @property
    def _failures(self) -> int:
        """Grows also for another process, so it may decide only what is kept."""
        return self.git.failures if self.git else 0

    def recall(self, question: str, shape: type[cache.Value], compute: Callable[[], cache.Value]) -> cache.Value:
        """Like `remember`, for a question that names its commits, and so outlives `HEAD`."""
        if kept := self.memo.get(question, shape):
            return kept[0]
        failures = self._failures
        answer = compute()
        if self._failures == failures and not self._has_missed_an_object:
            self.memo.put(question, answer, {})
        return answer

    def settle(self) -> None:
        """Stores the answers, and leaves no process waiting."""
        self.memo.save()
        self.close()

    def close(self) -> None:
        if self.git:
            self.objects.close()

    def note_lacking(self, path: str) -> None:
        self.gaps.add(path)
        self._has_missed_an_object = True

    def lacks(self, revision: str, path: str) -> bool:
        return self.objects.lacks(f"{revision}:{self.prefix}{path}")

    def read_ahead(self) -> None:
        """Lets git walk the log on another core while the files are parsed."""
        if self.git and self.head and "log" not in vars(self) and not any(map(cache.has, self._log_keys)):
            self.git.start_ahead(*LOG_COMMAND, self.head.sha, "--")

    @property
    def is_reading_ahead(self) -> bool:
        return bool(self.git and self.head and self.git.is_at_work(*LOG_COMMAND, self.head.sha, "--"))

    @property
    def _log_keys(self) -> list[str]:
        """A revision's log can be made from the work tree's, and does not take its place."""
        revisions = dict.fromkeys((self.revision, "HEAD"))
        return [f"log {self.git and self.git.folder} {revision} {self.is_shallow}" for revision in revisions]

    @cached_property
    def log(self) -> Log:
        """Git is asked only for the changes of commits that the stored log lacks."""
        if not (self.git and self.head):
            return Log()
        stored = next(filter(None, (cache.load(key, Log) for key in self._log_keys)), None)
        known = len(stored.commits) if stored else 0
        log = stored and _up_to(self.head, stored, self.git)
        if log is None:
            log = Log()
            log.extend(self.git.attempt(*LOG_COMMAND, self.head.sha, "--") or "")
        is_worth_storing = log is not stored or len(log.commits) > known + LONGEST_UNSTORED_TAIL
        if log.commits and not self.is_shallow and is_worth_storing:
            cache.store(self._log_keys[0], log)
        return log

    def last_commit(self, path: str) -> Commit | None:
        """The newest commit that changed a file. A shallow clone cannot tell."""
        changes = self.changes_of(path) if self.is_complete else []
        return self.commits[changes[0]] if changes else None

    @property
    def commits(self) -> list[Commit]:
        """Newest first."""
        return self.log.commits

    def changes_of(self, path: str) -> list[int]:
        """The indexes in `commits` of those that added, changed or deleted a file."""
        return self.log.changed.get(path, [])

    def is_as_added(self, path: str) -> bool:
        """Whether a file came after the first commit, and has not been edited since."""
        changes = self.changes_of(path)
        return len(changes) == 1 and changes[0] != -1

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {commit.sha: index for index, commit in enumerate(self.commits, -len(self.commits))}

    def index_of(self, commit: Commit) -> int:
        """One that is no ancestor, such as a base beyond a shallow clone's reach, counts as older than all."""
        return self._indexes.get(commit.sha, 0)

    @cached_property
    def _documents_by_commit(self) -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        for path in sorted(path for path in self.log.changed if path.endswith(DOCUMENT_ENDINGS)):
            for index in self.log.changed[path]:
                found.setdefault(index, []).append(path)
        return found

    def documents_changed_in(self, index: int) -> list[str]:
        return self._documents_by_commit.get(index, [])

    @cached_property
    def objects(self) -> Objects:
        assert self.git is not None
        return Objects(self.git)

    def text_at(self, revision: str, path: str) -> str:
        """A file's unredacted text in a commit; empty when it had none."""
        content = self.objects.read(f"{revision}:{self.prefix}{path}")
        if content is None and self.lacks(revision, path):
            self.note_lacking(path)
        return content.decode("utf-8-sig", errors="replace") if isinstance(content, bytes) else ""

    def blobs_at(self, sha: str) -> dict[str, str]:
        """Every file of a commit, with the id of its content."""
        listed = self.git.attempt("ls-tree", "-r", "-z", sha) if self.git else ""
        self._has_missed_an_object |= listed is None
        rows = (listed or "").split("\0")[:-1]
        return {path: details[-len(sha) :] for details, _, path in (row.partition("\t") for row in rows)}

    def refs(self) -> str:
        """Every tag and branch, with what it points at."""
        return (self.git and self.git.attempt("for-each-ref", "refs/tags", "refs/heads", "refs/remotes")) or ""

    def set_base(self, revision: str) -> None:
        """Names the revision that this scan is compared with. A name that is no revision is passed over."""
        command = ("log", "-1", "--no-patch", "--format=%H %ct", "--ignore-missing", "--end-of-options", revision, "--")
        found = self.git and self.git.attempt(*command)
        self.base = _commit(found) if found and self.head else None

    def has(self, revision: str, path: str) -> bool:
        return self.objects.size(f"{revision}:{self.prefix}{path}") is not None

    def is_ancestor(self, old: Commit, new: Commit) -> bool:
        return self.git is not None and self.git.attempt("merge-base", "--is-ancestor", old.sha, new.sha) is not None

    def head_has(self, path: str) -> bool:
        return self.head is not None and self.has(self.head.sha, path)

    @cached_property
    def _removals(self) -> "Removals":
        from scopeatlas.repo.removals import Removals

        return Removals(self)

    def removal(self, path: str, exists: Callable[[str], bool], since: Commit | None = None) -> Removal | None:
        """What commits made of a file or folder that `HEAD` lacks, following renames until one `exists`."""
        return self._removals.of(path, exists, self.index_of(since) if since else 0)

    def moves_in(self, commit: Commit) -> dict[str, str]:
        """The files that a commit moved, each with its new path."""
        git = self.git
        if git and commit.sha not in self._moves:
            self._moves[commit.sha] = self.recall(
                f"moves {commit.sha}", dict[str, str], lambda: moves_in(git, self.objects, commit.sha)
            )
        return self._moves.get(commit.sha, {})

    def moves_since(self, commit: Commit) -> dict[str, str]:
        """Where no single commit shows them: a merge made them, or the clone lacks what lies between."""
        git, head = self.git, self.head
        if not (git and head):
            return {}
        if (span := f"{commit.sha}..{head.sha}") not in self._moves:
            ask = partial(moves_between, git, commit.sha, head.sha)
            self._moves[span] = self.recall(f"moves {span}", dict[str, str], ask)
        return self._moves[span]

    def line_commit(self, path: str, line: int) -> Commit | None:
        """The commit that last changed a line of the file as committed. One git call per file: ask sparingly."""
        if not (self.git and self.head) or self.is_shallow:
            return None
        if path not in self._blames:
            ask = partial(blame, self.git, self.head.sha, path)
            self._blames[path] = self.remember(f"blame {path}", list[Commit], ask)
        lines = self._blames[path]
        return lines[line - 1] if 0 < line <= len(lines) else None


def _up_to(head: Commit, log: Log, git: Git) -> Log | None:
    """The same log where new commits lead straight to it. After a merge, an amend or a checkout, it is sorted anew."""
    if log.commits[0] == head:
        return log
    newer = git.attempt(*LOG_COMMAND, "--ignore-missing", head.sha, f"^{log.commits[0].sha}", "--") or ""
    is_straight = bool(newer) and log.is_continued_by(newer)
    log.extend(newer)
    if is_straight:
        return log
    order = git.attempt("rev-list", head.sha, "--")
    return log.rearranged(order.split()) if order else None


def _commit(header: str) -> Commit:
    sha, _, timestamp = header.strip().partition(" ")
    return Commit(sha, seconds(timestamp))
