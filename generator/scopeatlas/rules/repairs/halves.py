"""A repair that would mend half of a line, and leave it at odds with itself."""

import re
from collections.abc import Sequence

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import Edit
from scopeatlas.model.document import Document


def mends_only_half(atlas: Atlas, edits: Sequence[Edit]) -> bool:
    """Whether a replaced path also ends a URL or an absolute path on its line, as in an example that pairs the two."""
    within_a_line = (edit for edit in edits if edit.operation == "replace" and edit.start_line == edit.end_line)
    return any(_is_echoed(atlas.documents[edit.path], edit) for edit in within_a_line)


def _is_echoed(document: Document, edit: Edit) -> bool:
    start, end = (document.redacted_column(edit.start_line, column) for column in (edit.start_column, edit.end_column))
    if start is None or end is None or start == end:
        return False
    line = document.lines[edit.start_line - 1]
    old, rest = line[start - 1 : end - 1].rstrip("/"), f"{line[: start - 1]} {line[end - 1 :]}"
    words = re.findall(r"[^\s`\"'<>()\[\]]+", rest) if "/" in old else []
    ending = re.compile(rf"/{re.escape(old)}(?![\w-])")
    return any(ending.search(word) for word in words if word.startswith("/") or "://" in word)
