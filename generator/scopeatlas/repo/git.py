"""Runs git so that the scanned repository's configuration cannot start a program or reach the network."""

import mmap
import os
import subprocess
import weakref
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import IO

from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.model.limits import MAX_GIT_SECONDS

SAFE_CONFIG = (
    "core.fsmonitor=false",
    f"core.hooksPath={os.devnull}",
    "core.quotePath=false",
    "log.showSignature=false",
    "log.follow=false",
    "log.showRoot=true",
    "color.ui=false",
    "i18n.logOutputEncoding=UTF-8",
    f"diff.orderFile={os.devnull}",
    "diff.ignoreSubmodules=all",
    "mailmap.file=",
    "gc.auto=0",
    "maintenance.auto=false",
)
SAFE_ENVIRONMENT = {
    # An empty allow-list overrides every `protocol.*` setting, so a partial clone cannot fetch what it lacks.
    "GIT_ALLOW_PROTOCOL": "",
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "LC_ALL": "C",
    "TZ": "UTC",
}
# Git sets these for its hooks; inherited, they would point us at another repository.
REDIRECTING_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR")
# Every command that compares contents (log, diff, blame) must carry these, or a diff driver could run.
NO_DRIVERS = ("--no-ext-diff", "--no-textconv")
# The commands whose failures are told apart. Any other counts as the empty name.
READS = ("log", "blame", "diff-tree", "ls-tree", "grep", "")
FETCH_ALL = "git fetch --refetch --no-filter"


class GitError(ScopeatlasError):
    pass


class SilentError(GitError):
    """Git's way to say "none", as when a search finds nothing."""


class Git:
    """Keeps a record of the attempts that gave no answer. `index` names another index than the repository's own."""

    def __init__(self, folder: Path, index: str | None = None) -> None:
        self.folder = folder
        self._environment = SAFE_ENVIRONMENT | ({"GIT_INDEX_FILE": index} if index else {})
        # Shared with forked workers, whose failures would otherwise be lost.
        self._failures = memoryview(mmap.mmap(-1, 4 * len(READS))).cast("I")
        # By the process that started them, since no other can wait for them.
        self._ahead: dict[tuple[int, tuple[str, ...]], tuple[subprocess.Popen[bytes], IO[bytes]]] = {}

    @property
    def failures(self) -> int:
        return sum(self._failures)

    @property
    def failed(self) -> list[str]:
        """Those of `READS` that gave no answer at least once."""
        return [command for command, number in zip(READS, self._failures, strict=True) if number]

    @cached_property
    def is_partial(self) -> bool:
        """Whether the clone was made with `--filter`."""
        return bool(self.attempt("config", "--get-regexp", r"^(remote\..*\.promisor|extensions\.partialclone)$"))

    def start(
        self, *arguments: str, stdout: int = subprocess.PIPE, stderr: int = subprocess.PIPE
    ) -> subprocess.Popen[bytes]:
        config = [word for setting in SAFE_CONFIG for word in ("-c", setting)]
        inherited = {name: value for name, value in os.environ.items() if name not in REDIRECTING_VARIABLES}
        try:
            return subprocess.Popen(
                ["git", "--no-pager", "-C", str(self.folder), *config, *arguments],
                stdin=subprocess.PIPE,
                stdout=stdout,
                stderr=stderr,
                env=inherited | self._environment,
            )
        except OSError as error:
            raise GitError(f"git is needed to scan a git repository, and could not be run: {error.strerror}") from None

    def start_ahead(self, *arguments: str) -> None:
        """Git works in the meantime, and the next `run` of these arguments takes its output."""
        from tempfile import TemporaryFile

        # A pipe would fill up and stop git. Without a writable temporary folder, git runs when it is needed.
        with suppress(OSError):
            if not self.is_ahead(*arguments):
                file = TemporaryFile()  # noqa: SIM115
                process = self.start(*arguments, stdout=file.fileno())
                self._ahead[os.getpid(), arguments] = process, file
                weakref.finalize(self, stop, process, os.getpid(), file)

    def is_ahead(self, *arguments: str) -> bool:
        return (os.getpid(), arguments) in self._ahead

    def is_at_work(self, *arguments: str) -> bool:
        """Whether it was started ahead, and has not finished."""
        return self.is_ahead(*arguments) and self._ahead[os.getpid(), arguments][0].poll() is None

    def run(self, *arguments: str, stdin: bytes = b"") -> str:
        if self.is_ahead(*arguments):
            process, file = self._ahead.pop((os.getpid(), arguments))
            # The temporary folder may be full, and a pipe needs no room.
            with file, suppress(GitError):
                finish(process)
                file.seek(0)
                return file.read().decode(errors="replace")
        return finish(self.start(*arguments), stdin)

    def attempt(self, *arguments: str, stdin: bytes = b"") -> str | None:
        """The output, or None when git fails: for questions that a repository may be unable to answer."""
        try:
            return self.run(*arguments, stdin=stdin)
        except SilentError:
            return None
        except GitError:
            self._failures[READS.index(arguments[0] if arguments[0] in READS else "")] += 1
            return None


def stop(process: subprocess.Popen[bytes], owner: int, output: IO[bytes] | None = None) -> None:
    if owner == os.getpid() and process.returncode is None:
        with process:
            process.kill()
    if output:
        output.close()


def finish(process: subprocess.Popen[bytes], stdin: bytes = b"") -> str:
    with process:
        try:
            output, complaint = process.communicate(stdin, MAX_GIT_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            raise ScopeatlasError(
                f"git gave no answer in {MAX_GIT_SECONDS} seconds; check that no file it reads is a FIFO"
            ) from None
    if process.returncode == 1 and not complaint:
        raise SilentError("git failed and gave no reason")
    if process.returncode:
        raise GitError(f"git: {' '.join(complaint.decode(errors='replace').split())}")
    return (output or b"").decode(errors="replace")
