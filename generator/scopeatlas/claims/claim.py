"""Something that an instruction says about the repository, and that the repository can answer."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from scopeatlas.model.diagnostic import Location
from scopeatlas.model.history import Commit

Kind = Literal[
    "path",
    "link",
    "address",
    "section",
    "command",
    "import",
    "symbol",
    "deprecation",
    "variable",
    "port",
    "version",
    "tool",
    "name",
    "route",
]
Verdict = Literal["holds", "stale", "unchecked"]
NAME_ITS_HEIR = "Name what took its place, or remove the mention."


class Staleness(Struct, frozen=True):
    """Why a claim is false. The stale claims of a file that share `subject` and `missing` are one diagnostic.

    `subject` makes that diagnostic's id, so a released one never changes. Without `is_firm` it is `info`.
    `replacement` is the text for the claim's range, given only when it is certain. `since` is the commit that made
    the claim false, given only when that commit is known to have done it.
    """

    subject: str
    message: str
    cause: str
    is_firm: bool
    suggestion: str = NAME_ITS_HEIR
    evidence: tuple[str, ...] = ()
    replacement: str | None = None
    since: Commit | None = None
    missing: str = ""


class Claim(Struct, frozen=True):
    """`text` is what stands at `place`, and `name` the bare thing that it names.

    `target` is the file or folder that answers it: the path itself, a manifest, or a source file with the name.
    `reason` says why it holds or is unchecked, with code in backticks.
    """

    kind: Kind
    text: str
    name: str
    place: Location
    verdict: Verdict = "unchecked"
    target: str = ""
    reason: str = ""
    staleness: Staleness | None = None

    @property
    def evidence(self) -> str:
        return self.staleness.message if self.staleness else self.reason

    def holding(self, target: str, reason: str) -> "Claim":
        return Claim(self.kind, self.text, self.name, self.place, "holds", target, reason)

    def unchecked(self, reason: str, target: str = "") -> "Claim":
        return Claim(self.kind, self.text, self.name, self.place, "unchecked", target, reason)

    def stale(self, staleness: Staleness, target: str = "") -> "Claim":
        return Claim(self.kind, self.text, self.name, self.place, "stale", target, staleness=staleness)

    def doubted(self, *reasons: str) -> "Claim":
        """For any reason why it may be fine, a stale claim is only `info`, and has no repair."""
        found = self.staleness
        if not (found and found.is_firm and reasons):
            return self
        evidence = (*found.evidence, f"It may be fine: {reasons[0]}.")
        return replace(self, staleness=replace(found, is_firm=False, replacement=None, evidence=evidence))
