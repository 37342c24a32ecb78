"""When a piece of text left one file."""

from scopeatlas.model.history import Commit
from scopeatlas.repo.git import NO_DRIVERS
from scopeatlas.repo.history import History


def last_change_of(history: History, path: str, text: str) -> Commit | None:
    """The newest commit that added `text` to the file or took it out. One git call: ask sparingly."""
    git, head = history.git, history.head
    if git is None or head is None or "\0" in text:
        return None

    def search() -> list[str]:
        options = ("-1", "--no-patch", "--follow", "--format=%H %ct", f"-S{text}", *NO_DRIVERS)
        return (git.attempt("log", *options, head.sha, "--", path) or "").split()

    found = history.remember(f"text {path}\0{text}", list[str], search)
    return Commit(found[0], int(found[1])) if found else None
