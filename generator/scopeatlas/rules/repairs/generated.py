"""Text that a tool writes. Its next run would undo a repair."""

import re
from collections.abc import Sequence

from scopeatlas.claims.generated import has_banner
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import Edit
from scopeatlas.model.document import Document

# These fence off what people write, or what a formatter is to leave alone.
NOT_A_GENERATOR = ("MANUAL", "manual", "prettier", "oxfmt", "markdownlint", "custom", "CUSTOM", "user", "USER")
MARKER = re.compile(
    r"(?i)<!-- *+(?:(?P<before>/|(?:begin|start|end)[ :_-]++))?(?P<name>[\w :.-]{1,80}?)"
    r"(?P<after>[ :_-]++(?:begin|start|end))? *+-->"
)


def is_undone_by_a_tool(atlas: Atlas, edits: Sequence[Edit]) -> bool:
    replacing = (edit for edit in edits if edit.operation == "replace" and edit.path in atlas.files)
    return any(edit.start_line in lines for edit in replacing for lines in atlas.derive(_generated, edit.path))


def _generated(atlas: Atlas, path: str) -> list[range]:
    return _generated_lines(atlas.documents[path])


def _generated_lines(document: Document) -> list[range]:
    """All of a file with a banner, or what stands between two comments such as `<!-- map:start -->` and its end."""
    lines = document.lines
    if has_banner(document):
        return [range(1, len(lines) + 1)]
    opened: dict[str, int] = {}
    if "<!--" not in document.text:
        return []
    found = []
    for number, line in enumerate(lines, 1):
        marker = MARKER.fullmatch(line.strip())
        if not marker or marker["name"].startswith(NOT_A_GENERATOR):
            continue
        role = "".join(filter(None, marker.group("before", "after"))).lower()
        if "/" not in role and "end" not in role:
            opened[marker["name"]] = number
        elif marker["name"] in opened:
            found.append(range(opened.pop(marker["name"]), number))
    return found
