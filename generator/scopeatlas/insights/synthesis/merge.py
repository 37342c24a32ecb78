"""Joins the insights that are about one issue."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, zip_longest

from msgspec import json
from msgspec.structs import replace

from scopeatlas.insights.insight import Insight
from scopeatlas.insights.synthesis.citations import cited_files
from scopeatlas.insights.synthesis.reading import UNCLASSIFIED, Filed
from scopeatlas.insights.taxonomy import SOURCES, subcategory_name
from scopeatlas.model.grouping import grouped
from scopeatlas.repo.tree import Tree


class Finding:
    """One or more insights. The one with the highest impact leads, and gives the text and the effort."""

    def __init__(self, members: Iterable[Filed]) -> None:
        self.members = sorted(members, key=lambda member: -member.insight.impact)
        self.lead = self.members[0]
        self.id = ""

    @cached_property
    def sources(self) -> list[str]:
        present = {member.report.source for member in self.members}
        return [source for source in SOURCES if source in present]

    @property
    def is_judgement(self) -> bool:
        return self.lead.report.is_second_reader

    @property
    def is_corroborated(self) -> bool:
        return len(self.sources) > 1

    @cached_property
    def insight(self) -> Insight:
        insights = [member.insight for member in self.members]
        if len(insights) == 1 or self.is_judgement:
            return insights[0]
        # In turns, so that the first few pieces show every source.
        in_turns = chain.from_iterable(zip_longest(*(insight.evidence for insight in insights)))
        return replace(
            self.lead.insight,
            evidence=list({json.encode(item): item for item in in_turns if item}.values()),
            evidence_omitted=sum(insight.evidence_omitted for insight in insights),
            areas=[area for insight in insights for area in insight.areas],
            diagnostic_ids=list(dict.fromkeys(name for insight in insights for name in insight.diagnostic_ids)),
            confidence="high" if self.is_corroborated or any(i.confidence != "low" for i in insights) else "low",
        )


def merged(filed: Sequence[Filed], tree: Tree | None) -> list[Finding]:
    """Insights of one subcategory merge when they share a file or a topic, unless their topics differ."""
    leaders = list(range(len(filed)))
    topics = [item.insight.topic for item in filed]

    def leader(index: int) -> int:
        while leaders[index] != index:
            leaders[index] = leaders[leaders[index]]
            index = leaders[index]
        return index

    first_with: dict[tuple[str, ...], int] = {}
    for index, item in enumerate(filed):
        for key in _keys(item, tree):
            ours, theirs = leader(index), leader(first_with.setdefault(key, index))
            if len({topics[ours], topics[theirs]} - {""}) < 2:
                leaders[ours], topics[theirs] = theirs, topics[theirs] or topics[ours]
    groups = grouped((leader(index), item) for index, item in enumerate(filed))
    return [Finding(members) for members in groups.values()]


def _keys(filed: Filed, tree: Tree | None) -> list[tuple[str, ...]]:
    insight = filed.insight
    if filed.report.is_second_reader:
        return [(insight.topic,)]
    if insight.subcategory.endswith(f"-{UNCLASSIFIED}"):
        return []
    kind = insight.subcategory, subcategory_name(insight.subcategory, filed.report.source)
    by_topic = [(*kind, "topic", insight.topic)] if insight.topic else []
    return [*by_topic, *((*kind, "file", path) for path in sorted(cited_files(insight, tree)))]
