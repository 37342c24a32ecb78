"""PLACEHOLDER"""

from collections.abc import Mapping, Sequence

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.context import ContextFile, Edge
from scopeatlas.model.document import Document


def with_notes(atlas: Atlas) -> Mapping[str, ContextFile]:
    return atlas.files


def with_note_edges(atlas: Atlas) -> Sequence[Edge]:
    return atlas.edges


def published(atlas: Atlas, path: str) -> Document:
    return atlas.documents[path]
