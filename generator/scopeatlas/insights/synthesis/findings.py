"""From insight reports to `findings.json`, by fixed rules."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins

from scopeatlas.insights.json_files import text
from scopeatlas.insights.report import tally
from scopeatlas.insights.synthesis.citations import validated
from scopeatlas.insights.synthesis.executive_summary import executive_summary
from scopeatlas.insights.synthesis.hero_stats import hero_stats
from scopeatlas.insights.synthesis.inputs import Inputs, Report, claims_of, has_no_context
from scopeatlas.insights.synthesis.merge import Finding, merged
from scopeatlas.insights.synthesis.metadata import metadata
from scopeatlas.insights.synthesis.quotations import Quotations
from scopeatlas.insights.synthesis.reading import Dropped, Filed, insights_in
from scopeatlas.insights.synthesis.score import verdict
from scopeatlas.insights.taxonomy import CATEGORIES, EFFORT_SIZES, LEVELS, SOURCES, band, subcategory_name
from scopeatlas.model.data import mapping, sequence
from scopeatlas.repo.tree import Tree


def synthesize(
    inputs: Inputs, tree: Tree | None, now: int | None = None, quotations: Quotations | None = None
) -> dict[str, Any]:
    """Cited paths are checked only when there is a `tree`, and a second reader is heard only with `quotations`.

    Without `now`, the newest report gives the date.
    """
    reports = sorted(inputs.reports, key=lambda report: list(SOURCES).index(report.source))
    findings, dropped = _ranked(reports, tree, quotations)
    proven = [finding for finding in findings if not finding.is_judgement]
    score = verdict(proven, judged=len(findings) - len(proven))
    claims = claims_of(reports)
    if claims and claims.is_thin and score.level == "productive" and not has_no_context(reports):
        score = score._replace(reasoning=f"{score.reasoning} This rests on little. {claims}")
    inventories = [
        report.content.get("context_inventory") for report in reports if report.source == "context_inventory"
    ]
    return {
        "metadata": metadata(inputs._replace(reports=reports), findings, dropped, now),
        "executive_summary": executive_summary(score.level, findings, reports),
        "overall_score": score._asdict(),
        "summary": _summary(findings, reports),
        "findings": [_written(finding) for finding in findings],
        "checked_and_fine": _checked_and_fine(reports),
        "dropped_insights": to_builtins(dropped),
        **next(({"context_inventory": inventory} for inventory in inventories if isinstance(inventory, dict)), {}),
    }


def _checked(filed: Filed, tree: Tree | None, quotations: Quotations | None) -> Filed | Dropped:
    if not filed.report.is_second_reader:
        return validated(filed, tree) if tree else filed
    if quotations is None:
        return filed.dropped("its quotations cannot be verified without `--root`", "unverified")
    return quotations.verified(filed)


def _ranked(
    reports: Sequence[Report], tree: Tree | None, quotations: Quotations | None
) -> tuple[list[Finding], list[Dropped]]:
    read = (item for report in reports for item in insights_in(report))
    checked = [_checked(item, tree, quotations) if isinstance(item, Filed) else item for item in read]
    dropped = [item for item in checked if isinstance(item, Dropped)]
    findings = []
    for finding in merged([item for item in checked if isinstance(item, Filed)], tree):
        if finding.insight.confidence == "low" and finding.insight.impact < LEVELS["high"]:
            dropped += [item.dropped("its confidence is low, and its impact below high") for item in finding.members]
        else:
            findings.append(finding)
    findings.sort(key=lambda finding: finding.insight.rank)
    for number, finding in enumerate(findings, 1):
        finding.id = f"F-{number:03}"
    return findings, dropped


def _written(finding: Finding) -> dict[str, Any]:
    insight = finding.insight
    fields = {
        "id": finding.id,
        **insight.shared_fields(),
        "subcategory_name": subcategory_name(insight.subcategory, finding.lead.report.source),
        "data_sources": finding.sources,
        **({"second_reader": True} if finding.is_judgement else {}),
        "unverified_paths": sorted({path for member in finding.members for path in member.unverified}),
        "action": {**to_builtins(insight.remedy), "effort_size": band(insight.effort, EFFORT_SIZES)},
    }
    return fields | {key: value for key, value in finding.lead.extra.items() if key not in fields}


def _summary(findings: Sequence[Finding], reports: Sequence[Report]) -> dict[str, Any]:
    insights = [finding.insight for finding in findings]
    categories = tally((insight.category for insight in insights), CATEGORIES)
    return {
        "total_findings": len(findings),
        "by_severity": tally((insight.level for insight in insights), LEVELS),
        "by_effort_size": tally((band(insight.effort, EFFORT_SIZES) for insight in insights), EFFORT_SIZES),
        "top_categories": [category for category, number in Counter(categories).most_common(3) if number],
        **hero_stats(reports),
        **({"context_found": False} if has_no_context(reports) else {}),
    }


def _checked_and_fine(reports: Sequence[Report]) -> list[dict[str, str]]:
    first_context = sorted(reports, key=lambda report: report.source != "agent_context")
    checks = (mapping(item) for report in first_context for item in sequence(report.content.get("checked_and_fine")))
    details = {text(check, "title"): text(check, "detail") for check in checks}
    return [{"title": title, "detail": detail} for title, detail in details.items() if title]
