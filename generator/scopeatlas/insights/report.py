"""Writes the standard insight report that every analyzer returns."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.insight import MOST_EVIDENCE, Insight
from scopeatlas.insights.taxonomy import CATEGORIES, LEVELS, SOURCES
from scopeatlas.model.version import VERSION
from scopeatlas.model.wording import count


def insight_report(
    atlas: Atlas,
    source: str,
    description: str,
    metrics: Mapping[str, Any],
    insights: Iterable[Insight],
    *,
    time_range: str = "",
    fine: Mapping[str, str] | None = None,
) -> dict[str, Any]:
    """`description` says what was examined and its limits. `fine` maps the checks that found nothing to a detail."""
    ranked = sorted(insights, key=lambda insight: insight.rank)
    now = atlas.history.now
    headline = f"{count(len(ranked), 'insight')}. The first: {ranked[0].title}." if ranked else "No insights."
    return {
        "metadata": {
            "scan_id": atlas.derive(_scan_id),
            "data_source": source,
            "repository": atlas.title,
            **({} if now is None else {"analysis_timestamp": timestamp(now)}),
            "analyzer_model": f"scopeatlas {VERSION}",
            "scope": {
                "description": description,
                "metrics": dict(metrics),
                **({"time_range": time_range} if time_range else {}),
            },
        },
        "executive_summary": f"{description}\n\n{headline}",
        "summary_statistics": {
            "total_insights": len(ranked),
            "by_category": tally((insight.category for insight in ranked), CATEGORIES),
            "by_impact": tally((insight.level for insight in ranked), LEVELS),
        },
        "insights": [_written(insight, source, number) for number, insight in enumerate(ranked, 1)],
        "checked_and_fine": [{"title": title, "detail": detail} for title, detail in (fine or {}).items()],
    }


def _written(insight: Insight, source: str, number: int) -> dict[str, Any]:
    sourced = replace(
        insight,
        evidence=[replace(item, source=source) for item in insight.evidence[:MOST_EVIDENCE]],
        evidence_omitted=insight.evidence_omitted + len(insight.evidence[MOST_EVIDENCE:]),
    )
    return {
        "id": f"{SOURCES[source].prefix}-{number:03}",
        "topic": insight.topic,
        **sourced.shared_fields(),
        "data_source_exclusive": insight.exclusive,
        "remedy": to_builtins(insight.remedy),
    }


def _scan_id(atlas: Atlas) -> str:
    head = atlas.history.head
    parts = [head.sha if head else "", *(f"{file.path} {document.digest}" for file, document in atlas.texts())]
    return "scan-" + sha256("\0".join(parts).encode()).hexdigest()[:12]


def timestamp(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat().replace("+00:00", "Z")


def tally(values: Iterable[str], keys: Iterable[str]) -> dict[str, int]:
    """How often each of `keys` occurs, zeros too."""
    counts = Counter(values)
    return {key: counts[key] for key in keys}
