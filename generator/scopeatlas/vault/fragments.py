"""The places in a note that a link can name: headings, blocks and footnotes."""

import re
from bisect import bisect_right

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.document import Document
from scopeatlas.model.vault import WrittenLink
from scopeatlas.vault.graph import public_library
from scopeatlas.vault.resolver import fold

IGNORED_IN_HEADINGS = re.compile(r"""[!"#$%&()*+,./:;<=>?@\[\\\]^`{|}~]""")
BLOCK_ID = re.compile(r"(?:^|(?<=[\s\]]))\^[A-Za-z0-9-]++(?=[ \t]*+$)")
FOOTNOTE = re.compile(r"^\[\^[^\]\s]++\](?=:)")


def heading_key(text: str) -> str:
    return " ".join(IGNORED_IN_HEADINGS.sub(" ", fold(text)).split())


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


class Fragments:
    def __init__(self, document: Document) -> None:
        lines = document.body.split("\n")
        self._headings: dict[str, list[tuple[int, int]]] = {}
        self._slugs = dict.fromkeys(map(_letters, (*document.html_anchors, "top")), 1)
        for heading in document.headings:
            # Obsidian compares the heading as it is written; people copy it as it is shown.
            for key in {heading_key(heading.text), heading_key(lines[heading.line - 1])}:
                self._headings.setdefault(key, []).append((heading.line, heading.level))
            repeats = len(self._headings[heading_key(heading.text)]) - 1
            self._slugs.setdefault(_letters(f"{heading.text}{repeats or ''}"), heading.line)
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
            namesakes = self._headings.get(heading_key(part), [])
            later = namesakes[bisect_right(namesakes, line, key=lambda heading: heading[0]) :]
            line, level = next((heading for heading in later if heading[1] > level), (0, 0))
            if not line:
                return None
        return line or 1


def fragments_of(atlas: Atlas, path: str) -> Fragments:
    known = atlas.derive(_known_fragments)
    if path not in known:
        known[path] = Fragments(public_library(atlas).whole(path))
    return known[path]


def _known_fragments(atlas: Atlas) -> dict[str, Fragments]:
    return {}
