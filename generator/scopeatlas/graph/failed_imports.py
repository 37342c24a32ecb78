"""The imports that went nowhere in some chain, each once for all the agents it fails for."""

from collections.abc import Iterator
from typing import NamedTuple

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.chain import SkipCause, Skipped


class FailedImport(NamedTuple):
    """`skips` has each agent's own record."""

    importer: str
    line: int
    path: str
    skips: dict[str, Skipped]


def missing_imports(atlas: Atlas) -> set[tuple[str, int, str]]:
    """The file, line and target's name of each, so that the same words are not reported as a path too."""
    return {(each.importer, each.line, paths.basename(each.path)) for each in failed_imports(atlas, "missing-import")}


def failed_imports(atlas: Atlas, cause: SkipCause) -> Iterator[FailedImport]:
    failures: dict[tuple[str, int, str], dict[str, Skipped]] = {}
    for item, agents in atlas.skipped.items():
        if item.cause == cause and item.by:
            failures.setdefault((item.by, item.line, item.path), {}).update(dict.fromkeys(agents, item))
    return (FailedImport(*place, skips) for place, skips in failures.items())
