"""What a scan asked for and did not get, in words. A read that failed must never pass for an empty answer."""

from collections.abc import Collection, Iterator

from scopeatlas.model.wording import count, listing
from scopeatlas.repo.git import FETCH_ALL
from scopeatlas.repo.history import History
from scopeatlas.repo.tree import Tree

# What is lost when each command fails.
LOSSES = {
    "log": "when some text changed",
    "blame": "when some lines were written",
    "diff-tree": "where some files moved",
    "ls-tree": "which files some commits held",
    "grep": "what some commits held",
    "": "some facts about this repository",
}


def has_whole_past(history: History) -> bool:
    """Unlike `is_complete`, this reads the log to see that it can be read."""
    return history.is_complete and bool(history.commits)


def gap_notes(tree: Tree, context: Collection[str]) -> list[str]:
    """Ask last: it tells of the reads so far."""
    return [*_history_gaps(tree.history), *_file_gaps(tree, context)]


def _history_gaps(history: History) -> Iterator[str]:
    git = history.git
    if history.gaps:
        lacking, remedy = listing(sorted(history.gaps)), f" Run `{FETCH_ALL}`." if git and git.is_partial else ""
        yield f"Some claims are unchecked, since this clone lacks old contents: {lacking}.{remedy}"
    if git is None or not git.failed:
        return
    if history.head is None and not git.attempt("rev-parse", "--verify", "--quiet", "HEAD"):
        return  # Nothing was committed yet.
    remedy = f"This is a partial clone: run `{FETCH_ALL}`." if git.is_partial else "`git fsck` lists what is missing."
    if history.head is None or ("log" in git.failed and not history.commits):
        yield f"Git could not read the history, so whatever only history shows to be stale was missed. {remedy}"
    else:
        losses = listing([LOSSES[command] for command in git.failed], most=len(LOSSES))
        yield f"Git could not tell {losses}, so a stale statement may be missed or lack its repair. {remedy}"


def _file_gaps(tree: Tree, context: Collection[str]) -> Iterator[str]:
    if tree.absent:
        unchecked = listing([f"`{path}`" for path in context if path in tree.absent])
        costs = f" Not checked, and counted as no tokens: {unchecked}." if unchecked else ""
        yield (
            f"This clone lacks the content of {count(len(tree.absent), 'file')}, so stale commands, versions and "
            f"symbols are only `info`.{costs} Run `{FETCH_ALL}`."
        )
    if unread := sorted(tree.unread.keys() - tree.absent):
        yield f"Not checked: {listing([f'`{path}` ({tree.unread[path]})' for path in unread])}."
