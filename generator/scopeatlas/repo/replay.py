"""The result of an earlier run, given again when all that the run read is still the same."""

from msgspec import Struct

from scopeatlas.repo import cache
from scopeatlas.repo.tree import Tree
from scopeatlas.repo.worktree import WorkTree


class Result(Struct, frozen=True, array_like=True):
    """`asides` go to stderr."""

    exit_code: int
    output: str
    asides: tuple[str, ...] = ()


class Recording(Struct, frozen=True, array_like=True):
    past: str
    answers: dict[bytes, bytes]
    result: Result


def _past(tree: Tree) -> str:
    """All that a run knows beside the files."""
    history = tree.history
    return f"{tree.name} {history.git is None} {history.head and history.head.sha} {history.prefix} {history.now}"


def replay(tree: Tree, request: str) -> Result | None:
    """`request` must name every input of the run but the repository itself."""
    if not isinstance(tree, WorkTree) or (recording := cache.load(f"run {tree.root} {request}", Recording)) is None:
        return None
    is_current = not tree.history.is_shallow and recording.past == _past(tree)
    return recording.result if is_current and tree.disk.still_gives(recording.answers) else None


def record(tree: Tree, request: str, result: Result) -> None:
    history = tree.history
    # What git could not answer, or the clone lacks, may be there next time.
    is_settled = not (history.is_shallow or history.gaps or (history.git and history.git.failures) or tree.unread)
    if isinstance(tree, WorkTree) and tree.disk.is_fully_noted and is_settled:
        cache.store(f"run {tree.root} {request}", Recording(_past(tree), tree.disk.answers, result))
