"""From insight reports to `findings.json`, by fixed rules."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from msgspec import json, to_builtins

from scopeatlas.insights.citations import validated
from scopeatlas.insights.executive_summary import context_report, executive_summary, has_no_context
from scopeatlas.insights.hero_stats import hero_stats
from scopeatlas.insights.merge import Finding, merged
from scopeatlas.insights.reading import Dropped, Filed, Report, insights_in, text
from scopeatlas.insights.report import tally, timestamp
from scopeatlas.insights.score import verdict
from scopeatlas.insights.taxonomy import CATEGORIES, EFFORT_SIZES, LEVELS, SOURCES, band, subcategory_name
from scopeatlas.model import paths
from scopeatlas.parse.setup import mapping, sequence, strings
from scopeatlas.repo.tree import Tree

LOG_FOLDERS = {"claude_code": ".claude/", "codex": ".codex/", "cursor": ".cursor/"}


class Inputs(NamedTuple):
    """`rejected` maps report files to their faults, and `absent` sources to why no report was written."""

    reports: Sequence[Report]
    rejected: Mapping[str, str] = {}
    absent: Mapping[str, str] = {}


def synthesize(inputs: Inputs, tree: Tree | None, now: int | None = None) -> dict[str, Any]:
    """Cited paths are checked only when there is a `tree`. Without `now`, the newest report gives the date."""
    reports = sorted(inputs.reports, key=lambda report: list(SOURCES).index(report.source))
    findings, dropped = _ranked(reports, tree)
    score = verdict(findings)
    inventories = [
        report.content.get("context_inventory") for report in reports if report.source == "context_inventory"
    ]
    return {
        "metadata": _metadata(inputs._replace(reports=reports), findings, dropped, now),
        "executive_summary": executive_summary(score.level, findings, reports),
        "overall_score": score._asdict(),
        "summary": _summary(findings, reports),
        "findings": [_written(finding) for finding in findings],
        "checked_and_fine": _checked_and_fine(reports),
        "dropped_insights": to_builtins(dropped),
        **next(({"context_inventory": inventory} for inventory in inventories if isinstance(inventory, dict)), {}),
    }


def _ranked(reports: Sequence[Report], tree: Tree | None) -> tuple[list[Finding], list[Dropped]]:
    read = (item for report in reports for item in insights_in(report))
    checked = [validated(item, tree) if tree and isinstance(item, Filed) else item for item in read]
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


def _metadata(
    inputs: Inputs, findings: Sequence[Finding], dropped: Sequence[Dropped], now: int | None
) -> dict[str, Any]:
    def stated(key: str) -> list[str]:
        return [
            value
            for report in filter(None, (context_report(inputs.reports), *inputs.reports))
            if (value := text(report.metadata, key))
        ]

    fed = Counter(file for finding in findings for file in {member.report.file for member in finding.members})
    kept = sum(len(finding.members) == 1 for finding in findings)
    used = sum(len(finding.members) for finding in findings)
    moment = max(_moments(stated("analysis_timestamp")), default=None) if now is None else now
    present = {report.source for report in inputs.reports}
    return {
        "scan_id": next(iter(stated("scan_id")), "unknown"),
        "repository": next(iter(stated("repository")), "This repository"),
        **({} if moment is None else {"generated_at": timestamp(moment)}),
        "data_sources_used": [_source_used(report, fed[report.file]) for report in inputs.reports],
        "missing_sources": [
            {"source": source, "reason": inputs.absent.get(source, "No report of this source was found.")}
            for source in SOURCES
            if source not in present
        ],
        "rejected_reports": [{"report_file": file, "reason": fault} for file, fault in inputs.rejected.items()],
        "insight_counts": {"read": used + len(dropped), "kept": kept, "merged": used - kept, "dropped": len(dropped)},
    }


def _moments(written: Iterable[str]) -> Iterator[int]:
    """Those that are ISO 8601, in seconds. One without an offset is UTC."""
    for value in written:
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(value)
            yield int(moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC).timestamp())


def _source_used(report: Report, findings: int) -> dict[str, Any]:
    used = {
        "source": report.source,
        "report_file": report.file,
        "description": text(report.scope, "description"),
        "findings_contributed": findings,
    }
    if report.source != "agent_logs":
        return used
    return used | {"contributor": paths.basename(report.file).rpartition(".")[0], "tools": _tools(report)}


def _tools(report: Report) -> list[str]:
    if named := strings(report.metrics.get("tools_represented")):
        return list(dict.fromkeys("_".join(re.findall(r"[a-z0-9]+", name.lower())) for name in named))
    written = json.encode(report.content).decode()
    homes = (rf"(?:~|/(?:home|Users)/[^/\s]+)/{re.escape(folder)}" for folder in LOG_FOLDERS.values())
    return [tool for tool, home in zip(LOG_FOLDERS, homes, strict=True) if re.search(home, written)]


def _checked_and_fine(reports: Sequence[Report]) -> list[dict[str, str]]:
    first_context = sorted(reports, key=lambda report: report.source != "agent_context")
    checks = (mapping(item) for report in first_context for item in sequence(report.content.get("checked_and_fine")))
    details = {text(check, "title"): text(check, "detail") for check in checks}
    return [{"title": title, "detail": detail} for title, detail in details.items() if title]
