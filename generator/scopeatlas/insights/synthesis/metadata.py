"""The `metadata` of `findings.json`: which reports were used, and what became of their insights."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, get_args

from msgspec import json

from scopeatlas.insights.json_files import text
from scopeatlas.insights.report import tally, timestamp
from scopeatlas.insights.synthesis.inputs import Inputs, Report, context_report
from scopeatlas.insights.synthesis.merge import Finding
from scopeatlas.insights.synthesis.reading import Dropped, Fate
from scopeatlas.insights.taxonomy import SOURCES
from scopeatlas.model import paths
from scopeatlas.model.data import strings

LOG_FOLDERS = {"claude_code": ".claude/", "codex": ".codex/", "cursor": ".cursor/"}


def metadata(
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
        **_second_reader(inputs.reports, findings, dropped),
    }


def _second_reader(
    reports: Sequence[Report], findings: Sequence[Finding], dropped: Sequence[Dropped]
) -> dict[str, dict[str, int]]:
    if not any(report.is_second_reader for report in reports):
        return {}
    kept = sum(len(finding.members) for finding in findings if finding.is_judgement)
    return {"second_reader": {"kept": kept, **tally((item.fate or "" for item in dropped), get_args(Fate))}}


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


def remarks(document: dict[str, Any]) -> list[str]:
    """What the user handed in and did not get back."""
    rejected, dropped = document["metadata"]["rejected_reports"], document["dropped_insights"]
    fates = ", ".join(f"{number:,} {fate}" for fate, number in document["metadata"].get("second_reader", {}).items())
    return [
        *(f"Did not use {report['report_file']}: {report['reason']}." for report in rejected),
        *(f"Dropped {insight['id']}: {insight['reason']}." for insight in dropped),
        *([f"Second reader: {fates}."] if fates else []),
    ]
