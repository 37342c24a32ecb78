"""One way to make the context smaller or of more use."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from scopeatlas.model.diagnostic import Edit
from scopeatlas.model.tokens import estimate_tokens

Kind = Literal[
    "nested-file",
    "glob-rule",
    "skill",
    "duplicate",
    "readme",
    "listing",
    "enforced",
    "filler",
    "description",
    "bare-link",
    "generated",
    "unused",
]


class Addition(NamedTuple):
    """Text for a file. `head` starts the file if it is new. With a `target`, the file is a symlink."""

    path: str
    body: str = ""
    head: str = ""
    target: str = ""


class Proposal(NamedTuple):
    """`saved` is in bytes, less what takes the text's place. `outcomes` says what each agent that has the text gets.

    Without `edits`, the change needs a person. `kept` counts the prohibitions that stay where they are.
    `only_for` names the one agent that gains, where others have the text too.
    """

    kind: Kind
    path: str
    lines: range
    reason: str
    replacement: str
    saved: int
    outcomes: Mapping[str, str]
    edits: Sequence[Edit] = ()
    additions: Sequence[Addition] = ()
    kept: int = 0
    only_for: str = ""

    @property
    def tokens(self) -> int:
        return estimate_tokens(max(self.saved, 0))

    @property
    def place(self) -> str:
        first, last = self.lines[0], self.lines[-1]
        return f"{self.path}:{first}" if first == last else f"{self.path}:{first}-{last}"
