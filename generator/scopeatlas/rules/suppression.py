"""Silences diagnostics by path in the settings, or by a comment that gives a reason."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import Diagnostic, at
from scopeatlas.model.document import Document
from scopeatlas.model.errors import nearest
from scopeatlas.repo.ignore import IgnorePatterns
from scopeatlas.rules.registry import RULES
from scopeatlas.rules.rule import Fault

OPENING = re.compile("scopeatlas-(?:ignore|disable)")
COMMENT = re.compile(
    r"(?:<!--|//|#)[ \t]*+scopeatlas-((?:ignore|disable)(?:-file|-line|-next-line|-start)?)(?![\w-])"
    r"([^:\n>]*+)(?::([^\n]*+))?"
)


class Comment(NamedTuple):
    line: int
    codes: tuple[str, ...]
    reason: str
    covers: range
    is_another_linters_form: bool


def comments(document: Document) -> Iterator[Comment]:
    """A comment covers its own block or line; alone on its line, the block or line that follows."""
    if not OPENING.search(document.text):
        return
    lines = document.lines
    # Code that shows such a comment is not one.
    quoted = {n for fence in document.fences for n in range(fence.line, fence.line + fence.text.count("\n"))}
    quoted.update(span.line for block in document.blocks for span in block.spans if OPENING.search(span.text))
    extents = [range(block.start_line, block.end_line + 1) for block in document.blocks]
    extents += [range(fence.line - 1, fence.line + fence.text.count("\n")) for fence in document.fences]
    extent_at = {number: extent for extent in extents for number in extent}
    for number, line in enumerate(lines, 1):
        match = COMMENT.search(line)
        if not match or number in quoted:
            continue
        aim = number
        if not line[: match.start()].strip():
            aim = next((later + 1 for later in range(number, len(lines)) if lines[later].strip()), number)
        covers = range(len(lines) + 1) if match[1] == "ignore-file" else extent_at.get(aim, range(aim, aim + 1))
        is_foreign = match[1] not in ("ignore", "ignore-file")
        codes = () if is_foreign else tuple(re.findall(r"\w[\w-]*", match[2].partition(" -- ")[0]))
        yield Comment(number, codes, (match[3] or "").partition("-->")[0].strip(), covers, is_foreign)


def faulty_comments(atlas: Atlas) -> Iterator[Fault]:
    for file, document in atlas.texts():
        for comment in comments(document):
            place = [at(file.path, comment.line)]
            for code in (code for code in comment.codes if code not in RULES):
                suggestion = f"The nearest valid name is `{nearest(code, RULES, cutoff=0)}`."
                yield Fault(f"This comment names the unknown rule `{code}`.", place, code, suggestion, cause="comment")
            if not (comment.codes and comment.reason):
                message = "This comment suppresses nothing: it needs `scopeatlas-ignore`, a rule code and a reason."
                suggestion = "Write `<!-- scopeatlas-ignore CODE: reason -->`."
                subject = "another linter's form" if comment.is_another_linters_form else "scopeatlas-ignore"
                yield Fault(message, place, subject, suggestion, cause="comment")


class Suppressions:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._by_path = [(entry, IgnorePatterns(entry.paths)) for entry in atlas.settings.suppress]
        self._comments: dict[str, list[Comment]] = {}

    def reason(self, diagnostic: Diagnostic) -> str | None:
        for entry, patterns in self._by_path:
            if (not entry.rules or diagnostic.code in entry.rules) and patterns.covers(diagnostic.path):
                return entry.reason
        for source in diagnostic.sources:
            if source.path not in self._comments:
                self._comments[source.path] = list(comments(self._atlas.documents[source.path]))
            for comment in self._comments[source.path]:
                if comment.reason and diagnostic.code in comment.codes and source.start_line in comment.covers:
                    return comment.reason
        return None
