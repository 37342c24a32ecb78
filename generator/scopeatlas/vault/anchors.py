"""Links to a heading or block that the note does not have."""

from collections.abc import Iterator
from typing import NamedTuple

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.errors import nearest
from scopeatlas.vault.graph import published, vault_index, vaults


class MissingAnchor(NamedTuple):
    """`link` is as it was written in `path`. `nearest` is a public heading of `target` that comes close, or empty."""

    path: str
    line: int
    link: str
    target: str
    fragment: str
    kind: str
    nearest: str


def missing_anchors(atlas: Atlas) -> Iterator[MissingAnchor]:
    for vault in vaults(atlas):
        from scopeatlas.vault.fragments import fragments_of

        notes = vault_index(atlas).notes
        for link in vault.checked_links:
            written, target = link.written, notes.get(link.target)
            if not written.fragment or target is None or target.role == "canvas":
                continue
            if fragments_of(atlas, link.target).line(written) is None:
                kind = "block" if written.fragment.startswith(("^", "[^")) else "heading"
                headings = [heading.text for heading in published(atlas, link.target).headings]
                close = nearest(written.fragment.rpartition("#")[2], headings) if kind == "heading" else None
                yield MissingAnchor(
                    link.source, written.line, str(written), link.target, written.fragment, kind, close or ""
                )
