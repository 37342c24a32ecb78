"""The tags of a repository."""

from scopeatlas.repo.history import History

# An annotated tag answers the starred fields, and a plain one the others.
FORMAT = "%(refname:strip=2) %(*committerdate:unix)%(committerdate:unix) %(*objectname) %(objectname)"


def last_tags(history: History, most: int) -> list[str]:
    """Oldest first, one per commit, and none later than the scanned commit. Release branches count too."""
    if not (history.git and history.head):
        return []
    by_commit: dict[str, tuple[int, int, str]] = {}
    listed = history.git.run("for-each-ref", "--sort=version:refname", f"--format={FORMAT}", "refs/tags")
    for position, line in enumerate(listed.split("\n")[:-1]):
        name, time, behind_tag, own = line.split(" ")
        if time and int(time) <= history.head.timestamp:
            by_commit[behind_tag or own] = int(time), position, name
    return [name for _, _, name in sorted(by_commit.values())[-most:]]
