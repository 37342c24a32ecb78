"""A long reference file of a skill that does not start with a list of its contents."""

import re
from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import at
from scopeatlas.model.document import Document
from scopeatlas.rules.rule import Fault, Rule

LONG_LINES = 100
OPENING_LINES = 40
NOT_A_REFERENCE = re.compile(r"(?:^|/)(?:(?:assets|templates?|examples?|agents)/|readme|licen[cs]e|changelog)", re.I)
CONTENTS = re.compile(r"\W*+(?:(?:table of )?contents|toc|index|(?:in|on) this \w+|sections|目录|目次)\W*+$", re.I)


def check(atlas: Atlas) -> Iterator[Fault]:
    for file, document in atlas.texts():
        if file.kind != "bundled" or document.line_count <= LONG_LINES:
            continue
        if not NOT_A_REFERENCE.search(paths.below(file.path, file.skill or paths.ROOT)) and not _has_contents(document):
            yield Fault(
                f"This file has {document.line_count:,} lines and no list of contents in its first {OPENING_LINES}.",
                [at(file.path)],
                suggestion="List its sections at the top, for an agent that reads only the start.",
            )


def _has_contents(document: Document) -> bool:
    """A title that says so, or several links to or names of the file's own sections."""
    if any(map(CONTENTS.match, document.text.split("\n", OPENING_LINES)[:OPENING_LINES])):
        return True
    jumps = sum(link.target.startswith("#") for link in document.links if link.line <= OPENING_LINES)
    sections = {heading.text for heading in document.headings}
    names = sum(block.text in sections for block in document.blocks[:OPENING_LINES] if block.end_line <= OPENING_LINES)
    return max(jumps, names) >= 2


RULE = Rule("info", check)
