"""The links that a note or a canvas holds."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from scopeatlas.model.data import mapping, sequence
from scopeatlas.model.document import Document
from scopeatlas.model.vault import WrittenLink
from scopeatlas.vault.syntax import scan


def note_links(document: Document) -> list[WrittenLink]:
    return [*_property_links(document), *scan(document.body).links]


def _property_links(document: Document) -> Iterator[WrittenLink]:
    """A property is a link only when the link is its whole value, or a whole item of its list."""
    header = document.lines[: document.frontmatter.end_line] if document.frontmatter else []
    for key, value in document.header.items():
        line = document.header_line(key)
        for text in _texts(value):
            if not text.startswith(("[", "![")):
                continue
            for link in scan(text).links:
                if link.end - link.start == len(text.encode()):
                    line = next((n for n in range(line, len(header)) if text in header[n - 1]), line)
                    yield replace(link, line=line, key=str(key))


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value.strip()
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)


def canvas_links(canvas: Document) -> Iterator[WrittenLink]:
    """The files placed on a canvas, and the links in its text cards."""
    for index, node in enumerate(map(mapping, sequence(canvas.value("nodes")))):
        if isinstance(file := node.get("file"), str) and file:
            fragment = str(node.get("subpath") or "").removeprefix("#")
            yield WrittenLink("card", file, fragment, line=canvas.value_line("nodes", index, "file"))
        elif isinstance(text := node.get("text"), str):
            yield from (replace(link, line=canvas.value_line("nodes", index, "text")) for link in scan(text).links)
