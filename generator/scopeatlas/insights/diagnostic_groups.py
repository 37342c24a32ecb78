"""Turns the diagnostics that share a cause into one insight, weighed by how surely an agent meets them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum

from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.insight import MOST_EVIDENCE, Cause, Evidence, Insight, Remedy
from scopeatlas.insights.playbook import Play, filled, play_for, told_apart
from scopeatlas.insights.taxonomy import LEVELS
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import Diagnostic
from scopeatlas.model.wording import count, listing, shorten
from scopeatlas.rules.registry import RULES

WIDESPREAD = 5
LONGEST_NAMED_PATH = 70


class Reach(IntEnum):
    """How far a file is from an agent's context. Each step takes a point off the impact."""

    LOADED = 0
    ON_DEMAND = 1
    SHIPPED = 2
    LINKED = 3


REACH_WORDS = {
    Reach.LOADED: "in the instructions or settings that agents start from",
    Reach.ON_DEMAND: "in skills, commands or rules that agents read on demand",
    Reach.SHIPPED: "in files that are shipped to other repositories and not loaded here",
    Reach.LINKED: "in documents that an agent reaches only by following links",
}


def diagnostic_insights(atlas: Atlas, diagnostics: Iterable[Diagnostic], *, quote: bool) -> Iterator[Insight]:
    """Without `quote`, messages are left out, since they repeat the text of the files."""
    groups: dict[tuple[str, str, str], list[Diagnostic]] = defaultdict(list)
    for diagnostic in diagnostics:
        cause = told_apart(diagnostic.code, diagnostic.cause)
        groups[diagnostic.code, cause, "info" * (diagnostic.severity == "info")].append(diagnostic)
    for key, group in groups.items():
        nearest_first = sorted(group, key=lambda item: (reach(atlas, item.path), item.sources))
        yield _insight(atlas, "/".join(filter(None, key)), nearest_first, quote)


def reach(atlas: Atlas, path: str) -> Reach:
    file = atlas.files.get(path)
    if file is None:
        return Reach.LOADED if path in atlas.discovery.dangling else Reach.LINKED
    if file.standing != "project":
        return Reach.SHIPPED if file.standing == "shipped" else Reach.LINKED
    is_loaded = path in atlas.loaded_by or file.kind in ("entry", "config", "misplaced")
    return Reach.LOADED if is_loaded else Reach.ON_DEMAND


def _insight(atlas: Atlas, topic: str, group: Sequence[Diagnostic], quote: bool) -> Insight:
    first = group[0]
    play, is_advice = play_for(first.code, first.cause), first.severity == "info"
    files = list(dict.fromkeys(diagnostic.path for diagnostic in group))
    named = {agent for diagnostic in group for agent in diagnostic.agents}
    values = {
        "where": _where(atlas, files),
        "agents": listing([agent.title for agent in AGENTS.values() if agent.id in named], 3) or "agents",
    }

    def worded(template: str) -> str:
        return filled(template, len(group), **values)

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
        areas=files,
        impact=impact,
        impact_reason=reason,
        effort=play.effort + sum(len(group) > size for size in (5, 20, 100)),
        effort_reason=f"{count(len(group), 'place')} to change, in {count(len(files), 'file')}.",
        confidence="medium" if is_advice else "high",
        cause=Cause(worded(play.origin), worded(play.prevention)),
        remedy=Remedy(worded(play.action), worded(play.steps), play.type, example),
        diagnostic_ids=[diagnostic.id for diagnostic in group],
    )


def _impact(atlas: Atlas, group: Sequence[Diagnostic], play: Play) -> tuple[int, str]:
    """An error or warning always outranks an info, and only a secret is critical."""
    nearest = reach(atlas, group[0].path)
    number = sum(reach(atlas, diagnostic.path) == nearest for diagnostic in group)
    place = f"{count(number, 'case')} {REACH_WORDS[nearest]}"
    if group[0].severity == "info":
        return max(1, min(play.impact, LEVELS["medium"] - 1) - nearest), f"Advice, not a certain fault: {place}."
    if play.impact >= LEVELS["critical"]:
        return play.impact, f"Exposed to everyone who can read the repository: {place}."
    score = play.impact - nearest + (number >= WIDESPREAD)
    ceiling = LEVELS["critical" if nearest <= Reach.ON_DEMAND else "high"] - 1
    return max(LEVELS["medium"], min(score, ceiling)), f"{place}."


def _where(atlas: Atlas, files: Sequence[str]) -> str:
    if len(files) == 1 and len(files[0]) <= LONGEST_NAMED_PATH:
        return f"in `{files[0]}`"
    known = [atlas.files.get(path) for path in files]
    skills = {file.skill if file else None for file in known}
    adjective = "shipped " * all(file and file.standing == "shipped" for file in known)
    if None not in skills:
        name = paths.basename(str(next(iter(skills))))
        return f"in the {adjective}`{name}` skill" if len(skills) == 1 else f"in {len(skills):,} {adjective}skills"
    if all(file and file.standing == "linked" for file in known):
        return f"in {count(len(files), 'linked document')}"
    return f"in {count(len(files), f'{adjective}file')}"


def _evidence(atlas: Atlas, diagnostic: Diagnostic, quote: bool) -> Evidence:
    place = diagnostic.sources[0]
    if not quote:
        return Evidence(str(place), RULES[diagnostic.code].title)
    # A vault's notes have private parts, which only the published form leaves out.
    is_quotable = place.path in atlas.files and RULES[diagnostic.code].family not in ("vault", "safety")
    lines = atlas.documents[place.path].lines[place.start_line - 1 : place.start_line] if is_quotable else []
    return Evidence(str(place), diagnostic.message, shorten("".join(lines).strip(), 200))
