"""Commits that undo or patch up other commits, and those that were undone."""

from collections.abc import Sequence

from scopeatlas.model.grouping import grouped
from scopeatlas.repo.activity import Change

SHORTEST_HASH = 7


def problem_commits(changes: Sequence[Change]) -> dict[str, str]:
    """Each one's reason, by its hash: the first of `revert`, `reverted` and `fixup` that fits."""
    named = grouped((sha[:SHORTEST_HASH], sha) for change in changes for sha in change.reverts)
    reasons = {}
    for change in changes:
        if change.repair == "revert":
            reasons[change.sha] = "revert"
        elif change.sha.startswith(tuple(named.get(change.sha[:SHORTEST_HASH], ()))):
            reasons[change.sha] = "reverted"
        elif change.repair == "fixup":
            reasons[change.sha] = "fixup"
    return reasons
