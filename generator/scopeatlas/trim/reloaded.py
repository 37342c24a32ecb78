"""Files that an agent loads by itself and then again through an import."""

from collections.abc import Iterator, Mapping

from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.chain import Chain
from scopeatlas.trim.proposal import Proposal


def reloaded(atlas: Atlas, chains: Mapping[str, Chain]) -> Iterator[Proposal]:
    """Left to a person, since a symlink does not survive every checkout on Windows."""
    for agent, chain in chains.items():
        direct = {scope.real_path for scope in chain.scopes if not scope.imported_by}
        for scope in chain.scopes:
            importer = atlas.tree.locate(scope.imported_by)[1] if scope.imported_by else None
            if importer and scope.real_path in direct and len(atlas.documents[importer].text.split()) == 1:
                target = paths.relative(scope.real_path, paths.parent(importer))
                reason = f"{AGENTS[agent].title} loads `{scope.real_path}` by itself, and again through this import."
                replacement = f"A symlink to `{target}`, if every checkout keeps symlinks: Windows may not."
                readers = (other for other, own in chains.items() if _loads(own, scope.real_path))
                outcomes = dict.fromkeys(readers, "has the same as now") | {agent: "loads the text once"}
                lines = range(1, atlas.documents[importer].line_count + 1)
                yield Proposal(
                    "duplicate", importer, lines, reason, replacement, scope.loaded_bytes, outcomes, only_for=agent
                )


def _loads(chain: Chain, path: str) -> bool:
    return any(scope.real_path == path for scope in chain.scopes)
