"""The places in a note that a link can name: headings, blocks and footnotes."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.document import Document
from scopeatlas.model.vault import WrittenLink
from scopeatlas.vault.library import public_library
from scopeatlas.vault.resolver import fold

IGNORED_IN_HEADINGS = re.compile(r"""[!"#$%&()*+,./:;<=>?@\[\\\]^`{|}~]""")
BLOCK_ID = re.compile(r"(?:^|(?<=[\s\]]))\^[A-Za-z0-9-]++(?=[ \t]*+$)")
FOOTNOTE = re.compile(r"^\[\^[^\]\s]++\](?=:)")
COMMENT = re.compile(r"%%.*?(?:%%|$)")
CODE_SPAN = re.compile(r"`[^`]++`")
DEEPEST_LEVEL = 6


def heading_key(text: str) -> str:
    return " ".join(IGNORED_IN_HEADINGS.sub(" ", fold(text)).split())


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


class Fragments:
    def __init__(self, document: Document) -> None:
        lines = document.body.split("\n")
        self._heading_lines: dict[tuple[str, int], list[int]] = {}
        repeats = Counter[str]()
        self._slugs = dict.fromkeys(map(_letters, (*document.html_anchors, "top")), 1)
        for heading in document.headings:
            # Obsidian compares the heading as it is written; people copy it as it is shown.
            has_comment = "%%" in CODE_SPAN.sub("", lines[heading.line - 1])
            shown = COMMENT.sub("", heading.text) if has_comment else heading.text
            for key in {heading_key(shown), heading_key(lines[heading.line - 1])}:
                self._heading_lines.setdefault((key, heading.level), []).append(heading.line)
            slug = _letters(shown)
            self._slugs.setdefault(f"{slug}{repeats[slug] or ''}", heading.line)
            repeats[slug] += 1
        self._ids: dict[str, int] = {}
        for number, line in enumerate(lines, 1):
            if "^" in line and (found := BLOCK_ID.search(line) or FOOTNOTE.match(line)):
                self._ids.setdefault(fold(found[0]), number)

    def line(self, link: WrittenLink) -> int | None:
        """Where a link's fragment leads. A Markdown link may also use the slug that GitHub gives a heading."""
        if link.fragment.startswith(("^", "[^")):
            return self._ids.get(fold(link.fragment))
        slug = self._slugs.get(_letters(link.fragment)) if link.form == "markdown" else None
        return self._heading_line(link.fragment) or slug

    def _heading_line(self, fragment: str) -> int | None:
        """In `A#B`, B comes after A and is of a deeper level."""
        line, level = 0, 0
        for part in filter(str.strip, fragment.split("#")):
            line, level = min(self._next_headings(heading_key(part), line, level), default=(0, 0))
            if not line:
                return None
        return line or 1

    def _next_headings(self, key: str, after_line: int, below_level: int) -> Iterator[tuple[int, int]]:
        for level in range(below_level + 1, DEEPEST_LEVEL + 1):
            lines = self._heading_lines.get((key, level), [])
            if (index := bisect_right(lines, after_line)) < len(lines):
                yield lines[index], level


def fragments_of(atlas: Atlas, path: str) -> Fragments:
    known = atlas.derive(_known_fragments)
    if path not in known:
        known[path] = Fragments(public_library(atlas).whole(path))
    return known[path]


def _known_fragments(atlas: Atlas) -> dict[str, Fragments]:
    return {}
