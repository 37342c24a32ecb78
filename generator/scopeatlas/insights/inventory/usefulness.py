"""How useful a file is to an agent, by a fixed rule that a reader can check."""

import re
from typing import Literal, NamedTuple

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.document import Document
from scopeatlas.model.wording import count

THIN_BELOW = 10
SUBSTANTIAL_FROM = 20
COMMENT = re.compile(r"^[ \t]*+<!--.*?(?:-->|\Z)", re.S | re.M)
RULER_CHARACTERS = "-*_= \t"


class Usefulness(NamedTuple):
    level: Literal["high", "medium", "low"]
    reason: str


def substance(document: Document) -> list[str]:
    """The lines that are not blank, frontmatter, a heading, a rule or an HTML comment."""
    body = document.body
    if "<!--" in body:
        body = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), body)
    headings = {heading.line for heading in document.headings}
    lines = [line.strip() for number, line in enumerate(body.split("\n"), 1) if number not in headings]
    return [line for line in lines if line.lstrip(RULER_CHARACTERS)]


def rate_file(atlas: Atlas, path: str, copy_of: str | None) -> Usefulness:
    document = atlas.documents[path]
    if document.problem and not document.text:
        return Usefulness("low", f"Not read: {document.problem.message}")
    lines = substance(document)
    measure = f"{count(len(lines), 'line')} of substance"
    if len(lines) < THIN_BELOW and _only_imports(atlas, path, lines):
        return Usefulness("medium", "Only imports another file")
    if copy_of and lines:
        return Usefulness("low", f"Verbatim copy of {copy_of}")
    if len(lines) < THIN_BELOW:
        return Usefulness("low", measure)
    if broken := sum(resolution.status in ("missing", "wrong-case") for _, resolution in atlas.links(path)):
        return Usefulness("medium", f"{measure}, but {count(broken, 'broken link')}")
    examples = len(document.fences) + sum(len(block.spans) for block in document.blocks)
    if not examples:
        return Usefulness("medium", f"{measure}, with no code span or block")
    level: Literal["high", "medium"] = "high" if len(lines) >= SUBSTANTIAL_FROM else "medium"
    return Usefulness(level, f"{measure}, {count(examples, 'code span or block', 'code spans or blocks')}")


def _only_imports(atlas: Atlas, path: str, lines: list[str]) -> bool:
    """One line of prose beside the imports is allowed, as in "This file only points to AGENTS.md"."""
    return path in atlas.derive(_importers) and sum("@" not in line for line in lines) <= 1


def _importers(atlas: Atlas) -> set[str]:
    return {edge.source for edge in atlas.edges if edge.kind == "import"}
