"""Whether a file says that a tool wrote it."""

import re

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.document import Document

BANNER = re.compile(
    r"(?i)\s*+(?:(?:<!--\W*+(?:this file (?:is|was) )?|>\W*+this file (?:is|was) )"
    r"(?:auto-?|automatically )?generated (?:by|from)"
    r"|(?:<!--|>)\W*+(?:auto-?)?generated(?: file| artifact)?\W++do not)\b"
)
BANNER_LINES = 8


def is_generated(atlas: Atlas, path: str) -> bool:
    return atlas.derive(_by_path, path)


def _by_path(atlas: Atlas, path: str) -> bool:
    """Each dead link of a file asks."""
    return has_banner(atlas.documents[path])


def has_banner(document: Document) -> bool:
    return any(map(BANNER.match, document.body.lstrip("\n").split("\n", BANNER_LINES)[:BANNER_LINES]))
