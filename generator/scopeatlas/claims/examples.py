"""The lines of a document that its markup sets off as an example, outside code blocks."""

import re
from collections.abc import Iterator

from scopeatlas.model.document import Document

TAG = re.compile(r"<(/?)(?:(?:good|bad)[-_])?example[\w-]*+[ >]")
FENCE_LINE = re.compile(r"[ \t]*+```(\w*+)(?!`)")
LEAD_IN = re.compile(r"(?i)(?:example|sample)(?: \w++){0,2}:")
MARKDOWN = ("md", "markdown")


def example_lines(document: Document) -> frozenset[int]:
    return frozenset().union(*_tagged(document), *_spilt(document), *_unfenced(document))


def _tagged(document: Document) -> Iterator[range]:
    opened = 0
    if "example" not in document.text:
        return
    for number, line in enumerate(document.lines, 1):
        if "<" not in line:
            continue
        for is_closing in TAG.findall(line):
            if is_closing and opened:
                yield range(opened, number + 1)
            opened = 0 if is_closing else number


def _unfenced(document: Document) -> Iterator[range]:
    """A heading right after "Example:" is the sample's own, and so is its section."""
    lead_ins = {block.end_line for block in document.blocks if LEAD_IN.fullmatch(block.text)}
    start = level = 0
    if lead_ins:
        for heading in document.headings:
            if start and heading.level <= level:
                yield range(start, heading.line)
                start = 0
            if not start and heading.line - 2 in lead_ins and not document.lines[heading.line - 2].strip():
                start, level = heading.line, heading.level
    if start:
        yield range(start, len(document.lines) + 1)


def _spilt(document: Document) -> Iterator[range]:
    """A code block inside a sample of Markdown ends the sample early, though its author counted on to its real end."""
    if not any(fence.language in MARKDOWN and "```" in fence.text for fence in document.fences):
        return
    opened: list[tuple[int, str]] = []
    for number, line in enumerate(document.lines, 1):
        if (marker := FENCE_LINE.match(line)) and (marker[1] or not opened):
            opened.append((number, marker[1]))
        elif marker:
            start, language = opened.pop()
            if language in MARKDOWN and not opened:
                yield range(start, number)
