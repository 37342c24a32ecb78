"""Keeps one cause to one diagnostic."""

from scopeatlas.graph.atlas import Atlas
from scopeatlas.rules.loading.flattened_symlink import flattened
from scopeatlas.rules.loading.invalid_frontmatter import has_broken_header


def is_damaged(atlas: Atlas, path: str) -> bool:
    """Whether a file cannot be read as it was meant, which another rule reports and which explains what it lacks."""
    document = atlas.documents[path]
    is_unread = document.problem is not None and document.problem.kind != "encoding"
    return is_unread or has_broken_header(document) or path in atlas.derive(flattened)
