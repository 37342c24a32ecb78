"""Takes instructions, headings, code and links, each with its lines, out of Markdown."""

import re
from bisect import bisect_right
from itertools import accumulate, chain
from typing import Any

import pyromark
from msgspec.structs import replace

from scopeatlas.model.document import Block, BlockKind, Fence, Heading, Import, Link, Span
from scopeatlas.model.limits import MAX_MARKDOWN_EVENTS, MAX_NESTING, MAX_SECTION_CHARACTERS, PastLimitError
from scopeatlas.model.slugs import github_slug
from scopeatlas.parse.imports import html_imports, text_imports

OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES
HTML_HEADING = re.compile(r"<h[1-6]\b[^<>]{0,200}+>((?:[^<]|<(?!/?h[1-6])){0,500}+)</h")
TAG = re.compile(r"<[^<>]*+>")
HTML_ANCHOR = re.compile(r"""\b(?:id|name)=["']?([^\s"'>]+)""")
COMMENT = re.compile(r"<!--(?:[^-]|-(?!->))*+(?:-->|$)")
SPAN_OPENING = re.compile(rb"`*+ *+")
CONTAINERS: dict[str, BlockKind] = {"List": "list-item", "BlockQuote": "blockquote", "Table": "table-row"}
# Each of these can become an event, and the parser builds all its events before we can count them.
SYNTAX_CHARACTERS = "\n*_`[<>|\\&"


class Outline:
    """`comments` holds, per HTML comment that starts a block, its first and last line and the text beside it."""

    def __init__(self, body: str) -> None:
        self.blocks: list[Block] = []
        self.headings: list[Heading] = []
        self.fences: list[Fence] = []
        self.links: list[Link] = []
        self.imports: list[Import] = []
        self.html_anchors: list[str] = []
        self.html_lines: list[tuple[int, int]] = []
        self.comments: list[tuple[int, int, str]] = []
        self._source = body.encode()
        self._line_starts = [0, *accumulate(map(len, self._source.splitlines(keepends=True)))]
        self._is_ascii = body.isascii()
        self._last_column = 0, 1
        self._section: tuple[str, ...] = ()
        self._section_levels: list[int] = []
        # Per open list, quote or table: the kind of its blocks, their group, and the block that introduces it.
        self._containers: list[tuple[BlockKind, int, int]] = []
        self._groups = 0
        self._lead = -1
        self._parts: list[str] = []
        self._spans: list[tuple[int, int, bool]] = []
        self._open_links: list[tuple[str, int, bool]] = []
        self._start = self._end = 0
        self._language: str | None = None
        if len(body) > MAX_MARKDOWN_EVENTS and sum(map(body.count, SYNTAX_CHARACTERS)) > MAX_MARKDOWN_EVENTS:
            raise PastLimitError(f"it has more than {MAX_MARKDOWN_EVENTS:,} pieces of Markdown syntax")
        self._read(pyromark.events_with_range(body, options=OPTIONS, merge_text=True))
        # Each instruction carries its headings, so long ones could multiply the size of all that follows.
        if sum(map(len, chain.from_iterable(block.section for block in self.blocks))) > MAX_SECTION_CHARACTERS:
            raise PastLimitError(f"its headings, counted per instruction, pass {MAX_SECTION_CHARACTERS:,} characters")

    def _line(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def _column(self, offset: int, line: int) -> int:
        start = self._line_starts[line - 1]
        if self._is_ascii:
            return offset - start + 1
        # Counts on from the last answer, so that a long line with many spans is decoded once.
        known, column = self._last_column if start <= self._last_column[0] <= offset else (start, 1)
        self._last_column = offset, column + len(self._source[known:offset].decode())
        return self._last_column[1]

    def _span(self, code: str, start: int, in_link: bool, offset: int) -> Span:
        opening = SPAN_OPENING.match(self._source, start)
        assert opening is not None
        line = self._line(start)
        return Span(code, line, offset, in_link, self._column(opening.end(), line))

    def _as_written(self, span: dict[str, int]) -> str:
        """A run of text with its escapes, which end an import. The range leaves out a leading backslash."""
        start = span["start"] - (self._source[span["start"] - 1 : span["start"]] == b"\\")
        return self._source[start : span["end"]].decode()

    def _read(self, events: Any) -> None:
        parts = self._parts
        for event, span in events:
            if event.__class__ is str:
                if parts:
                    parts.append(" ")
                continue
            ((name, value),) = event.items()
            if name == "Start":
                self._open(value, span)
            elif name == "End":
                self._close(value if value.__class__ is str else next(iter(value)), span)
            elif name in ("Text", "Code", "Html"):
                if not parts:
                    self._start = span["start"]
                self._end = span["end"]
                if name == "Code":
                    self._spans.append((len(parts), span["start"], bool(self._open_links)))
                elif "@" in value and name == "Text" and self._language is None:
                    self.imports += text_imports(self._as_written(span), self._line(span["start"]))
                parts.append(value)
            elif name == "InlineHtml":
                self.html_anchors += HTML_ANCHOR.findall(value)
                if parts and value.startswith("<br"):
                    parts.append(" ")

    def _open(self, value: Any, span: dict[str, int]) -> None:
        details: Any
        tag, details = (value, value) if value.__class__ is str else next(iter(value.items()))
        if tag in ("Link", "Image"):
            target = ("mailto:" if details["link_type"] == "Email" else "") + details["dest_url"]
            if not self._parts:
                self._start = span["start"]
            self._end = span["end"]
            self._parts.append("")
            self._open_links.append((target, len(self._parts), tag == "Image"))
        elif tag == "TableCell":
            if self._parts:
                self._parts.append(" | ")
        elif tag not in ("Strong", "Emphasis"):
            # The text of a tight list item has no paragraph of its own; the next block ends it.
            if self._parts:
                self._finish_block()
            if tag in CONTAINERS:
                self._groups += 1
                is_quoted = tag == "List" and self._containers and self._containers[-1][0] == "blockquote"
                self._containers.append(("blockquote" if is_quoted else CONTAINERS[tag], self._groups, self._lead))
                if len(self._containers) > MAX_NESTING:
                    raise PastLimitError(f"its Markdown nests more than {MAX_NESTING} levels deep")
            elif tag == "CodeBlock":
                self._language = "" if details == "Indented" else re.split(r"[\s,{:]", details["Fenced"])[0].lower()
            elif tag == "Heading":
                self._section_levels.append(int(details["level"][1]))

    def _close(self, tag: str, span: dict[str, int]) -> None:
        if tag in ("Paragraph", "Item", "TableRow", "TableHead"):
            if self._parts:
                self._finish_block()
        elif tag in CONTAINERS:
            self._lead = self._containers.pop()[2]
        elif tag in ("Link", "Image"):
            target, first_part, is_image = self._open_links.pop()
            label = "".join(self._parts[first_part : first_part + 50])[:200]
            lines = self._line(span["start"]), self._line(span["end"] - 1)
            column = self._column(span["start"], lines[0])
            self.links.append(Link(target, label, *lines, len(self.blocks), is_image, column))
        elif tag == "Heading":
            self._finish_heading(self._line(span["start"]))
        elif tag == "CodeBlock":
            line = self._line(self._start)
            if code := self._take():
                self.fences.append(Fence(self._language or "", code, line, self._section, self._lead))
            self._language = None
        elif tag == "HtmlBlock":
            html = self._take()
            self.html_anchors += HTML_ANCHOR.findall(html)
            self.html_anchors += (github_slug(TAG.sub("", title).strip()) for title in HTML_HEADING.findall(html))
            lines = self._line(span["start"]), self._line(span["end"] - 1)
            self.html_lines.append(lines)
            self.imports += html_imports(html, lines[0])
            if html.lstrip().startswith("<!--") and "-->" in html and not self._containers:
                self.comments.append((*lines, COMMENT.sub("", html)))

    def _take(self) -> str:
        text = "".join(self._parts)
        self._parts.clear()
        self._spans.clear()
        return text

    def _detach_links(self) -> None:
        """The links just read belong to no block."""
        index = len(self.links) - 1
        while index >= 0 and (link := self.links[index]).block == len(self.blocks):
            self.links[index] = replace(link, block=-1)
            index -= 1

    def _finish_heading(self, line: int) -> None:
        level, text = self._section_levels.pop(), "".join(self._parts).strip()
        tidied, spans = self._take_with_spans() if self._spans else (self._take(), ())
        # An anchor keeps doubled blanks, and the offsets of spans count without them.
        self.headings.append(Heading(level, text, line, spans if tidied == text else ()))
        self._detach_links()
        if not self._containers:
            self._section_levels = [*(above for above in self._section_levels if above < level), level]
            self._section = (*self._section[: len(self._section_levels) - 1], " ".join(text[:256].split()))
            self._lead = -1

    def _finish_block(self) -> None:
        text, spans = self._take_with_spans() if self._spans else (" ".join(self._take().split()), ())
        if not text.strip():
            self._detach_links()
            return
        kind, group, lead = self._containers[-1] if self._containers else ("paragraph", 0, -1)
        self._lead = len(self.blocks)
        first, last = self._line(self._start), self._line(self._end - 1)
        column = self._column(self._start, first)
        self.blocks.append(Block(kind, text, self._section, first, last, spans, group, lead, column))

    def _take_with_spans(self) -> tuple[str, tuple[Span, ...]]:
        found = [(self._parts[index], start, in_link) for index, start, in_link in self._spans]
        # A control character that never reaches us marks each span, so that offsets survive the tidying of blanks.
        for index, _, _ in self._spans:
            self._parts[index] = "\0" + self._parts[index].strip()
        pieces = " ".join(self._take().split()).split("\0")
        offsets = accumulate(map(len, pieces))
        return "".join(pieces), tuple(self._span(code, start, in_link, next(offsets)) for code, start, in_link in found)
