"""PLACEHOLDER"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.context import ContextFile, Edge
from scopeatlas.model.diagnostic import Review
from scopeatlas.model.document import Document
from scopeatlas.model.options import Options


def take_snapshot(
    atlas: Atlas,
    review: Review,
    files: Mapping[str, ContextFile],
    edges: Sequence[Edge],
    published: Callable[[str], Document],
    options: Options,
) -> dict[str, Any]:
    return {"schemaVersion": 1}
