"""Everything that a scan knows about one tree. Each part is worked out when it is first asked for."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any, TypeVar, TypeVarTuple

from msgspec.structs import replace

from scopeatlas.agents.registry import AGENTS, CONVENTION, agent_named
from scopeatlas.agents.source import Source
from scopeatlas.graph.discovery import Discovery
from scopeatlas.graph.exclusions import Exclusions
from scopeatlas.graph.links import LinkGraph, is_read
from scopeatlas.graph.rows import Rows
from scopeatlas.model import paths
from scopeatlas.model.chain import Chain, Row, Skipped
from scopeatlas.model.context import ContextFile, Edge, Hook, McpServer, Resolution
from scopeatlas.model.document import Document, Link
from scopeatlas.model.settings import Settings
from scopeatlas.model.wording import count
from scopeatlas.parse.library import Library
from scopeatlas.parse.setup import hooks_in, servers_in
from scopeatlas.repo.side_work import shared
from scopeatlas.repo.tree import Tree

Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")
UNTITLED = "This repository"


class Atlas:
    """`only_agent` narrows the agents in use to one. `kept` is a path that the default exclusions must not hide."""

    # True for an atlas of one chain, where anything about the whole repository would be too slow to ask.
    is_focused = False

    def __init__(
        self,
        tree: Tree,
        settings: Settings,
        documents: Library | None = None,
        *,
        only_agent: str | None = None,
        kept: str = paths.ROOT,
    ) -> None:
        for name in (*settings.agents, *(budget.agent for budget in settings.budgets), only_agent):
            if name is not None:
                agent_named(name)
        self.tree = tree
        self.history = tree.history
        self.settings = settings
        self.documents = documents or Library(tree)
        self.source = Source(tree, self.documents)
        self.exclusions = Exclusions(tree, settings, kept)
        self.only_agent = only_agent
        self._derived: dict[object, Any] = {}
        self._started: dict[Callable[..., Any], Callable[[], Any]] = {}

    def derive(self, compute: Callable[["Atlas", *Arguments], Value], *arguments: *Arguments) -> Value:
        """`compute(self, *arguments)`, worked out once. Later layers share their indexes through this."""
        key = compute, arguments
        if key not in self._derived:
            started = self._started.pop(compute, None)
            self._derived[key] = started() if started else compute(self, *arguments)
        value: Value = self._derived[key]
        return value

    @contextmanager
    def deriving_ahead(self, *computes: Callable[["Atlas"], Any]) -> Iterator[None]:
        """Has another core work through what `derive` will be asked for inside this block, from the first on."""
        with shared(self.tree, [partial(compute, self) for compute in computes]) as results:
            self._started.update(zip(computes, results, strict=True))
            try:
                yield
            finally:
                for compute in computes:
                    self._started.pop(compute, None)

    @cached_property
    def discovery(self) -> Discovery:
        return Discovery(self.source, self.exclusions)

    @cached_property
    def agents(self) -> tuple[str, ...]:
        """The agents in use: those with files of their own here, and those that the settings name."""
        if self.only_agent:
            return (self.only_agent,)
        named = {*self.settings.agents, *(budget.agent for budget in self.settings.budgets)}
        return tuple(agent for agent in AGENTS if agent in named or agent in self._owners())

    def _owners(self) -> set[str]:
        return self.discovery.owners

    def chain(self, agent: str, target: str = paths.ROOT, launch: str | None = None) -> Chain:
        return agent_named(agent).chain(self.source, target, launch)

    @cached_property
    def included_paths(self) -> Sequence[str]:
        """Every file of the repository that is not excluded, source code too."""
        return self.exclusions.kept(self.tree.files)

    @cached_property
    def scoping(self) -> Rows:
        self.documents.preload(path for path, file in self.discovery.files.items() if is_read(file))
        return Rows(self.source, [AGENTS[agent] for agent in self.agents], self.discovery.anchors, self.included_paths)

    @property
    def rows(self) -> Sequence[Row]:
        return self.scoping.rows

    @cached_property
    def chains(self) -> Sequence[Chain]:
        return [chain for row in self.rows for chain in row.chains.values()]

    @cached_property
    def heaviest_chain(self) -> Chain:
        return self.heaviest(self.chains) if self.chains else self.chain(CONVENTION)

    def heaviest(self, chains: Sequence[Chain]) -> Chain:
        return max(chains, key=lambda chain: (self.is_budgeted(chain.agent), chain.loaded_bytes))

    def is_budgeted(self, agent: str) -> bool:
        """What a reviewer reads costs no coding session anything, so it counts only where the user names it."""
        return not AGENTS[agent].is_reviewer or agent in (self.only_agent, *self.settings.agents)

    @cached_property
    def loaded_by(self) -> Mapping[str, tuple[str, ...]]:
        """For each real path whose text is in some chain, the agents that load it."""
        return self._by_file({(scope.real_path, chain.agent) for chain in self.chains for scope in chain.scopes})

    @cached_property
    def listed_by(self) -> Mapping[str, tuple[str, ...]]:
        listings = {(listing, chain.agent) for chain in self.chains for listing in chain.listings}
        return self._by_file({(entry.real_path, agent) for listing, agent in listings for entry in listing.entries})

    def _by_file(self, pairs: set[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
        return {path: tuple(agent for agent in AGENTS if (path, agent) in pairs) for path, _ in sorted(pairs)}

    @cached_property
    def skipped(self) -> Mapping[Skipped, tuple[str, ...]]:
        """Each reason for which some chain lacks a file, with the agents it holds for."""
        agents: dict[Skipped, dict[str, None]] = {}
        for chain in self.chains:
            for item in chain.skipped:
                agents.setdefault(item, {})[chain.agent] = None
        return {item: tuple(found) for item, found in agents.items()}

    @cached_property
    def _graph(self) -> LinkGraph:
        seeds = dict(self.discovery.files)
        for path, agents in self.loaded_by.items():
            known = seeds.get(path)
            seeds[path] = (
                replace(known, standing="project") if known else ContextFile(path, "document", "project", agents)
            )
        return LinkGraph(self.source, self.exclusions, seeds)

    @cached_property
    def files(self) -> Mapping[str, ContextFile]:
        """Every context file by its real path, sorted: agent files, and the documents that they import or link."""
        return dict(sorted(self._graph.files.items()))

    def texts(self) -> Iterator[tuple[ContextFile, Document]]:
        """The context files with their documents, but for the scripts and assets of skills."""
        return ((file, self.documents[path]) for path, file in self.files.items() if is_read(file))

    def links(self, path: str) -> Sequence[tuple[Link, Resolution]]:
        return self._graph.links.get(path, ())

    @cached_property
    def edges(self) -> Sequence[Edge]:
        pairs = {(scope.imported_by, scope.real_path) for chain in self.chains for scope in chain.scopes}
        imports = [Edge(self.tree.locate(by)[1], path, "import", 1) for by, path in pairs if by]
        return self._graph.edges(imports)

    @cached_property
    def hooks(self) -> Sequence[Hook]:
        holders = ("config", "plugin", "skill", "subagent")
        return [
            hook for file, document in self.texts() if file.kind in holders for hook in hooks_in(file.path, document)
        ]

    @cached_property
    def servers(self) -> Sequence[McpServer]:
        configs = ((file, document) for file, document in self.texts() if file.kind in ("config", "plugin"))
        return [server for file, document in configs for server in servers_in(file.path, document)]

    @cached_property
    def title(self) -> str:
        """From the settings, the remote, the README or a manifest; the folder differs from clone to clone."""
        readme = self.documents["README.md"].headings if self.tree.is_file("README.md") else ()
        heading = next((heading.text[:80] for heading in readme[:1] if heading.level == 1), "")
        return self.settings.title or self.tree.name or heading or self._package_name() or UNTITLED

    def _package_name(self) -> str:
        places = (("package.json", "name"), ("pyproject.toml", "project", "name"), ("Cargo.toml", "package", "name"))
        names = (self.source.config(paths.ROOT, file).value(*keys) for file, *keys in places)
        return next((name[:80] for name in names if isinstance(name, str)), "")

    @cached_property
    def notes(self) -> Sequence[str]:
        """What the scan left out."""
        reasons = Counter(self.discovery.excluded.values())
        notes = [f"Left out {count(number, 'agent file')} {reason}." for reason, number in sorted(reasons.items())]
        for tool, number in sorted(Counter(file.tool for file in self.discovery.files.values() if file.tool).items()):
            notes.append(f"{tool} is not modelled: the text of {count(number, 'file')} is checked, and is in no chain.")
        if checkouts := len(self.tree.checkouts):
            notes.append(f"Left out {count(checkouts, 'nested checkout')}.")
        if self.scoping.left_out:
            notes.append(f"{count(self.scoping.left_out, 'rare combination')} of glob rules got no row; see `inspect`.")
        return [*notes, *self.tree.notes]
