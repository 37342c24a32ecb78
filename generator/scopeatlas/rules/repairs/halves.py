"""A repair that would mend half of something, and leave the rest at odds with it."""

import re
from collections.abc import Sequence

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import Edit
from scopeatlas.model.document import Document
from scopeatlas.model.grouping import grouped
from scopeatlas.model.slugs import github_slugs


def mends_only_half(atlas: Atlas, edits: Sequence[Edit]) -> bool:
    by_line: dict[tuple[str, int], list[Edit]] = {}
    for edit in edits:
        if edit.operation == "replace" and edit.start_line == edit.end_line:
            by_line.setdefault((edit.path, edit.start_line), []).append(edit)
    return any(
        _is_echoed(atlas.documents[path], number, own) or (path, number) in atlas.derive(_linked_headings)
        for (path, number), own in by_line.items()
    )


def _linked_headings(atlas: Atlas) -> set[tuple[str, int]]:
    """The file and line of each. New words there would break the link."""
    ends = grouped((end.path, end.fragment) for path in atlas.files for _, end in atlas.links(path) if end.fragment)
    found = set[tuple[str, int]]()
    for path in ends.keys() & atlas.files.keys():
        headings, fragments = atlas.documents[path].headings, set(map(str.lower, ends[path]))
        slugs = zip(headings, github_slugs(heading.text for heading in headings), strict=True)
        found.update((path, heading.line) for heading, slug in slugs if slug in fragments)
    return found


def _is_echoed(document: Document, number: int, edits: Sequence[Edit]) -> bool:
    """Whether a replaced path also ends a URL or an absolute path on its line, as in an example that pairs the two."""
    line = rest = document.lines[number - 1]
    replaced = set()
    for edit in edits:
        start, end = (document.redacted_column(number, column) for column in (edit.start_column, edit.end_column))
        if start is not None and end is not None:
            replaced.add(line[start - 1 : end - 1].rstrip("/"))
            rest = rest[: start - 1] + " " * (end - start) + rest[end - 1 :]
    words = [word for word in re.findall(r"[^\s`\"'<>()\[\]]+", rest) if word.startswith("/") or "://" in word]
    return any(re.search(rf"/{re.escape(old)}(?![\w-])", word) for old in replaced if "/" in old for word in words)
