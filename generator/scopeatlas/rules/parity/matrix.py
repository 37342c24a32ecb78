"""The agents in use by all that some agent gets: who has it, who lacks it, and the remedy."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from scopeatlas.agents.registry import AGENTS
from scopeatlas.agents.source import Source
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.chain import Chain, Skipped
from scopeatlas.model.diagnostic import Location
from scopeatlas.rules.loading.pointers import pointer_to
from scopeatlas.rules.parity.deliveries import Deliveries
from scopeatlas.rules.parity.items import Item, file_items
from scopeatlas.rules.parity.remedies import Remedy, text_remedies
from scopeatlas.rules.parity.skill_remedies import skill_remedies
from scopeatlas.rules.parity.tools import Tools

# `copy`: it gets the same from another file. `told`: a loaded file sends it there, and it has no better way.
# `excluded`: the settings keep it out on purpose. `unsupported`: no place is known where the agent takes the like.
State = Literal["gets", "copy", "told", "lacks", "excluded", "unsupported"]
# The share of a file's text that, when it comes from other files, makes them a copy.
SAME_TEXT = 0.9
# For these a loader says why it passes a file over, and other rules report that.
EXPLAINED = ("shadowed", "unreadable", "over-budget", "inert-import", "excluded")


class Cell(NamedTuple):
    """`through` is the copy. `pointer` is a loaded line that names the file, and `skip` the loader's refusal."""

    state: State
    through: str = ""
    pointer: Location | None = None
    skip: Skipped | None = None
    remedy: Remedy | None = None


class Parity:
    """Get it with `atlas.derive(Parity)`. `cells` are by agent, and then by item in the order of `items`."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._deliveries: dict[str, Deliveries] = {}
        self._skips = {
            (item.real_path, agent): item
            for item, agents in atlas.skipped.items()
            for agent in agents
            if item.cause in EXPLAINED
        }
        self._tools = Tools(atlas)
        self.items = [*from_the_root_down(file_items(atlas, self.deliveries)), *self._tools.items]
        self.cells = {agent: self.column(agent, self.items) for agent in atlas.agents}

    def deliveries(self, agent: str) -> Deliveries:
        if agent not in self._deliveries:
            self._deliveries[agent] = Deliveries(self._atlas, AGENTS[agent])
        return self._deliveries[agent]

    def gaps(self, agent: str) -> Iterator[tuple[Item, Cell]]:
        return ((item, cell) for item, cell in self.cells[agent].items() if cell.state == "lacks")

    def column(self, name: str, items: Iterable[Item]) -> dict[Item, Cell]:
        agent, deliveries = AGENTS[name], self.deliveries(name)
        cells = {item: self._cell(item, name) for item in items}
        lacking = {item: cell.skip for item, cell in cells.items() if cell.state == "lacks"}
        remedies = {
            **text_remedies(self._atlas, agent, deliveries, lacking),
            **skill_remedies(self._atlas, agent, lacking),
            **self._tools.remedies(agent, lacking),
        }
        for item, remedy in remedies.items():
            is_told = remedy.is_pointer and cells[item].pointer
            cells[item] = cells[item]._replace(state="told") if is_told else cells[item]._replace(remedy=remedy)
        return cells

    def _cell(self, item: Item, agent: str) -> Cell:
        if item.kind in ("hook", "server"):
            if source := self._tools.source(item, agent):
                return Cell("gets") if source == item.path else Cell("copy", source)
            return Cell("lacks" if self._tools.home(item, AGENTS[agent]) else "unsupported")
        deliveries, skip = self.deliveries(agent), self._skips.get((item.path, agent))
        delivery = deliveries.files.get(item.path)
        if delivery and (delivery.way != "manual" or item.kind == "skill"):
            return Cell("gets")
        if skip and skip.cause == "excluded":
            return Cell("excluded", skip=skip)
        if copy := deliveries.skills.get(item.label) if item.kind == "skill" else self._copy(item, deliveries):
            return Cell("copy", copy)
        if item.kind == "skill":
            return Cell("lacks", skip=skip) if AGENTS[agent].skill_folders else Cell("unsupported")
        return Cell("lacks", pointer=self._pointer(item, agent), skip=skip)

    def _copy(self, item: Item, deliveries: Deliveries) -> str | None:
        held = Counter[str | None]()
        for block in self._atlas.documents[item.path].blocks:
            held[deliveries.holder_of(block.text, item.folder, or_skill=item.kind == "rule")] += len(block.text)
        is_copied = held and held[None] <= (1 - SAME_TEXT) * held.total()
        return held.most_common(1)[0][0] if is_copied else None

    def _pointer(self, item: Item, agent: str) -> Location | None:
        source = self._atlas.source
        folder = item.folder if source.tree.is_folder(item.folder) else paths.ROOT
        return pointer_to(source, source.once(_chain_for_all_of, agent, folder), item.path)


def from_the_root_down(items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda item: (paths.lineage(item.folder), item.path))


def _chain_for_all_of(source: Source, agent: str, folder: str) -> Chain:
    return AGENTS[agent].chain(source, folder, matched=())
