"""Joins the reports of many repositories."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scopeatlas.compare.copies import Copy, shared_files
from scopeatlas.compare.stored import StoredReport
from scopeatlas.graph.atlas import UNTITLED
from scopeatlas.insights.json_files import text
from scopeatlas.model.data import mapping, sequence
from scopeatlas.model.diagnostic import SEVERITIES, Severity
from scopeatlas.model.snapshot import Snapshot, StoredDiagnostic

VERDICTS = ("blocked", "constrained", "productive")
NO_CONTEXT, NO_VERDICT = "no context", "no verdict"
WORST_FIRST = ("blocked", "constrained", NO_CONTEXT, NO_VERDICT, "productive")


class Member(NamedTuple):
    """`findings` are ids with their titles, the most pressing first. `url` leads to its report, if there is one."""

    name: str
    verdict: str
    findings: tuple[tuple[str, str], ...]
    snapshot: Snapshot | None
    label: str = ""
    url: str = ""

    def is_same_scan(self, other: "Member") -> bool:
        has_one_source = self.snapshot is not None or self.name == other.name
        return has_one_source and (self.snapshot, self.findings) == (other.snapshot, other.findings)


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


def member(report: StoredReport, label: str = "") -> Member:
    """Another tool may have written the report, so a field of the wrong shape counts as missing.

    `label` names it where the report has no name, or shares it with another.
    """
    document, snapshot = report
    findings = ((text(item, "id"), text(item, "title")) for item in map(mapping, sequence(document.get("findings"))))
    name = snapshot.title if snapshot else text(mapping(document.get("metadata")), "repository")
    if name in ("", UNTITLED):
        name = label or "Unnamed repository"
    return Member(name, _verdict(report), tuple(found for found in findings if found[1]), snapshot, label)


def _verdict(report: StoredReport) -> str:
    """As on the report's own overview: without agent context, the level says nothing."""
    document, snapshot = report
    if mapping(document.get("summary")).get("context_found") is False or (snapshot and not snapshot.files):
        return NO_CONTEXT
    level = text(mapping(document.get("overall_score")), "level")
    return level if level in VERDICTS else NO_VERDICT


def _order(member: Member) -> tuple[object, ...]:
    """Worst first. The order of the arguments must not show."""
    snapshot = member.snapshot
    counts = [-snapshot.count(severity) if snapshot else 0 for severity in SEVERITIES]
    content = [snapshot.commit, *(file.hash for file in snapshot.files)] if snapshot else []
    return WORST_FIRST.index(member.verdict), counts, member.name, content, member.findings


def _with_distinct_names(members: Sequence[Member]) -> list[Member]:
    uses, labelled = Counter(m.name for m in members), Counter((m.name, m.label) for m in members)
    distinct = []
    for number, one in enumerate(members, 1):
        suffix = one.label if one.label and labelled[one.name, one.label] == 1 else f"#{number}"
        distinct.append(one._replace(name=f"{one.name} ({suffix})") if uses[one.name] > 1 else one)
    return distinct


def _shared(faults: Iterable[SharedFault]) -> list[SharedFault]:
    several = (fault for fault in faults if len(fault.found) > 1)
    return sorted(several, key=lambda fault: (SEVERITIES.index(fault.severity), -len(fault.found), fault.code))
