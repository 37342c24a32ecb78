"""The recent commits with their authors and files, from one pass over the log."""

import re

from msgspec import Struct

from scopeatlas.repo.git import NO_DRIVERS
from scopeatlas.repo.history import History

MOST_COMMITS = 20_000
HEADER = re.compile(r"([0-9a-f]{40,64}) (\d+)\n(.*)\n(.*)\n(.*)\n")
REVERTED = re.compile(r"This reverts commit ([0-9a-f]{7,64})", re.I)
REVERT = re.compile(r"revert\b", re.I)
FIXUP = re.compile(
    r"(?:fixup|squash|amend)!|oops\b|fix(?:es|ed)?:? (?:the )?(?:typo|lint|ci|build|tests?|formatting)\b", re.I
)


class Change(Struct, frozen=True, array_like=True, gc=False):
    """A commit that is not a merge. `person` numbers its author's address, which is kept nowhere.

    Nor is its message, which may hold a secret: `repair` says whether the subject is that of a `revert` or a `fixup`.
    """

    sha: str
    timestamp: int
    person: int
    author: str
    repair: str
    reverts: tuple[str, ...]
    files: tuple[str, ...]


def changes_since(history: History, start: int, *, name_people: bool = False) -> list[Change]:
    """Newest first, without those of `[bot]` accounts. Authors are as `.mailmap` gives them, or else numbered."""
    question = f"activity {start} {name_people}"
    return history.remember(question, list[Change], lambda: _read(history, start, name_people))


def _read(history: History, start: int, name_people: bool) -> list[Change]:
    if not (history.git and history.head):
        return []
    window = (f"--max-age={max(start, 0)}", f"--max-count={MOST_COMMITS}", "--no-merges", history.head.sha)
    shape = ("--no-renames", "--relative", "--name-only", "-z", "--format=%x00%x00%H %ct%n%aE%n%aN%n%s%n%b")
    below_the_root = ["."] if history.prefix else []
    output = history.git.attempt("log", *shape, *NO_DRIVERS, *window, "--", *below_the_root) or ""
    people: dict[str, int] = {}
    changes = []
    # No message or path can hold a NUL, so two of them mark the start of a commit.
    for record in output.split("\0\0"):
        message, _, names = record.lstrip("\0").partition("\0")
        header = HEADER.match(message)
        if header and "[bot]" not in f"{header[3]} {header[4]}".lower():
            sha, time, address, author, subject = header.groups()
            person = people.setdefault(address.lower(), len(people))
            reverts = tuple(found.lower() for found in REVERTED.findall(message))
            files = tuple(filter(None, names.removeprefix("\n").split("\0")))
            name = author.partition("@")[0] if name_people else f"Author {person + 1}"
            changes.append(Change(sha, int(time), person, name, _repair(subject), reverts, files))
    return changes


def _repair(subject: str) -> str:
    if REVERT.match(subject):
        return "revert"
    return "fixup" if FIXUP.match(subject) else ""
