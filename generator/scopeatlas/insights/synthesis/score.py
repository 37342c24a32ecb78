"""The verdict: `blocked`, `constrained` or `productive`. The first level that matches wins."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scopeatlas.insights.synthesis.merge import Finding
from scopeatlas.insights.taxonomy import LEVELS
from scopeatlas.model.wording import listing

CRITICAL_TO_BLOCK = 3
AGENT_FACING = ("KCG", "CAS", "TCG")


class Verdict(NamedTuple):
    level: str
    reasoning: str


def _is_critical(finding: Finding) -> bool:
    return finding.insight.level == "critical"


def _is_serious(finding: Finding) -> bool:
    return finding.insight.impact >= LEVELS["high"]


def _blocks(finding: Finding) -> bool:
    in_logs = _is_critical(finding) and "agent_logs" in finding.sources
    is_backed = finding.insight.category in ("RAF", "TCG") and finding.is_corroborated
    return in_logs and (is_backed or finding.insight.subcategory == "KCG-7")


def _recurs(finding: Finding) -> bool:
    return finding.insight.category == "RAF" and finding.is_corroborated


def _constrains(finding: Finding) -> bool:
    return _is_serious(finding) and (finding.insight.category in AGENT_FACING or _recurs(finding))


def verdict(findings: Sequence[Finding], judged: int = 0) -> Verdict:
    """`judged` is the number of a second reader's findings, which do not count."""

    def those(test: Callable[[Finding], bool]) -> list[str]:
        return [finding.id for finding in findings if test(finding)]

    critical, serious = those(_is_critical), those(_is_serious)
    if blocking := those(_blocks):
        return Verdict("blocked", f"{_are(blocking)} critical, and agent logs show it happening.")
    if len(critical) >= CRITICAL_TO_BLOCK:
        return Verdict("blocked", f"{_are(critical)} critical, and three critical findings block a repository.")
    near_blocked = " One more critical finding would make it blocked." if len(critical) == CRITICAL_TO_BLOCK - 1 else ""
    if deciding := those(_constrains):
        rating = "high" if set(critical).isdisjoint(deciding) else "high or critical"
        rest = [finding for finding in findings if finding.id != deciding[0]]
        is_near = len(deciding) == 1 and not _hindrance(rest)
        near = near_blocked or (" Fixing it would make the repository productive." if is_near else "")
        return Verdict("constrained", f"{_are(deciding)} rated {rating} for what agents know or can do.{near}")
    if hindrance := _hindrance(findings):
        return Verdict("constrained", hindrance + near_blocked)
    if not findings and judged:
        return Verdict("productive", "The only findings are a model's judgements, which do not count here.")
    if not findings:
        return Verdict("productive", "The sources that were read gave no findings.")
    if serious:
        return Verdict(
            "productive", f"Nothing is critical and most findings are minor. {_are(serious)} of high impact."
        )
    almost = those(lambda item: item.insight.category in AGENT_FACING and item.insight.impact + 1 >= LEVELS["high"])
    near = f" {_are(almost)} just short of high, which would make it constrained." if len(almost) > 1 else ""
    first = findings[0]
    return Verdict(
        "productive", f"No finding is critical or high; the first, {first.id}, is {first.insight.level}.{near}"
    )


def _hindrance(findings: Sequence[Finding]) -> str:
    """Why findings that match neither of the worse levels are still not productive."""
    if critical := [finding.id for finding in findings if _is_critical(finding)]:
        return f"{_are(critical)} critical."
    if recurring := [finding.id for finding in findings if _recurs(finding)]:
        return f"{_are(recurring)} about recurring failures that more than one source shows."
    serious = [finding.id for finding in findings if _is_serious(finding)]
    is_half = serious and 2 * len(serious) >= len(findings)
    return f"{_are(serious)} of high impact, which is half of the findings or more." if is_half else ""


def _are(ids: Sequence[str]) -> str:
    return f"{listing(ids)} {'is' if len(ids) == 1 else 'are'}"
