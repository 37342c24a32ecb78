"""The verdict of each claim, marked in a file's source and in its rendered text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby

from markupsafe import Markup
from msgspec.structs import replace

from scopeatlas.model.document import Document
from scopeatlas.render.site.claims import Marked
from scopeatlas.render.text.tracers import MOST_TRACERS, TRACER, number_of, tracer

LONGEST_LABEL = 999
TO_THE_LAST_LETTER = re.compile(r".*[^\W_]")
TRACED = re.compile(rf'<a href="(?P<address>[^"]*?)(?P<of_link>{TRACER.pattern})">|{TRACER.pattern}')


def with_marks(line: str, claims: Iterable[Marked]) -> str:
    """Each claim links to its evidence."""
    pieces, done = [], 0
    for start, marked in _placed(line, claims):
        text = marked.claim.text
        pieces += [escape(line[done:start]), f'<a {_attributes(marked)} href="#{marked.anchor}">{escape(text)}</a>']
        done = start + len(text)
    return "".join([*pieces, escape(line[done:])])


def with_tracers(document: Document, claims: Sequence[Marked]) -> tuple[Document, list[Marked]]:
    """A tracer follows the last letter of each claim, where it changes no markup. The list is in their order."""
    if not claims or TRACER.search(document.text):
        return document, []
    lines, traced = list(document.lines), list[Marked]()
    for number, own in groupby(claims[:MOST_TRACERS], lambda one: one.claim.place.start_line):
        line, pieces, done = lines[number - 1], [], 0
        for start, marked in _placed(line, own):
            # A link's label may have to match its definition.
            if (head := _head(marked)) and not _is_in_a_label(line, start):
                pieces += [line[done : start + len(head)], tracer(len(traced))]
                done = start + len(head)
                traced.append(marked)
        lines[number - 1] = "".join([*pieces, line[done:]])
    return replace(document, text="\n".join(lines)), traced


def with_tracers_as_marks(html: Markup, traced: Sequence[Marked]) -> Markup:
    """Where markup splits a claim, its mark is the sign alone."""
    if not traced:
        return html
    text, pieces, done, linked = str(html), [], 0, None
    for found in TRACED.finditer(text):
        # An entity in the text can spell a tracer too.
        marked = traced[number] if (number := number_of(found["of_link"] or found[0])) < len(traced) else None
        start, end = found.span()
        if found["of_link"]:
            address = found["address"] and f' href="{found["address"]}"'
            mark, linked = f"<a {_attributes(marked) if marked else ''}{address}>", marked
        elif marked is None or marked is linked:
            mark = ""
        else:
            head = _head(marked)
            before, after = escape(head, quote=False), escape(marked.claim.text[len(head) :], quote=False)
            before = before if text.endswith(before, done, start) else ""
            after = after if text.startswith(after, end) else ""
            start, end = start - len(before), end + len(after)
            mark = f"<span {_attributes(marked)}>{before}{after}</span>"
        pieces += [text[done:start], mark]
        done = end
    return Markup("".join([*pieces, text[done:]]))


def _is_in_a_label(line: str, start: int) -> bool:
    opening = line.rfind("[", max(start - LONGEST_LABEL, 0), start)
    return opening >= 0 and "]" not in line[opening:start]


def _placed(line: str, claims: Iterable[Marked]) -> Iterator[tuple[int, Marked]]:
    """Those that do not overlap, each with its start. Redaction may have moved one, and markup may have split it."""
    done = 0
    for marked in claims:
        column, text = marked.claim.place.start_column - 1, marked.claim.text
        start = column if column >= done and line.startswith(text, column) else line.find(text, done)
        if start >= 0:
            yield start, marked
            done = start + len(text)


def _head(marked: Marked) -> str:
    found = TO_THE_LAST_LETTER.match(marked.claim.text)
    return found[0] if found else ""


def _attributes(marked: Marked) -> str:
    verdict = marked.claim.verdict
    title = escape(f"{verdict.capitalize()}: {marked.evidence.replace('`', '')}")
    return f'class="claim {verdict}" title="{title}"'
