"""Joins the reports of many repositories."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scopeatlas.compare.copies import Copy, shared_files
from scopeatlas.compare.stored import StoredReport
from scopeatlas.insights.json_files import text
from scopeatlas.model.diagnostic import SEVERITIES, Severity
from scopeatlas.model.snapshot import Snapshot, StoredDiagnostic
from scopeatlas.parse.setup import mapping, sequence

VERDICTS = ("blocked", "constrained", "productive")
NO_CONTEXT, NO_VERDICT = "no context", "no verdict"
WORST_FIRST = ("blocked", "constrained", NO_CONTEXT, NO_VERDICT, "productive")


class Member(NamedTuple):
    """`findings` are titles, the most pressing first."""

    name: str
    verdict: str
    findings: tuple[str, ...]
    snapshot: Snapshot | None


class SharedFault(NamedTuple):
    """Diagnostics of one rule, by repository."""

    code: str
    found: Mapping[str, Sequence[StoredDiagnostic]]

    @property
    def severity(self) -> Severity:
        return min((item.severity for items in self.found.values() for item in items), key=SEVERITIES.index)


class Portfolio(NamedTuple):
    """`rules` fire in several repositories; `faults` are moreover about the same thing in files of the same name."""

    members: list[Member]
    rules: list[SharedFault]
    faults: list[SharedFault]
    drifted: list[list[Copy]]
    identical: list[list[Copy]]


def join(members: Iterable[Member]) -> Portfolio:
    ordered = _with_distinct_names(sorted(members, key=_order))
    snapshots = {member.name: member.snapshot for member in ordered if member.snapshot}
    by_rule = defaultdict[str, dict[str, list[StoredDiagnostic]]](dict)
    by_subject = defaultdict[tuple[str, ...], dict[str, list[StoredDiagnostic]]](dict)
    for name, snapshot in snapshots.items():
        for item in snapshot.diagnostics:
            by_rule[item.code].setdefault(name, []).append(item)
            by_subject[item.code, item.subject_hash, *item.path.split("/")[-2:]].setdefault(name, []).append(item)
    rules = _shared(SharedFault(code, found) for code, found in by_rule.items())
    faults = _shared(SharedFault(key[0], found) for key, found in by_subject.items())
    return Portfolio(ordered, rules, faults, *shared_files(snapshots))


def member(report: StoredReport) -> Member:
    """Another tool may have written the report, so a field of the wrong shape counts as missing."""
    document, snapshot = report
    level = text(mapping(document.get("overall_score")), "level")
    verdict = NO_CONTEXT if snapshot and not snapshot.files else level if level in VERDICTS else NO_VERDICT
    titles = (text(mapping(finding), "title") for finding in sequence(document.get("findings")))
    name = snapshot.title if snapshot else text(mapping(document.get("metadata")), "repository")
    return Member(name or "Unnamed repository", verdict, tuple(filter(None, titles)), snapshot)


def _order(member: Member) -> tuple[object, ...]:
    """Worst first. The order of the arguments must not show."""
    snapshot = member.snapshot
    counts = [-snapshot.count(severity) if snapshot else 0 for severity in SEVERITIES]
    content = [snapshot.commit, *(file.hash for file in snapshot.files)] if snapshot else []
    return WORST_FIRST.index(member.verdict), counts, member.name, content, member.findings


def _with_distinct_names(members: Sequence[Member]) -> list[Member]:
    uses = Counter(member.name for member in members)
    return [
        member._replace(name=f"{member.name} (#{number})") if uses[member.name] > 1 else member
        for number, member in enumerate(members, 1)
    ]


def _shared(faults: Iterable[SharedFault]) -> list[SharedFault]:
    several = (fault for fault in faults if len(fault.found) > 1)
    return sorted(several, key=lambda fault: (SEVERITIES.index(fault.severity), -len(fault.found), fault.code))
