"""`report.html`: one document that runs no script, loads nothing, and holds its own data."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import json

from scopeatlas.render.frame import Frame
from scopeatlas.render.plan import Plan, SiteOptions

START, END = "/*FINDINGS_JSON*/", "/*END_FINDINGS_JSON*/"
MARKER_TAIL = "FINDINGS_JSON*/"


def with_data(html: str, document: Mapping[str, Any]) -> str:
    """Each marker occurs once in the result, even where the page or the data quotes it."""
    data = json.encode(document).decode().replace("<", "\\u003c").replace(MARKER_TAIL, "FINDINGS_JSON*\\/")
    page, closing, rest = html.replace(MARKER_TAIL, "FINDINGS_JSON&#42;/").rpartition("</body>")
    return f'{page}<script type="text/plain" id="findings-json">{START}{data}{END}</script>{closing}{rest}'


def findings_report(document: Mapping[str, Any], theme: Path | None = None) -> str:
    """The report of a `findings.json` alone, with no scan behind it."""
    plan = Plan(str(document["metadata"].get("repository") or "Findings"), [], single=True)
    return with_data(Frame(SiteOptions(theme)).single_file(plan), document)
