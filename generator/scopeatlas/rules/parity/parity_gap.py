"""An instruction file, rule, skill, hook or server that one agent gets and another does not."""

from collections.abc import Collection, Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import at
from scopeatlas.model.grouping import grouped
from scopeatlas.model.wording import count, shorten
from scopeatlas.rules.loading.standing import titles
from scopeatlas.rules.parity.dormant import dormant_items
from scopeatlas.rules.parity.items import Item, builds_on_another
from scopeatlas.rules.parity.matrix import Cell, Parity, from_the_root_down
from scopeatlas.rules.parity.overflow import overflow
from scopeatlas.rules.rule import Fault, Rule

PARITY = "parity-gap"
# More rules or skills of one folder than this are one `info`.
MOST_APART = 10
CAUSES = {"instructions": "text", "rule": "text", "skill": "skill", "hook": "tool", "server": "tool"}
DORMANT = "Another fault keeps this from the agent that it was written for. Mending that leaves this gap."


def named_agents(atlas: Atlas) -> set[str]:
    """The agents that the user says are in use. For the others, a file of theirs may be a leftover."""
    return {atlas.only_agent} if atlas.only_agent else set(atlas.settings.agents)


def check(atlas: Atlas) -> Iterator[Fault]:
    named = named_agents(atlas)
    if len(atlas.agents) < 2 and not named:
        return
    parity = atlas.derive(Parity)
    unnamed: dict[Item, dict[str, Cell]] = {}
    for agent in atlas.agents:
        gaps = {item: cell for item, cell in parity.gaps(agent) if not _is_reported_elsewhere(cell)}
        if agent in named:
            yield from _for_a_named_agent(atlas, agent, gaps)
        else:
            for item, cell in gaps.items():
                unnamed.setdefault(item, {})[agent] = cell
    # What no agent in use gets is `never-loaded`.
    in_use = {item for column in parity.cells.values() for item, cell in column.items() if cell.state == "gets"}
    yield from _for_other_agents({item: cells for item, cells in unnamed.items() if item in in_use})
    yield from _once_mended(atlas, parity, named)


def _once_mended(atlas: Atlas, parity: Parity, named: Collection[str]) -> Iterator[Fault]:
    """The gaps that a repair would leave, so that they do not look like its doing. Each is `info` until then."""
    readers = dict(dormant_items(atlas, {item.path for item in parity.items}))
    faults: list[Fault] = []
    unnamed: dict[Item, dict[str, Cell]] = {}
    if readers:
        for agent in atlas.agents:
            unread = (item for item in from_the_root_down(readers) if agent not in readers[item])
            for item, cell in parity.column(agent, unread).items():
                if cell.state != "lacks" or _is_reported_elsewhere(cell):
                    continue
                if agent in named:
                    faults.append(_fault(item, {agent: cell}, agent))
                else:
                    unnamed.setdefault(item, {})[agent] = cell
    for fault in (*faults, *_for_other_agents(unnamed)):
        yield fault._replace(severity="info", evidence=[DORMANT, *fault.evidence])


def _for_other_agents(gaps: dict[Item, dict[str, Cell]]) -> Iterator[Fault]:
    groups: dict[tuple[str, str, tuple[str, ...]], list[Item]] = {}
    for item, cells in gaps.items():
        folder = paths.parent(paths.parent(item.path) if item.kind == "skill" else item.path)
        groups.setdefault((item.kind, folder, tuple(cells)), []).append(item)
    for (kind, folder, agents), items in groups.items():
        if kind not in ("rule", "skill") or len(items) <= MOST_APART:
            yield from (_fault(item, gaps[item], "")._replace(severity="info") for item in items)
        else:
            message = f"{_do_not_get(agents)} {count(len(items), kind)} in `{folder}`."
            suggestion = f"`scopeatlas check --agent {agents[0]}` gives the remedy for each."
            yield Fault(message, [at(item.path) for item in items], "", suggestion, (), "info", CAUSES[kind], agents)


def _do_not_get(agents: Collection[str]) -> str:
    return f"{titles(agents)} {'does' if len(agents) == 1 else 'do'} not get"


def _is_reported_elsewhere(cell: Cell) -> bool:
    """`shadowed-file` lets `AGENTS.md` take the place of another agent's file, so that case is left to this rule."""
    skip = cell.skip
    return skip is not None and not (skip.cause == "shadowed" and paths.basename(skip.by or "") == "AGENTS.md")


def _for_a_named_agent(atlas: Atlas, agent: str, gaps: dict[Item, Cell]) -> Iterator[Fault]:
    remedies = {item: cell.remedy for item, cell in gaps.items() if cell.remedy}
    # An edit that pushes other text past the agent's limit is no repair.
    too_much = overflow(atlas, agent, (item for item, remedy in remedies.items() if remedy.loads and remedy.edits))
    for item, remedy in remedies.items():
        fault = _fault(item, {agent: gaps[item]}, agent)
        if item.kind == "instructions" and builds_on_another(atlas.documents[item.path]):
            yield fault._replace(severity="info")
        elif too_much and remedy.loads:
            yield fault._replace(suggestion=f"{fault.suggestion} {too_much}")
        else:
            yield fault._replace(edits=remedy.edits)


def _fault(item: Item, cells: dict[str, Cell], subject: str) -> Fault:
    """`subject` is the agent where the fault is that of one."""
    message = f"{_do_not_get(cells)} {_named(item)}."
    pointers = sorted({cell.pointer for cell in cells.values() if cell.pointer})
    evidence = [f"`{pointer}` names it, but that leaves the reading to the model." for pointer in pointers[:1]]
    by_advice = grouped((cell.remedy.advice if cell.remedy else "", agent) for agent, cell in cells.items())
    if len(by_advice) == 1:
        [suggestion] = by_advice
    else:
        suggestion = " ".join(
            f"For {titles(agents)}, {advice[:1].lower()}{advice[1:]}" for advice, agents in by_advice.items()
        )
    cause = CAUSES[item.kind]
    if cause == "tool":
        subject = f"{subject} {item.kind} {shorten(item.runs or item.label)}".strip()
    return Fault(message, [at(item.path, item.line)], subject, suggestion, evidence, cause=cause, agents=list(cells))


def _named(item: Item) -> str:
    if item.kind == "instructions":
        return "these instructions" + ("" if item.folder == paths.ROOT else f" for `{item.folder}`")
    if item.kind == "hook":
        return f"this `{shorten(item.label)}` hook"
    return "this rule" if item.kind == "rule" else f"the {item.kind} `{shorten(item.label)}`"


def unseen_at(atlas: Atlas, target: str) -> set[str]:
    """The files that are for this path, and that some agent in use lacks."""
    parity = atlas.derive(Parity)
    lacking = {item for agent in atlas.agents for item, _ in parity.gaps(agent)}
    return {item.path for item in lacking if _is_for(item, target)}


def _is_for(item: Item, target: str) -> bool:
    globs = item.delivery.globs
    return paths.is_within(target, item.folder) and (not globs or globs.cover_their_folder or globs.matches(target))


RULE = Rule("warning", check)
