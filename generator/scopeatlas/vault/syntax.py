"""Finds the links and `%%comments%%` in Obsidian's Markdown."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any, NamedTuple
from urllib.parse import unquote

import pyromark
from msgspec.structs import replace

from scopeatlas.graph.references import SCHEME
from scopeatlas.model.vault import WrittenLink
from scopeatlas.parse.markdown import OPTIONS

# `[[1]](https://…)` is a Markdown link whose label has brackets, as clipped articles cite their sources.
WIKILINK = re.compile(rb"\[\[(?<!\\\[\[)(?!\[)((?:(?!\[\[|\]\])[^\n])++)\]\](?!\((?:https?:|#))")
COMMENT_MARK = re.compile(rb"%%(?<!\\%%)")
# `SCHEME` takes `tel:123` for a file and a line.
NO_FILE = ("//", "www.", "tel:", "sms:")
# What each byte of the text is part of. Only prose holds links, and only code keeps `%%` from opening a comment.
PROSE, VERBATIM, INDENTED, CODE, FENCED = range(5)

Extent = tuple[int, int]
Edit = tuple[int, int, str]


class Markup(NamedTuple):
    """`comments` are byte ranges, marks included."""

    links: Sequence[WrittenLink] = ()
    comments: Sequence[Extent] = ()


def scan(text: str) -> Markup:
    if not any(mark in text for mark in ("[[", "](", "]:", "%%")):
        return Markup()
    source = text.encode()
    kinds, links = _parse(text, source)
    links += [_wikilink(match) for match in WIKILINK.finditer(source) if kinds[match.start()] == PROSE]
    comments = _comments(source, kinds)
    comment_edges = [offset for extent in comments for offset in extent]
    line_starts = [0, *accumulate(len(line) + 1 for line in source.split(b"\n"))]
    placed = [
        replace(link, line=bisect_right(line_starts, link.start), in_comment=_touches(comment_edges, link))
        for link in links
        if link.name or link.fragment
    ]
    return Markup(sorted(placed, key=lambda link: link.start), comments)


def in_prose(text: str, patterns: Sequence[re.Pattern[bytes]]) -> list[re.Match[bytes]]:
    """The matches that start outside code, mathematics and HTML."""
    source = text.encode()
    matches = [match for pattern in patterns for match in pattern.finditer(source)]
    kinds = _parse(text, source)[0] if matches else b""
    return [match for match in matches if kinds[match.start()] == PROSE]


def comments_in(text: str, header_lines: int) -> list[Extent]:
    """The comments of a whole note. In its frontmatter nothing is code."""
    body = "".join(text.split("\n", header_lines)[header_lines:])
    source, body_source = text.encode(), body.encode()
    return _comments(source, bytearray(len(source) - len(body_source)) + _parse(body, body_source)[0])


def spliced(source: bytes, edits: Sequence[Edit]) -> str:
    """Replaces byte ranges, given in order. One that starts inside the one before is dropped."""
    pieces, position = [], 0
    for start, end, replacement in edits:
        if start >= position:
            pieces += [source[position:start].decode(), replacement]
            position = end
    return "".join(pieces) + source[position:].decode()


def _parse(text: str, source: bytes) -> tuple[bytearray, list[WrittenLink]]:
    """The kind of each byte, and the Markdown links that stay on this site."""
    kinds, links = bytearray(len(source)), []
    events: Any = pyromark.events_with_range(text, options=OPTIONS | pyromark.Options.ENABLE_MATH)
    for event, span in events:
        if event.__class__ is str or "Text" in event or "End" in event:
            continue
        start, end = span["start"], span["end"]
        tag = event.get("Start", event)
        name, details = (tag, None) if tag.__class__ is str else next(iter(tag.items()))
        if name in ("Link", "Image"):
            links += _markdown_link(details, source, start, end)
        elif kind := _kind(name, details):
            kinds[start:end] = bytes([kind]) * (end - start)
    return kinds, links


def _kind(name: str, details: Any) -> int:
    if name == "CodeBlock":
        return INDENTED if details == "Indented" else FENCED
    if name == "Code":
        return CODE
    return VERBATIM if name in ("HtmlBlock", "InlineHtml", "InlineMath", "DisplayMath") else PROSE


def _markdown_link(details: Any, source: bytes, start: int, end: int) -> list[WrittenLink]:
    target = details["dest_url"]
    is_external = details["link_type"] == "Email" or target.startswith(NO_FILE) or SCHEME.match(target)
    is_embed = source.startswith(b"!", start)
    if is_external or WIKILINK.match(source, start + is_embed, end):
        return []
    name, _, fragment = target.partition("#")
    inside = source[start + 1 + is_embed : end].decode()
    label = inside.rpartition("](")[0] if details["link_type"] == "Inline" else inside.partition("]")[0]
    return [WrittenLink("markdown", unquote(name).strip(), unquote(fragment), label, is_embed, start=start, end=end)]


def _wikilink(match: re.Match[bytes]) -> WrittenLink:
    target, _, label = match[1].decode().replace("\\|", "|").partition("|")
    name, _, fragment = target.partition("#")
    parts = name.strip(), fragment.strip(), label.strip()
    is_embed = match.string.endswith(b"!", 0, match.start())
    return WrittenLink("wikilink", *parts, is_embed=is_embed, start=match.start() - is_embed, end=match.end())


def _comments(source: bytes, kinds: bytearray) -> list[Extent]:
    """People indent a paragraph that Markdown takes for code, so what either reading makes a comment is one."""
    merged: list[Extent] = []
    for start, end in sorted({*_marked(source, kinds, INDENTED), *_marked(source, kinds, CODE)}):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _marked(source: bytes, kinds: bytearray, code: int) -> Iterator[Extent]:
    """A comment that is never closed runs to the end: hiding too much is the safer mistake."""
    opened: int | None = None
    for mark in COMMENT_MARK.finditer(source):
        kind = kinds[mark.start()]
        if opened is None:
            opened = mark.start() if kind < code else None
        elif kind != FENCED:
            yield opened, mark.end()
            opened = None
    if opened is not None:
        yield opened, len(source)


def _touches(comment_edges: list[int], link: WrittenLink) -> bool:
    before = bisect_right(comment_edges, link.start)
    return before % 2 == 1 or before != bisect_right(comment_edges, link.end - 1)
