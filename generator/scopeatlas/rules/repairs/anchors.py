"""The one heading that a broken anchor must mean."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from scopeatlas.claims.history import Past
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.document import Document, Link
from scopeatlas.model.grouping import grouped
from scopeatlas.model.history import Commit
from scopeatlas.model.slugs import github_slug, github_slugs

SHORTEST_MISSPELT_WORD = 6
LEAST_LIKENESS = 0.6
MOST_COMPARED = 500


class Section(NamedTuple):
    slug: str
    lines: Sequence[str]


class Headings:
    """The sections of one version of a file, by each thing that a broken anchor may share with them."""

    def __init__(self, document: Document) -> None:
        self.sections = {section.slug: section.lines for section in _sections(document)}
        titles = (re.sub(r"\s*\([^()]*\)$", "", heading.text) for heading in document.headings)
        self.by_title = grouped(zip(map(github_slug, titles), self.sections, strict=False))
        self.by_letters = grouped((_letters(slug), slug) for slug in self.sections)
        self.by_words = grouped((_words(slug), slug) for slug in self.sections)
        self.by_line = grouped((line, slug) for slug, lines in self.sections.items() for line in set(lines))


def _headings(atlas: Atlas) -> Callable[[str, Commit | None], Headings]:
    @lru_cache(32)
    def of(path: str, commit: Commit | None) -> Headings:
        return Headings(atlas.derive(Past).document(commit, path) if commit else atlas.documents[path])

    return of


def meant_anchor(atlas: Atlas, origin: str, links: Sequence[Link], path: str, fragment: str) -> str | None:
    """The strongest evidence decides, and gives nothing where it fits two headings."""
    found = next(filter(None, _candidates(atlas, origin, links, path, fragment.lower())), [])
    return found[0] if len(found) == 1 else None


def _candidates(atlas: Atlas, origin: str, links: Sequence[Link], path: str, fragment: str) -> Iterator[list[str]]:
    today = atlas.derive(_headings)(path, None)
    yield today.by_letters.get(_letters(fragment), [])
    yield _renamed(atlas, origin, links[0], path, fragment)
    if fragment[0].isdigit() and _words(fragment):
        yield today.by_words.get(_words(fragment), [])
    yield today.by_title.get(fragment, [])
    label, *others = {_letters(github_slug(link.label)) for link in links}
    labelled = [] if others else today.by_letters.get(label, [])
    yield [slug for slug in labelled if set(slug.split("-")) & set(fragment.split("-"))]
    if len(today.sections) <= MOST_COMPARED:
        yield [slug for slug in today.sections if _is_misspelt(fragment, slug)]


def _letters(slug: str) -> str:
    return re.sub(r"[\W_]", "", slug)


def _words(slug: str) -> str:
    """Without the number that the heading starts with."""
    return _letters(slug).lstrip("0123456789")


def _is_misspelt(fragment: str, slug: str) -> bool:
    from rapidfuzz.distance import OSA

    written, right = fragment.split("-"), slug.split("-")
    differing = [pair for pair in zip(written, right, strict=False) if pair[0] != pair[1]]
    if len(written) != len(right) or len(differing) != 1:
        return False
    one, other = differing[0]
    return len(other) >= SHORTEST_MISSPELT_WORD and (one + other).isalpha() and OSA.distance(one, other) == 1


def _sections(document: Document) -> list[Section]:
    lines, starts = document.lines, [heading.line for heading in document.headings]
    bodies = (lines[start : end - 1] for start, end in zip(starts, [*starts[1:], len(lines) + 1], strict=False))
    slugs = github_slugs(heading.text for heading in document.headings)
    return [Section(slug, list(filter(str.strip, body))) for slug, body in zip(slugs, bodies, strict=True)]


def _renamed(atlas: Atlas, origin: str, link: Link, path: str, fragment: str) -> list[str]:
    """The new headings that stand over the text that the old one had when the link was written."""
    headings = atlas.derive(_headings)
    for commit in atlas.derive(Past).witnesses(origin, link.target):
        before, today = headings(path, commit).sections, headings(path, None)
        if old := before.get(fragment):
            over_it = {slug for line in old for slug in today.by_line.get(line, [])}
            new = sorted(over_it - before.keys())[:MOST_COMPARED]
            return [slug for slug in new if SequenceMatcher(None, old, today.sections[slug]).ratio() >= LEAST_LIKENESS]
    return []
