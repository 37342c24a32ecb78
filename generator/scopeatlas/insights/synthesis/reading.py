"""Reads insight reports leniently: other tools' insights have no published shape."""

import re
from collections.abc import Iterator
from typing import Any, Literal, cast, get_args

from msgspec import Struct

from scopeatlas.insights.insight import ActionType, Cause, Confidence, Evidence, Insight, Remedy
from scopeatlas.insights.json_files import as_number, text
from scopeatlas.insights.synthesis.actions import usual_cause, usual_remedy
from scopeatlas.insights.synthesis.inputs import Report
from scopeatlas.insights.taxonomy import CATEGORIES, LEVELS, band
from scopeatlas.model.data import items, mapping, strings

# Why a second reader's insight is dropped: its quotation never stood in the file, no longer does, or cannot be checked.
Fate = Literal["invented", "expired", "unverified"]

SUBCATEGORY = re.compile(rf"(?:{'|'.join(CATEGORIES)})-\w+", re.A)
UNCLASSIFIED = "other"
SCORE_OF_WORD = {"critical": 9, "high": 7, "medium": 5, "low": 2}
USUAL_EFFORT = 5
KNOWN_KEYS = frozenset(
    """id topic category subcategory title description evidence impact impact_score severity effort effort_score
    affected_areas data_source_exclusive remedy action second_reader""".split()
)
LOCATION_KEYS = ("location", "path", "file")
DETAIL_KEYS = ("detail", "details", "description")
EVIDENCE_KEYS = frozenset((*LOCATION_KEYS, *DETAIL_KEYS, "snippet", "source"))
DECIMAL = re.compile(r"\d{1,9}(?:\.\d+)?", re.A)


class Dropped(Struct, frozen=True, omit_defaults=True):
    id: str
    source: str
    title: str
    reason: str
    fate: Fate | None = None


class Filed(Struct, frozen=True):
    """An insight with where it came from. `extra` holds the keys that we do not know, which its finding keeps."""

    id: str
    report: Report
    insight: Insight
    extra: dict[str, Any]
    unverified: tuple[str, ...] = ()

    def dropped(self, reason: str, fate: Fate | None = None) -> Dropped:
        return Dropped(self.id, self.report.source, self.insight.title, reason, fate)


def insights_in(report: Report) -> Iterator[Filed | Dropped]:
    for number, written in enumerate(report.content["insights"], 1):
        given = mapping(written)
        name = text(given, "id") or f"{report.file}#{number}"
        title, subcategory = " ".join(text(given, "title", "description").split()), _subcategory(given)
        if title and subcategory:
            extra = {key: value for key, value in given.items() if key not in KNOWN_KEYS}
            yield Filed(name, report, _insight(given, title, subcategory, report), extra)
        else:
            fault = f"it has none of the categories {', '.join(CATEGORIES)}" if title else "it has no title"
            yield Dropped(name, report.source, title, fault if written == given else "it is not an object")


def _subcategory(given: dict[str, Any]) -> str:
    head, _, tail = text(given, "subcategory").partition("-")
    if code := SUBCATEGORY.match(f"{head.upper()}-{tail}"):
        return code[0]
    category = text(given, "category").upper()
    return next((f"{code}-{UNCLASSIFIED}" for code, name in CATEGORIES.items() if category in (code, name.upper())), "")


def _insight(given: dict[str, Any], title: str, subcategory: str, report: Report) -> Insight:
    areas = strings([text(mapping(area), *LOCATION_KEYS) or area for area in items(given.get("affected_areas"))])
    evidence = list(filter(None, (_evidence(item, report.source) for item in items(given.get("evidence")))))
    confidence = text(given, "confidence").lower()
    unstated = [Evidence(next(iter(areas), ""), f"Stated without evidence in `{report.file}`.", source=report.source)]
    usual = usual_remedy(subcategory, report.source, title, areas)
    return Insight(
        subcategory=subcategory,
        topic=text(given, "topic") if "remedy" in given else "",
        title=title,
        description=text(given, "description") or title,
        evidence=evidence or unstated,
        evidence_omitted=max(0, int(as_number(given.get("evidence_omitted")) or 0)),
        areas=areas,
        impact=_impact(given),
        impact_reason=text(mapping(given.get("impact")), "reasoning", "rationale") or "As its report rates it.",
        effort=_score(given, "effort") or USUAL_EFFORT,
        effort_reason=text(mapping(given.get("effort")), "reasoning", "rationale") or "Its report gives no reason.",
        confidence=cast(Confidence, confidence) if confidence in get_args(Confidence) else "medium",
        cause=_cause(given.get("cause"), usual_cause(subcategory)),
        remedy=_remedy(given.get("remedy") or given.get("action"), usual),
        diagnostic_ids=strings(given.get("diagnostic_ids")),
    )


def _fields(value: Any, main: str) -> dict[str, Any]:
    """A string in place of an object is its main field."""
    return {main: value} if isinstance(value, str) else mapping(value)


def _evidence(item: Any, source: str) -> Evidence | None:
    given = _fields(item, "detail")
    location, detail, snippet = text(given, *LOCATION_KEYS), text(given, *DETAIL_KEYS), text(given, "snippet")
    extra = {key: value for key, value in given.items() if key not in EVIDENCE_KEYS}
    return Evidence(location, detail, snippet, source, extra) if location or detail or snippet else None


def _cause(written: Any, usual: Cause) -> Cause:
    given = _fields(written, "origin")
    return Cause(text(given, "origin") or usual.origin, text(given, "prevention") or usual.prevention)


def _remedy(written: Any, usual: Remedy) -> Remedy:
    given = _fields(written, "title")
    if not (title := text(given, "title")):
        return usual
    kind = cast(ActionType, given["type"]) if text(given, "type") in get_args(ActionType) else usual.type
    return Remedy(title, text(given, "description") or usual.description, kind, text(given, "example_fix"))


def _score(given: dict[str, Any], name: str) -> float | None:
    candidates = (mapping(given.get(name)).get("score"), given.get(name), given.get(f"{name}_score"))
    numbers = (float(value) if isinstance(value, str) and DECIMAL.fullmatch(value) else value for value in candidates)
    score = next((number for number in map(as_number, numbers) if number is not None), None)
    return None if score is None else min(max(score, 1), 10)


def _impact(given: dict[str, Any]) -> float:
    """Another tool's scale may not be ours, so its severity word wins over its number."""
    impact = mapping(given.get("impact"))
    words = (text(given, "severity"), text(impact, "level"), text(impact, "severity"), text(given, "impact"))
    word = next((word.lower() for word in words if word.lower() in LEVELS), None)
    score = _score(given, "impact")
    if score is not None and word in (None, band(score, LEVELS)):
        return score
    return SCORE_OF_WORD[word or "medium"]
