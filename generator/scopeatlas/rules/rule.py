"""What a rule is. Rules only report; severities, suppressions and ids are applied in `review`."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import Edit, Location, Severity


class Fault(NamedTuple):
    """The first of `sources` is the place to fix, by its real path. `severity` is the rule's unless given.

    `subject` names what the fault is about and makes its id, so it must hold no line number.
    `cause` is a short word that faults share when they came about in the same way, such as `moved`.
    """

    message: str
    sources: Sequence[Location]
    subject: str = ""
    suggestion: str = ""
    evidence: Sequence[str] = ()
    severity: Severity | None = None
    cause: str = ""
    agents: Sequence[str] = ()
    edits: Sequence[Edit] = ()


class Rule(NamedTuple):
    """`notes` says what this run could not check, or checked less well than usual."""

    severity: Severity
    check: Callable[[Atlas], Iterable[Fault]]
    notes: Callable[[Atlas], Iterable[str]] | None = None


def found_by(atlas: Atlas, check: Callable[[Atlas], Iterable[Fault]]) -> Sequence[Fault]:
    """Worked out once, so that one rule can ask about another's faults at no cost."""
    return atlas.derive(_found, check)


def _found(atlas: Atlas, check: Callable[[Atlas], Iterable[Fault]]) -> list[Fault]:
    return list(check(atlas))
