"""Verifies a second reader's insights: one is kept only if each quotation stands in the file that it cites."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from scopeatlas.insights.insight import Evidence
from scopeatlas.insights.synthesis.citations import cited_path
from scopeatlas.insights.synthesis.reading import Dropped, Fate, Filed
from scopeatlas.model import paths
from scopeatlas.model.document import REDACTED
from scopeatlas.model.safe_text import for_terminal
from scopeatlas.parse.library import Library
from scopeatlas.repo.tree import Tree

PLACE = re.compile(r"(.*?)(?:(?::L?|#L)(\d{1,9})(?:[-:\u2013]L?\d{1,9})?)?", re.S)
# A few characters stand in any file.
SHORTEST_QUOTATION_BYTES = 8
MOST_VERSIONS_SEARCHED = 200
# Just below `high`, so that a judgement never outranks a proven fault of that level.
HIGHEST_IMPACT = 6
# Of an insight with several failed quotations, the gravest counts.
GRAVEST_FIRST: tuple[Fate, ...] = ("invented", "unverified", "expired")


class Failure(NamedTuple):
    fate: Fate
    reason: str


class Quotations:
    """Only what `documents` may publish counts as a file's text. Without `quote`, the quotations are not passed on."""

    def __init__(self, tree: Tree, documents: Library, *, quote: bool = True) -> None:
        self._tree = tree
        self._documents = documents
        self._quote = quote

    def verified(self, filed: Filed) -> Filed | Dropped:
        checked = [self._checked(item) for item in filed.insight.evidence]
        if failures := [item for item in checked if isinstance(item, Failure)]:
            fate, reason = min(failures, key=lambda failure: GRAVEST_FIRST.index(failure.fate))
            return filed.dropped(reason, fate)
        evidence = [item for item in checked if isinstance(item, Evidence)]
        insight = replace(
            filed.insight,
            topic=" ".join(["second-reader", *sorted(item.location for item in evidence)]),
            evidence=evidence,
            areas=[item.location.rpartition(":")[0] for item in evidence],
            impact=min(filed.insight.impact, HIGHEST_IMPACT),
            diagnostic_ids=(),
        )
        return replace(filed, insight=insight, extra={})

    def _checked(self, item: Evidence) -> Evidence | Failure:
        """The location is corrected to the line where the quotation now stands."""
        place, quotation = PLACE.fullmatch(item.location.strip("` ")), _flat(item.snippet)
        path = paths.normalize(paths.ROOT, place[1].replace("\\", "/")) if place and place[1] else None
        if not (place and path and len(quotation.replace(REDACTED, "").encode()) >= SHORTEST_QUOTATION_BYTES):
            return Failure("unverified", "a piece of its evidence lacks a place in the repository, or a quotation")
        if not self._tree.exists(path):
            path = cited_path(item.location) or path
        real = self._tree.real_file(path) or path
        lines = list(_lines_with(self._documents[path].text, quotation))
        if not lines:
            return self._failure(real, quotation)
        line = min(lines, key=lambda found: abs(found - int(place[2] or 0)))
        return Evidence(f"{real}:{line}", item.detail, item.snippet if self._quote else "", item.source)

    def _failure(self, path: str, quotation: str) -> Failure:
        history, pieces = self._tree.history, quotation.split(REDACTED)

        def has(raw: str) -> bool:
            flat = _flat(raw)
            return all(piece.strip() in flat for piece in pieces)

        if has(self._tree.read_text(path)) or self._tree.is_ignored(path):
            return Failure("unverified", f"it quotes text of `{path}` that is not published")
        versions = history.changes_of(path)[:MOST_VERSIONS_SEARCHED] if history.head else []
        if any(has(history.text_at(history.commits[index].sha, path)) for index in versions):
            return Failure("expired", f"it has expired: `{path}` no longer says what it quotes")
        if not history.is_complete:
            return Failure("unverified", f"`{path}` does not say what it quotes, and no history tells if it once did")
        return Failure("invented", f"its quotation stands neither in `{path}` nor in that file's history")


def _flat(text: str) -> str:
    """As the packet shows it, with each run of white space as one blank."""
    shown = (for_terminal(line) for line in re.split(r"\r\n?|\n", unicodedata.normalize("NFC", text)))
    return " ".join(word for line in shown for word in line.split())


def _lines_with(text: str, quotation: str) -> Iterator[int]:
    """The lines on which the quotation starts."""
    lines = [f"{flat} " if (flat := _flat(line)) else "" for line in text.split("\n")]
    ends = list(accumulate(map(len, lines)))
    return (bisect_right(ends, found.start()) + 1 for found in re.finditer(re.escape(quotation), "".join(lines)))
