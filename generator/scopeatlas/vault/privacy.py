"""What is left of a note once its private parts are gone."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from scopeatlas.model.document import Document
from scopeatlas.parse.document import parse_document
from scopeatlas.vault.syntax import scan, without_comments

# Read from the text too, so that a slip elsewhere in the YAML does not publish the note.
PUBLISH_FALSE = re.compile(r"""^["']?publish["']?[ \t]*+:[ \t]*+["']?(?:false|no|off)\b""", re.M | re.I)
HEADER = re.compile(r"\s*+---[ \t]*+\n(.*?)(?:^---|\Z)", re.M | re.S)


class PublicView(NamedTuple):
    """`document` keeps the sizes and line numbers of the file, since agents read all of it."""

    document: Document
    private_lines: range | frozenset[int] = frozenset()
    is_withheld: bool = False


def is_withheld(document: Document) -> bool:
    header = HEADER.match(document.text)
    return document.header.get("publish") is False or bool(header and PUBLISH_FALSE.search(header[1]))


def _blank(document: Document) -> Document:
    sizes = Document(document.syntax, document.size, stripped_bytes=document.stripped_bytes)
    return replace(sizes, line_offsets=document.line_offsets)


def canvas_view(document: Document) -> PublicView:
    """A canvas is an attachment: its links are checked, and its text is never shown."""
    return PublicView(_blank(document))


def note_view(document: Document) -> PublicView:
    if is_withheld(document):
        return PublicView(_blank(document), range(document.line_count + 2), is_withheld=True)
    comments = scan(document.body).comments if "%%" in document.text else ()
    if not comments:
        return PublicView(document)
    header_lines = document.frontmatter.end_line if document.frontmatter else 0
    written = document.text.split("\n")
    kept = written[:header_lines] + without_comments(document.body, comments).split("\n")[header_lines:]
    public = replace(
        parse_document("\n".join(kept).encode(), document.syntax),
        size=document.size,
        line_offsets=document.line_offsets,
        stripped_bytes=document.stripped_bytes,
    )
    pairs = enumerate(zip(written, kept, strict=True), 1)
    return PublicView(public, frozenset(number for number, (before, after) in pairs if before != after))
