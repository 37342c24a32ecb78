"""What git remembers."""

from datetime import UTC, datetime

from msgspec import Struct

from scopeatlas.model.paths import parent
from scopeatlas.model.wording import listing

DAY = 86_400


def iso_date(timestamp: int) -> str:
    return datetime.fromtimestamp(timestamp, UTC).date().isoformat()


class Commit(Struct, frozen=True, array_like=True, gc=False):
    sha: str
    timestamp: int

    @property
    def date(self) -> str:
        return iso_date(self.timestamp)

    def __str__(self) -> str:
        return f"{self.sha[:7]}, {self.date}"


class Removal(Struct, frozen=True):
    """The commit that took a path away, and where its content is now. A `later` one moved that on, or deleted it.

    What was split has `heirs`, and was not `moved_to` any one of them. `last_at` is where `HEAD` has what an
    uncommitted change took away. `rivals` are its last path and an earlier one that another file has taken since.
    """

    commit: Commit
    moved_to: str | None = None
    later: Commit | None = None
    heirs: tuple[str, ...] = ()
    last_at: str | None = None
    rivals: tuple[str, ...] = ()

    @property
    def destination(self) -> str | None:
        return self.moved_to or self.last_at

    @property
    def committed(self) -> "Removal":
        return Removal(self.commit, self.destination, self.later, self.heirs)

    @property
    def _parts(self) -> str:
        folder, *others = set(map(parent, self.heirs))
        is_a_crowd = len(self.heirs) > 2 and not others
        return f"several files of `{folder}/`" if is_a_crowd else listing([f"`{heir}`" for heir in self.heirs], most=3)

    def __str__(self) -> str:
        if self.last_at:
            return f"{self.committed}, and taken from there in a change that is not committed yet"
        if self.rivals:
            last, taken = self.rivals
            return f"moved in {self.commit}, and on to `{last}` in {self.later}; `{taken}` is another file now"
        if self.heirs:
            split = f"split into {self._parts} in {self.later or self.commit}"
            return f"moved in {self.commit}, and {split}" if self.later else split
        if self.later:
            fate = f"on to `{self.moved_to}`" if self.moved_to else "deleted"
            return f"moved in {self.commit}, and {fate} in {self.later}"
        return f"moved to `{self.moved_to}` in {self.commit}" if self.moved_to else f"deleted in {self.commit}"
