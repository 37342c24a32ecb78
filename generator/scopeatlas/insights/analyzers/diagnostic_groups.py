"""Turns the diagnostics that share a cause into one insight, weighed by how surely an agent meets them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum

from msgspec.structs import replace

from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.analyzers.placeholders import placeholder_values, starting_place
from scopeatlas.insights.analyzers.playbook import Play, filled, play_for, worded_cause
from scopeatlas.insights.analyzers.work_areas import governed_folder, loaded_at_root
from scopeatlas.insights.insight import MOST_EVIDENCE, Cause, Evidence, Insight, Remedy
from scopeatlas.insights.taxonomy import LEVELS
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import Diagnostic
from scopeatlas.model.wording import count, shorten
from scopeatlas.rules.loading.standing import is_sample
from scopeatlas.rules.registry import RULES

# Each of these numbers of cases adds a point to the impact, and each of the next a point to the effort.
WIDESPREAD = (3, 8)
LABORIOUS = (10, 30, 100)
# The impact of infos that add up: above any one slip, and short of changing the verdict.
ADDED_UP = 6.5
FAILED_GUARD = 8.5
# A fault of at least this impact misleads an agent; a lesser one only slows it.
MISLEADS = 6
# Enough to rank above an insight of the same impact and less effort, and too little to reach the next level.
STEP_AHEAD = 0.4


class Distance(IntEnum):
    """How far a file is from an agent's context. Each step takes a point off the impact."""

    LOADED = 0
    ON_DEMAND = 1
    SHIPPED = 2
    LINKED = 3


CEILINGS = {Distance.LOADED: 8, Distance.ON_DEMAND: 7, Distance.SHIPPED: 6, Distance.LINKED: 6}
DISTANCE_WORDS = {
    Distance.LOADED: "in the instructions or settings that every session starts from",
    Distance.ON_DEMAND: "in files that agents read for some folders or tasks",
    Distance.SHIPPED: "in files that are shipped to other repositories and not loaded here",
    Distance.LINKED: "in documents that an agent reaches only by following links",
}


def diagnostic_insights(atlas: Atlas, diagnostics: Iterable[Diagnostic], *, quote: bool) -> Iterator[Insight]:
    """Without `quote`, messages are left out, since they repeat the text of the files."""
    groups: dict[tuple[str, str, str], list[Diagnostic]] = defaultdict(list)
    for diagnostic in diagnostics:
        cause = worded_cause(diagnostic.code, diagnostic.cause)
        level = "info" if diagnostic.severity == "info" else ""
        groups[diagnostic.code, cause, level].append(diagnostic)
    always_read, others, worst_elsewhere = [], [], 0.0
    for key, group in groups.items():
        group.sort(key=lambda item: (_distance(atlas, item.path), item.sources))
        first, insight = group[0], _insight(atlas, "/".join(filter(None, key)), group, quote)
        is_fault = first.severity != "info" and insight.impact < FAILED_GUARD
        is_always_read = first.path in atlas.derive(loaded_at_root)
        if is_fault and is_always_read and play_for(first.code, first.cause).impact >= MISLEADS:
            always_read.append(insight)
            continue
        others.append(insight)
        if is_fault and not is_always_read:
            worst_elsewhere = max(worst_elsewhere, insight.impact)
    yield from (_ahead_of(insight, worst_elsewhere) for insight in always_read)
    yield from others


def _ahead_of(insight: Insight, worst_elsewhere: float) -> Insight:
    """A fault in text that every session reads comes before any number of faults elsewhere."""
    if insight.impact > worst_elsewhere:
        return insight
    reason = f"{insight.impact_reason} That puts it before faults elsewhere."
    return replace(insight, impact=worst_elsewhere + STEP_AHEAD, impact_reason=reason)


def _distance(atlas: Atlas, path: str) -> Distance:
    file = atlas.files.get(path)
    if file is None:
        return Distance.ON_DEMAND if path in atlas.discovery.dangling else Distance.LINKED
    if file.standing != "project":
        return Distance.SHIPPED if file.standing == "shipped" else Distance.LINKED
    is_at_top = file.kind in ("entry", "config", "misplaced") and governed_folder(path) == paths.ROOT
    return Distance.LOADED if is_at_top or path in atlas.derive(loaded_at_root) else Distance.ON_DEMAND


def _insight(atlas: Atlas, topic: str, group: Sequence[Diagnostic], quote: bool) -> Insight:
    first = group[0]
    play, is_advice = play_for(first.code, first.cause), first.severity == "info"
    files = _worst_first(atlas, group)
    values = placeholder_values(atlas, group, files)

    def worded(template: str) -> str:
        return filled(template, len(group), **values)

    action = filled(play.action, len(group), **values | {"where": starting_place(group, files)}).replace(" ,", ",")
    impact, reason = _impact(atlas, group, play)
    example = next((f"{item.sources[0]}: {item.suggestion}" for item in group if item.suggestion and quote), "")
    title = worded(play.hint if is_advice and play.hint else play.title)
    return Insight(
        subcategory=play.subcategory,
        topic=topic,
        title=title[0].upper() + title[1:],
        description=worded(play.harm),
        evidence=[_evidence(atlas, diagnostic, quote) for diagnostic in group[:MOST_EVIDENCE]],
        evidence_omitted=len(group[MOST_EVIDENCE:]),
        areas=[*files, *(place.path for diagnostic in group for place in diagnostic.sources[1:])],
        impact=impact,
        impact_reason=reason,
        effort=play.effort + sum(len(group) > size for size in LABORIOUS),
        effort_reason=f"{count(len(group), 'place')} to change, in {count(len(files), 'file')}.",
        confidence="medium" if is_advice else "high",
        cause=Cause(worded(play.origin), worded(play.prevention)),
        remedy=Remedy(action, worded(play.steps), play.type, example),
        diagnostic_ids=[diagnostic.id for diagnostic in group],
    )


def _worst_first(atlas: Atlas, group: Sequence[Diagnostic]) -> list[str]:
    cases = Counter(diagnostic.path for diagnostic in group)
    return sorted(cases, key=lambda path: (_distance(atlas, path), -cases[path]))


def _impact(atlas: Atlas, group: Sequence[Diagnostic], play: Play) -> tuple[float, str]:
    """Infos change the verdict only from `high_from` on, and only a secret is critical."""
    nearest = _distance(atlas, group[0].path)
    number = sum(_distance(atlas, diagnostic.path) == nearest for diagnostic in group)
    place = f"{count(number, 'case')} {DISTANCE_WORDS[nearest]}"
    spread = sum(number >= size for size in WIDESPREAD)
    if group[0].severity == "info":
        in_use = [
            item for item in group if _distance(atlas, item.path) <= Distance.ON_DEMAND and not is_sample(item.path)
        ]
        files_by_agent = Counter(agent for item in in_use for agent in item.agents for _ in item.sources)
        if play.high_from and max(files_by_agent.values(), default=0) >= play.high_from:
            return LEVELS["high"], f"One agent works without {max(files_by_agent.values()):,} of these files."
        if play.add_up and len(in_use) >= WIDESPREAD[0]:
            return ADDED_UP, f"Each may be harmless, but together they are a gap: {place}."
        usual = min(play.impact, LEVELS["medium"] - 1)
        return max(1, min(usual, usual - nearest + min(spread, 1))), f"Advice, not a certain fault: {place}."
    if play.impact >= LEVELS["critical"]:
        return play.impact, f"Exposed to everyone who can read the repository: {place}."
    if play.guards and nearest <= Distance.ON_DEMAND:
        return FAILED_GUARD, f"People rely on a guard that does not act, and nothing tells them: {place}."
    return max(LEVELS["medium"], min(play.impact - nearest + spread, CEILINGS[nearest])), f"{place}."


def _evidence(atlas: Atlas, diagnostic: Diagnostic, quote: bool) -> Evidence:
    place = diagnostic.sources[0]
    if not quote:
        return Evidence(str(place), RULES[diagnostic.code].title)
    is_quotable = place.path in atlas.files and RULES[diagnostic.code].family != "safety"
    lines = atlas.documents[place.path].lines[place.start_line - 1 : place.start_line] if is_quotable else []
    return Evidence(str(place), diagnostic.message, shorten("".join(lines).strip(), 200))
