"""What one agent has in context at one path."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from scopeatlas.model.document import Block
from scopeatlas.model.tokens import estimate_tokens

Mode = Literal["always", "on-path"]
SkipCause = Literal[
    "shadowed",  # another file takes its place
    "over-budget",  # the agent's size limit was spent before it
    "unreadable",  # the agent cannot use it: wrong extension, place or header
    "inert-import",  # it is named by an import that the agent does not follow
    "missing-import",  # an import names it, and it is not where the agent looks
    "outside-import",  # an import climbs out of the repository
    "not-read",  # another agent's file, or one that this agent reads only when asked
    "no-match",  # its globs do not cover the target
    "manual",  # it loads only when the user calls it
    "duplicate",  # the same text is already in context
    "excluded",  # the repository's settings leave it out
    "blank",
]


class Scope(Struct, frozen=True):
    """A file whose text is in context. `path` is the name the agent opens and `real_path` the file behind it.

    `cut_line` is the first line that the agent does not get whole.
    """

    path: str
    real_path: str
    mode: Mode
    reason: str
    size: int
    loaded_bytes: int
    cut_line: int | None = None
    imported_by: str | None = None

    def within_cut(self, blocks: Sequence[Block]) -> Sequence[Block]:
        """Those of the file's instructions that the agent gets whole."""
        return blocks if self.cut_line is None else [block for block in blocks if block.end_line < self.cut_line]


class Listed(Struct, frozen=True):
    """A skill, command, subagent or rule of which only the name and description are in context."""

    path: str
    real_path: str
    kind: str
    name: str
    size: int
    reason: str
    is_described: bool = True


class Listing(Struct, frozen=True, cache_hash=True):
    """The entries that one folder adds to an agent's list. Chains share these, which keeps output linear."""

    folder: str
    mode: Mode
    entries: tuple[Listed, ...]
    size: int


class Skipped(Struct, frozen=True):
    """A file that one might expect in the chain. `by` is the file responsible, with its `line` where one applies.

    An import that is not followed has a `repair`, if the repository can do anything about it.
    """

    path: str
    real_path: str
    cause: SkipCause
    reason: str
    by: str | None = None
    line: int = 1
    repair: str = ""


class Chain(Struct, frozen=True):
    """In a row, what loads only when the user calls it is not `skipped` but `on_call`, in groups that chains share."""

    agent: str
    target: str
    launch: str
    scopes: tuple[Scope, ...]
    listings: tuple[Listing, ...]
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]
    on_call: tuple[tuple[Skipped, ...], ...] = ()

    @property
    def listed(self) -> list[Listed]:
        return [entry for listing in self.listings for entry in listing.entries]

    @property
    def loaded_bytes(self) -> int:
        return sum(scope.loaded_bytes for scope in self.scopes)

    @property
    def listed_bytes(self) -> int:
        return sum(listing.size for listing in self.listings)

    @property
    def tokens(self) -> int:
        return estimate_tokens(self.loaded_bytes)


class Row(Struct, frozen=True):
    """Paths that have the same chains: those under `directory` that `globs` match and no deeper row takes.

    `target` is one of them, `file_count` their number, and `chains` has one chain per agent in use.
    `rules` are the glob rules that match, and `id` stays the same while the directory and the rules do.
    `name` is for people, and tells it from every other row.
    """

    id: str
    directory: str
    rules: tuple[str, ...]
    globs: tuple[str, ...]
    target: str
    file_count: int
    chains: dict[str, Chain]
    name: str = ""

    @property
    def label(self) -> str:
        return f"{self.directory} ({', '.join(self.globs)})" if self.globs else self.directory
