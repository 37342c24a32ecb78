"""The state of the repository, what to fix first, and what each agent pays."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from scopeatlas.api.analysis import Analysis
from scopeatlas.model.tally import Tally
from scopeatlas.model.wording import count
from scopeatlas.render.pages.findings import read_findings
from scopeatlas.render.pages.parity import standings
from scopeatlas.render.site.costs import launches, longest, matrix
from scopeatlas.render.site.plan import HOME, Page
from scopeatlas.render.text.prose import scanned_markdown
from scopeatlas.vault.hint import vault_hint

MOST_ROWS = 8
MOST_STALE_FILES = 4
FINDING_ID = re.compile(r"\b(F-\d+)\b")


def pages(analysis: Analysis) -> Iterator[Page]:
    atlas = analysis.atlas
    lines, costs = matrix(atlas.rows), launches(atlas)
    heaviest = {line.row.id for line in [*lines[:1], *sorted(lines[1:], key=lambda line: -line.heaviest)][:MOST_ROWS]}
    scan = {
        "launches": costs,
        "longest": longest(launch.segments for launch in costs),
        "agents": analysis.agents,
        "lines": [line for line in lines if line.row.id in heaviest],
        "row_count": len(lines),
        "file_count": len(analysis.files),
        "loaded_count": len(atlas.loaded_by),
        "is_quoted": not analysis.options.no_source,
        "standings": standings(analysis),
        "vault_hint": vault_hint(atlas),
        "review": analysis.review,
        "stalest": _stalest(analysis),
        "caveats": list(_caveats(analysis)),
    }
    yield overview_page(atlas.title, analysis.synthesis.document, scan)


def _caveats(analysis: Analysis) -> Iterator[str]:
    """What makes the counts of claims say less than they seem to."""
    review, history = analysis.review, analysis.atlas.history
    if not history.is_complete:
        lack = "This is a shallow clone" if history.is_shallow else "There is no git history"
        yield f"{lack}, so stale claims may be missed."
    elif review.gaps:
        yield "Not everything could be checked."
    if review.suppressed:
        yield f"{count(len(review.suppressed), 'diagnostic is', 'diagnostics are')} suppressed."


def _stalest(analysis: Analysis) -> list[tuple[str, Tally]]:
    stale = [(path, tally) for path, tally in analysis.review.claims_by_file.items() if tally.stale]
    return sorted(stale, key=lambda pair: -pair[1].stale)[:MOST_STALE_FILES]


def verdict(document: Mapping[str, Any]) -> str:
    """Empty when there was no agent context to judge."""
    return str(document["overall_score"]["level"]) if document["summary"].get("context_found", True) else ""


def overview_page(title: str, document: Mapping[str, Any], scan: Mapping[str, Any] | None = None) -> Page:
    """Without a `scan`, it shows what the document alone says."""
    values = {
        "scan": scan,
        "is_empty": scan is not None and not scan["file_count"],
        "level": verdict(document),
        "reasoning": FINDING_ID.split(document["overall_score"]["reasoning"]),
        "executive_summary": scanned_markdown(document["executive_summary"], lambda target: "", ()),
        "summary": document["summary"],
        "findings": read_findings(document),
        "fine": document["checked_and_fine"],
    }
    return Page(HOME, title, "overview.html", values, nav="Overview")
