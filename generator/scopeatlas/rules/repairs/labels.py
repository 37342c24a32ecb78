"""The labels of links that repeat a path, kept in step with the mended target."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from scopeatlas.claims.links.written import ranges_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import Edit, Location, replacing
from scopeatlas.model.document import Link


def with_labels(atlas: Atlas, edits: Sequence[Edit]) -> Iterator[Edit]:
    """The edits of links' targets, and those for each label that names the file by its old path."""
    for edit in edits:
        yield edit
        link, old = atlas.derive(_links_by_target, edit.path)[edit.start_line, edit.start_column]
        target = unquote(re.split(r"[#?]|:\d++$", edit.text or "")[0])
        if (label := _new_label(link, old, target, paths.parent(edit.path))) != link.label:
            yield from relabelling(atlas, edit.path, link, label)


def _links_by_target(atlas: Atlas, path: str) -> dict[tuple[int, int], tuple[Link, str]]:
    ranges = atlas.derive(ranges_of, path)
    placed = ((ranges.of_target(link), link, resolution.path) for link, resolution in atlas.links(path))
    return {(place.start_line, place.start_column): (link, old) for place, link, old in placed}


def _new_label(link: Link, old: str, target: str, folder: str) -> str:
    """It gives as much of the new path as it did of the old: the target, the path from the root, or its end."""
    label, slash = link.label.removesuffix("/"), "/" if link.label.endswith("/") else ""
    is_from_root = target.startswith(("mdc:", "/"))
    new = paths.normalize(paths.ROOT if is_from_root else folder, target.removeprefix("mdc:"))
    if not new or not (paths.suffix(label) or "/" in link.label) or f"/{new}".endswith(f"/{label}"):
        return link.label
    if label == old and "/" in label:
        return new + slash
    if link.label == link.target.partition("#")[0] and "/" in label:
        return target
    if f"/{old}".endswith(f"/{label}"):
        return "/".join(new.split("/")[-label.count("/") - 1 :]) + slash
    return link.label


def relabelling(atlas: Atlas, path: str, link: Link, label: str) -> Iterator[Edit]:
    """Only in an inline link: the label of a reference may be its name."""
    ranges = atlas.derive(ranges_of, path)
    target, start = ranges.of_target(link), ranges.line(link.line).find(link.label, link.column - 1) + 1
    column = atlas.documents[path].raw_column(link.line, start)
    if target.start_line == link.line and 0 < column < target.start_column:
        yield replacing(Location(path, link.line, link.line, column, column + len(link.label)), label)
