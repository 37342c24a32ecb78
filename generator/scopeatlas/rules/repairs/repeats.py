"""A list item that was pasted twice. Dropping the later one takes no guidance away."""

import re
from collections.abc import Sequence

from scopeatlas.model.diagnostic import Edit
from scopeatlas.model.document import Block, Document

BULLET = re.compile(r"[-*+] ")


def dropping_repeats(path: str, document: Document, alike: Sequence[Block]) -> list[Edit]:
    """None unless all are the same lines of one bulleted list: elsewhere, or in other words, a repeat may be meant."""
    written = {(block.group, *document.lines[block.start_line - 1 : block.end_line]) for block in alike}
    if len(written) > 1 or not all(_is_a_plain_item(document, block) for block in alike):
        return []
    return [_dropping(path, document, block) for block in alike[1:]]


def _is_a_plain_item(document: Document, block: Block) -> bool:
    """At the top level, and with nothing nested in it."""
    following = next(filter(str.strip, document.lines[block.end_line :]), "")
    is_item = block.kind == "list-item" and BULLET.match(document.lines[block.start_line - 1]) is not None
    return is_item and not following.startswith((" ", "\t"))


def _dropping(path: str, document: Document, block: Block) -> Edit:
    """From the end of the text above it, so that no blank line is left over."""
    above = next(line for line in range(block.start_line - 1, 0, -1) if document.lines[line - 1].strip())
    start, end = (document.raw_column(line, len(document.lines[line - 1]) + 1) for line in (above, block.end_line))
    return Edit("replace", path, above, start, block.end_line, end, "")
