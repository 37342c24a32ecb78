"""The imports that went nowhere in some chain, each once for all the agents it fails for."""

from collections.abc import Iterator
from typing import NamedTuple

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.chain import SkipCause


class FailedImport(NamedTuple):
    """`reasons` has each agent's own."""

    importer: str
    line: int
    path: str
    reasons: dict[str, str]


def failed_imports(atlas: Atlas, cause: SkipCause) -> Iterator[FailedImport]:
    failures: dict[tuple[str, int, str], dict[str, str]] = {}
    for item, agents in atlas.skipped.items():
        if item.cause == cause and item.by:
            failures.setdefault((item.by, item.line, item.path), {}).update(dict.fromkeys(agents, item.reason))
    return (FailedImport(*place, reasons) for place, reasons in failures.items())
