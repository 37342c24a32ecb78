"""The Parity page: the agents in use by all that some agent gets, and the remedies for what each lacks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopeatlas.agents.registry import AGENTS
from scopeatlas.api.analysis import Analysis
from scopeatlas.insights.analyzers.reach import Reach, Reaches
from scopeatlas.model.grouping import grouped
from scopeatlas.render.site.plan import Page
from scopeatlas.rules.parity.items import Item
from scopeatlas.rules.parity.matrix import Cell, Parity
from scopeatlas.rules.parity.overflow import overflow
from scopeatlas.rules.parity.parity_gap import DORMANT
from scopeatlas.rules.parity.remedies import Remedy

PARITY = "parity.html"
KIND_TITLES = {
    "instructions": "Instruction files",
    "rule": "Rules",
    "skill": "Skills",
    "hook": "Hooks",
    "server": "Servers",
}


class Standing(NamedTuple):
    """One agent's column, summed up. `had` and `due` count items by kind; what it cannot take is not due."""

    agent: str
    basis: str
    had: Counter[str]
    due: Counter[str]
    remedies: Sequence[tuple[Remedy, Sequence[Item]]]
    overflow: str

    @property
    def lacking(self) -> int:
        return self.due.total() - self.had.total()


def standings(analysis: Analysis) -> list[Standing]:
    """None where there is nothing to compare."""
    parity = analysis.atlas.derive(Parity)
    found = [_standing(analysis, parity, agent) for agent in analysis.agents] if parity.items else []
    return found if len(found) > 1 or any(standing.lacking for standing in found) else []


def _standing(analysis: Analysis, parity: Parity, agent: str) -> Standing:
    due = {item: cell for item, cell in parity.cells[agent].items() if cell.state not in ("unsupported", "excluded")}
    served = grouped((cell.remedy, item) for item, cell in due.items() if cell.remedy)
    return Standing(
        agent,
        AGENTS[agent].basis,
        Counter(item.kind for item, cell in due.items() if cell.state != "lacks"),
        Counter(item.kind for item in due),
        sorted(served.items(), key=lambda pair: (not pair[0].edits, -len(pair[1]))),
        overflow(analysis.atlas, agent, (item for remedy, items in served.items() if remedy.loads for item in items)),
    )


def pages(analysis: Analysis) -> Iterator[Page]:
    if not (found := standings(analysis)):
        return
    parity = analysis.atlas.derive(Parity)
    rows: dict[str, list[tuple[Item, list[Cell]]]] = {kind: [] for kind in KIND_TITLES}
    for item in parity.items:
        rows[item.kind].append((item, [parity.cells[agent][item] for agent in analysis.agents]))
    values = {
        "standings": found,
        "kinds": {kind: title for kind, title in KIND_TITLES.items() if rows[kind]},
        "rows": {kind: sorted(own, key=lambda row: not _has_gap(row[1])) for kind, own in rows.items()},
        "total": len(parity.items),
        "uneven": sum(_has_gap(cells) for own in rows.values() for _, cells in own),
        "dormant": sum(DORMANT in item.evidence for item in analysis.review.diagnostics),
        "reach": _reach(analysis),
        "launch_bound": [agent for agent in analysis.agents if AGENTS[agent].launches_at_target],
        "quote": not analysis.options.no_source,
    }
    yield Page(PARITY, "Parity", PARITY, values, nav="Parity", group="What agents get")


def _has_gap(cells: Sequence[Cell]) -> bool:
    return any(cell.state == "lacks" for cell in cells)


def _reach(analysis: Analysis) -> dict[str, Counter[Reach]]:
    """Lines of source by the narrowest instructions there. Empty where there is no code to measure."""
    if analysis.options.no_code:
        return {}
    lines = {agent: analysis.atlas.derive(Reaches).lines(agent) for agent in analysis.agents}
    return {agent: own for agent, own in lines.items() if own.total()}
