"""Which commits changed which files, from one pass over the log."""

import re
from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from scopeatlas.model.history import Commit
from scopeatlas.repo.git import NO_DRIVERS

LOG_COMMAND = ("log", "--no-renames", "--relative", "--name-status", "-z", "--format=%x01%H %ct %P", *NO_DRIVERS)
HEADER = re.compile(r"([0-9a-f]{40,64}) (\d+) ([0-9a-f ]*)")
SECONDS = re.compile(r"[0-9]{1,11}")


class Log(Struct, frozen=True, array_like=True):
    """`commits` are newest first. For each path, the indexes of those that `changed` or `deleted` it, in that order.

    Indexes are negative, so that they stay as they are when newer commits are put in front.
    """

    commits: list[Commit] = []
    changed: dict[str, list[int]] = {}
    deleted: dict[str, list[int]] = {}

    def extend(self, output: str) -> None:
        """Adds what `LOG_COMMAND` printed of newer commits."""
        records = _records(output)
        changed: dict[str, list[int]] = defaultdict(list)
        deleted: dict[str, list[int]] = defaultdict(list)
        for index, (_, changes) in enumerate(records, -len(records) - len(self.commits)):
            fields = iter(changes.lstrip("\n").split("\0"))
            for status, path in zip(fields, fields, strict=False):
                changed[path].append(index)
                if status == "D":
                    deleted[path].append(index)
        self.commits[:0] = (Commit(header[1], seconds(header[2])) for header, _ in records)
        for newer, known in ((changed, self.changed), (deleted, self.deleted)):
            for path in known.keys() & newer.keys():
                newer[path] += known[path]
            # In order, since that makes every later sorting quick.
            known.update((path, newer[path]) for path in sorted(newer))

    def rearranged(self, order: Sequence[str]) -> "Log | None":
        """The log of these commits, newest first. None unless it has them all."""
        known = {commit.sha: index for index, commit in enumerate(self.commits, -len(self.commits))}
        if not all(map(known.__contains__, order)):
            return None
        places = {known[sha]: index for index, sha in enumerate(order, -len(order))}

        def renumbered(by_path: dict[str, list[int]]) -> dict[str, list[int]]:
            kept = ((path, [places[one] for one in indexes if one in places]) for path, indexes in by_path.items())
            return {path: sorted(indexes) for path, indexes in kept if indexes}

        return Log([self.commits[index] for index in places], renumbered(self.changed), renumbered(self.deleted))

    def is_continued_by(self, output: str) -> bool:
        """Whether those commits lead straight here. After a merge, git would sort them among the older ones."""
        headers = [header for header, _ in _records(output)]
        return [header[3] for header in headers] == [*(header[1] for header in headers[1:]), self.commits[0].sha]


def _records(output: str) -> list[tuple[re.Match[str], str]]:
    pieces = (record.partition("\0") for record in output.split("\x01")[1:])
    return [(header, changes) for text, _, changes in pieces if (header := HEADER.fullmatch(text))]


def seconds(timestamp: str) -> int:
    """A commit can carry any date, also one that no calendar holds."""
    return int(timestamp) if SECONDS.fullmatch(timestamp) else 0
