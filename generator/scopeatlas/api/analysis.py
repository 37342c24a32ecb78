"""The result of scanning one repository. Later stages are imported and run only when they are asked for."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import to_builtins
from msgspec.structs import replace

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.chain import Chain
from scopeatlas.model.context import ContextFile, Edge
from scopeatlas.model.diagnostic import Diagnostic, Review
from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.model.options import Options
from scopeatlas.model.settings import Settings
from scopeatlas.parse.settings import load_settings
from scopeatlas.repo.root import Root, find_root, tree_for
from scopeatlas.repo.tree import Tree
from scopeatlas.rules.review import review
from scopeatlas.vault.library import PublicLibrary

if TYPE_CHECKING:
    from scopeatlas.insights.pipeline import Synthesis
    from scopeatlas.model.contract import Contract

FILES_WORTH_A_PROCESS = 200


class Analysis:
    """`agents`, `chain`, `diagnostics`, `inventory` and `findings` are the public interface."""

    def __init__(self, root: Root, options: Options, target: str = paths.ROOT, tree: Tree | None = None) -> None:
        self.root = root
        self.options = options
        self.target = target
        tree = tree or tree_for(root, options)
        if options.since and not options.revision:
            tree.history.set_base(options.since)
        settings = _settings(tree, options)
        self.documents = PublicLibrary(tree, settings, f"documents {root.path}", target)
        self.atlas = Atlas(tree, settings, self.documents, only_agent=options.agent, kept=target)

    @property
    def agents(self) -> tuple[str, ...]:
        """The agents in use."""
        return self.atlas.agents

    def chain(self, agent: str, target: str = paths.ROOT, launch: str | None = None) -> Chain:
        """What `agent` has in context at `target`. Both paths are relative to the root, or absolute."""
        return self.atlas.chain(agent, self._existing(target), launch and self._existing(launch))

    def _existing(self, written: str) -> str:
        absolute = self.root.holds(Path(written)) if Path(written).is_absolute() else None
        for path in (paths.normalize(paths.ROOT, written), absolute):
            if path is not None and self.atlas.tree.exists(path):
                return path
        raise ScopeatlasError(f"'{written}' is not in the repository")

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """Most severe first, without those that are suppressed."""
        return self.review.diagnostics

    @cached_property
    def inventory(self) -> dict[str, Any]:
        """The context inventory report: `data/context-inventory.json`."""
        from scopeatlas.insights.inventory.report import inventory_report

        return inventory_report(self.atlas, self.review, self.options)

    @cached_property
    def findings(self) -> dict[str, Any]:
        """The stored document: `data/findings.json`."""
        routes = {"contract": to_builtins(self.contract)} if self.contract else {}
        return {**self.synthesis.document, "scopeatlas": self.snapshot | routes}

    @cached_property
    def contract(self) -> "Contract | None":
        """Only with the `routes` option, as a site may be public."""
        if not self.options.routes:
            return None
        from scopeatlas.code.routes.contract import contract_of

        return self.atlas.derive(contract_of)

    @cached_property
    def review(self) -> Review:
        self.atlas.history.read_ahead()
        result = review(self.atlas)
        # What a revision says may have been made private since, so it only reads what the work tree left.
        if not self.options.revision:
            self.atlas.documents.save()
        for save in (self.atlas.history.settle, *self.atlas.tree.savers):
            save()
        return result

    @cached_property
    def synthesis(self) -> "Synthesis":
        from scopeatlas.insights.pipeline import synthesize_scan

        return synthesize_scan(self.atlas, self.review, self.inventory, self.options)

    @cached_property
    def snapshot(self) -> dict[str, Any]:
        from scopeatlas.compare.snapshot import with_diagnostics

        diagnostics = self.diagnostics
        return with_diagnostics(self.atlas.derive(self._snapshot_of), diagnostics, self.options)

    def _snapshot_of(self, atlas: Atlas) -> bytes:
        from scopeatlas.compare.snapshot import take_snapshot

        return take_snapshot(atlas, self.files, self.edges, self.options)

    def snapshot_ahead(self) -> AbstractContextManager[None]:
        """Within it, another core takes the snapshot of many files."""
        # Asking for the edges here spares each process the work.
        is_worth_it = len(self.files) >= FILES_WORTH_A_PROCESS and self.edges
        return self.atlas.deriving_ahead(self._snapshot_of) if is_worth_it else nullcontext()

    @cached_property
    def files(self) -> Mapping[str, ContextFile]:
        """The context files and the published notes of every vault, sorted."""
        from scopeatlas.vault.graph import with_notes

        return with_notes(self.atlas)

    @cached_property
    def edges(self) -> Sequence[Edge]:
        from scopeatlas.vault.graph import with_note_edges

        return with_note_edges(self.atlas)


def _settings(tree: Tree, options: Options) -> Settings:
    settings = load_settings(tree, options.config)
    vault = replace(settings.vault, paths=(*settings.vault.paths, *options.vaults))
    return replace(settings, title=options.title or settings.title, vault=vault)


def analyze(
    root: str | PathLike[str] | None = None,
    *,
    config: str | PathLike[str] | None = None,
    revision: str | None = None,
    include_ignored: bool = False,
) -> Analysis:
    """Scans `root`, by default the repository around the current folder, or a git `revision` of it.

    Raises `ScopeatlasError` where a command would exit with 2.
    """
    options = Options(config=Path(config) if config else None, revision=revision, include_ignored=include_ignored)
    return Analysis(find_root(Path(), None if root is None else Path(root)), options)
