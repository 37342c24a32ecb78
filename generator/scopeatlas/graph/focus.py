"""An atlas of one path, which reads only what that path's chains need."""

from collections.abc import Sequence
from functools import cached_property

from scopeatlas.agents.registry import AGENTS, CONVENTION
from scopeatlas.graph import places
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.links import LinkGraph
from scopeatlas.model import paths
from scopeatlas.model.chain import Chain, Row
from scopeatlas.model.context import ContextFile
from scopeatlas.model.settings import Settings
from scopeatlas.repo.history import History
from scopeatlas.repo.tree import Tree


class Focus(Atlas):
    """Its one row holds the chain of the agent that was asked about, and its files are those of that chain.

    It has no history and no vaults, which would take too long to read.
    """

    is_focused = True

    def __init__(self, tree: Tree, settings: Settings, target: str, agent: str | None, launch: str | None) -> None:
        super().__init__(tree, settings, kept=target)
        self.history = History(None)
        self._target = target
        self._launch = launch
        self._asked = agent

    @cached_property
    def _agent_files(self) -> list[places.Match]:
        """One of each sort, by name alone: from what git tracks, and what lies on the way to the target."""
        tree = self.tree
        folders = paths.lineage(self._target if tree.is_folder(self._target) else paths.parent(self._target))
        nearby = [paths.join(folder, name) for folder in folders for name in tree.entries(folder)]
        hidden = [file for path in nearby if places.leads_to_context(path) for file in tree.walk(path, 3)]
        found: list[places.Match] = []
        for name in places.candidates(tree, [*nearby, *hidden, *tree.tracked_files()]):
            match = places.match(name)
            if match and match not in found and not self.exclusions.reason(name) and tree.is_file(name):
                found.append(match)
        return found

    def _owners(self) -> set[str]:
        return {owner for match in self._agent_files for owner in match.owners}

    @cached_property
    def answer(self) -> Chain:
        return self.chain(self._asked or self._default_agent(), self._target, self._launch)

    def _default_agent(self) -> str:
        has_convention = any(CONVENTION in match.agents for match in self._agent_files)
        return self.agents[0] if self.agents and not has_convention else CONVENTION

    @cached_property
    def comparison(self) -> Sequence[Chain]:
        """The same question for each agent in use."""
        return [AGENTS[agent].chain(self.source, self._target, self._launch) for agent in self.agents]

    @property
    def rows(self) -> Sequence[Row]:
        return [Row("", self._target, (), (), self._target, 1, {self.answer.agent: self.answer})]

    @cached_property
    def _graph(self) -> LinkGraph:
        seeds = {}
        for scope in self.answer.scopes:
            match = places.match(scope.path)
            aliases = (scope.path,) if scope.path != scope.real_path else ()
            kind = match.kind if match else "document"
            seeds[scope.real_path] = ContextFile(scope.real_path, kind, "project", (self.answer.agent,), aliases)
        return LinkGraph(self.source, self.exclusions, seeds, follow=False)

    @cached_property
    def notes(self) -> Sequence[str]:
        return []
