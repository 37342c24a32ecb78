"""One thing that an analyzer noticed. In all of its text, backticks mark code."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from scopeatlas.insights.taxonomy import LEVELS, band, is_novel

Confidence = Literal["high", "medium", "low"]
ActionType = Literal[
    "add_rule",
    "create_context",
    "configure_tools",
    "update_code",
    "refactor",
    "create_plugin",
    "update_plugin",
    "remove_plugin",
]
MOST_EVIDENCE = 20


class Evidence(Struct, frozen=True, omit_defaults=True):
    """`location` is `path`, `path:line`, a commit hash or `PR #n`. `source` is filled in from the report.

    `extra` holds the keys of another tool's evidence that we do not know.
    """

    location: str
    detail: str
    snippet: str = ""
    source: str = ""
    extra: dict[str, Any] = {}

    def written(self) -> dict[str, Any]:
        known: dict[str, Any] = to_builtins(replace(self, extra={}))
        return known | self.extra


class Cause(Struct, frozen=True):
    origin: str
    prevention: str


class Remedy(Struct, frozen=True, omit_defaults=True):
    """What an analyzer would do about an insight. Synthesis makes the finding's action from it."""

    title: str
    description: str
    type: ActionType
    example_fix: str = ""


class Insight(Struct, frozen=True, kw_only=True):
    """`title` is a clause that can stand in a sentence. `impact` and `effort` run from 1 to 10.

    An impact of 3 or less is advice, 4 to 6 a defect, and 7 or more changes the verdict. `topic` names the issue:
    insights with different topics are never merged. `areas` are repository paths.
    """

    subcategory: str
    topic: str
    title: str
    description: str
    evidence: Sequence[Evidence]
    areas: Sequence[str]
    impact: float
    impact_reason: str
    effort: float
    cause: Cause
    remedy: Remedy
    effort_reason: str = ""
    confidence: Confidence = "high"
    exclusive: bool = True
    diagnostic_ids: Sequence[str] = ()
    evidence_omitted: int = 0

    @property
    def category(self) -> str:
        return self.subcategory[:3]

    @property
    def level(self) -> str:
        return band(self.impact, LEVELS)

    @property
    def priority(self) -> float:
        return round(self.impact * (21 - self.effort) / 20, 2)

    @property
    def rank(self) -> tuple[float, float, str, str]:
        return -self.priority, -self.impact, self.subcategory, self.title

    def shared_fields(self) -> dict[str, Any]:
        """The JSON that an insight and a finding have in common."""
        return {
            "category": self.category,
            "subcategory": self.subcategory,
            "novel_subcategory": is_novel(self.subcategory),
            "title": self.title,
            "description": self.description,
            "impact": {"score": self.impact, "level": self.level, "reasoning": self.impact_reason},
            "effort": {"score": self.effort, "reasoning": self.effort_reason or self.remedy.title},
            "priority_score": self.priority,
            "confidence": self.confidence,
            "cause": to_builtins(self.cause),
            "evidence": [item.written() for item in self.evidence],
            "evidence_omitted": self.evidence_omitted,
            "affected_areas": list(dict.fromkeys(self.areas)),
            "diagnostic_ids": list(self.diagnostic_ids),
        }
