"""The sections of documents that instructions cite by title or number, as claims. Only history speaks against one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from unicodedata import normalize

from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.history import Past
from scopeatlas.claims.sections.mentions import Citation, citations_in
from scopeatlas.claims.sighting import Sighting
from scopeatlas.claims.sources import sources
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Document
from scopeatlas.model.errors import nearest
from scopeatlas.model.history import Commit
from scopeatlas.model.slugs import github_slug
from scopeatlas.parse.wrapped_text import unwrapped
from scopeatlas.vault.graph import is_withheld

NUMBERED = re.compile(r"\W*+(?:(?:(?i:section|part|step|rule) )?(\d++(?:\.\d++)*+)[.):]? )?(.*+)")
BOLD_OPENING = re.compile(r"^[> -]*+(\d++\. )?\*\*([^*\n]++)\*\*", re.M)
WORD = re.compile(r"[^\W_]++")
AN_ASIDE = re.compile(r" [(\u2014\u2013-]|: ")
ADVICE = "Name the section that took its place, or remove the mention."


class Section(NamedTuple):
    """A heading, an anchor, or the bold words that open a line. `main` are its `words` without an aside."""

    title: str
    number: str
    words: str
    main: str
    is_a_heading: bool


def section_claims(atlas: Atlas) -> Sequence[Claim]:
    citations = (one for source in atlas.derive(sources) for one in citations_in(atlas.tree, source))
    readable = (one for one in citations if all(_can_be_read(atlas, path) for path in one.files))
    claims = (_by_number(atlas, one) if one.form == "number" else _by_title(atlas, one) for one in readable)
    return [claim for claim in claims if claim]


def _can_be_read(atlas: Atlas, path: str) -> bool:
    return not (atlas.documents[path].problem or is_withheld(atlas, path))


def _words(text: str) -> str:
    """With a blank at each end, so that only whole words match."""
    return f" {' '.join(WORD.findall(normalize('NFC', text).lower()))} "


def _sections(atlas: Atlas, path: str, commit: Commit | None) -> list[Section]:
    """Those of a file at a commit, or else today."""
    document = atlas.derive(Past).document(commit, path) if commit else atlas.documents[path]
    return list(_sections_of(unwrapped(document)))


def _sections_of(document: Document) -> Iterator[Section]:
    labels = (*document.html_anchors, *map("".join, BOLD_OPENING.findall(document.text)))
    for text, is_a_heading in (*((one.text, True) for one in document.headings), *((one, False) for one in labels)):
        if parts := NUMBERED.match(text):
            yield Section(text, parts[1] or "", _words(parts[2]), _words(AN_ASIDE.split(parts[2])[0]), is_a_heading)


def _with_imports(atlas: Atlas, path: str) -> list[str]:
    """What a file imports is part of it."""
    imported = (paths.normalize(paths.parent(path), one.target) for one in atlas.documents[path].imports)
    return [path, *(one for one in imported if one and one in atlas.files and _can_be_read(atlas, one))]


def _titled(citation: Citation, sections: Sequence[Section]) -> Section | None:
    """The longest that fits."""
    text = citation.seen.text
    words = _words(re.sub(r"^[\d.]++ ", "", text))

    def fits(one: Section) -> bool:
        runs_on = citation.form == "open" and words.startswith(one.main)
        return words in one.words or runs_on or github_slug(one.title) == text

    return max(filter(fits, sections), key=lambda one: (one.is_a_heading, len(one.main)), default=None)


def _by_title(atlas: Atlas, citation: Citation) -> Claim | None:
    for path in (path for named in citation.files for path in _with_imports(atlas, named)):
        if section := _titled(citation, atlas.derive(_sections, path, None)):
            return _as_far_as(citation, section).claim("section").holding(path, f"`{path}` has this section.")
    path = citation.files[0]
    for witness in citation.seen.witnesses(atlas):
        section = _titled(citation, atlas.derive(_sections, path, witness))
        if section and section.is_a_heading:
            return _lost(atlas, _as_far_as(citation, section), path, witness)
    return None


def _as_far_as(citation: Citation, section: Section) -> Sighting:
    """An open title, without the rest of its sentence."""
    seen = citation.seen
    is_longer = citation.form == "open" and _words(seen.text) not in section.words
    words = list(WORD.finditer(seen.text))[: len(section.main.split())]
    return seen.piece(seen.text[: words[-1].end()] if is_longer and words else seen.text.rstrip())


def _lost(atlas: Atlas, seen: Sighting, path: str, witness: Commit) -> Claim:
    staleness = Staleness(
        f"section {_words(seen.text).strip()}",
        f'`{path}` no longer has a section "{seen.text}".',
        "section",
        seen.source.is_instruction,
        _advice(atlas, seen.text, path),
        (f"It had one when this line was written ({witness}).",),
        missing=path,
    )
    return seen.claim("section").stale(staleness, path)


def _advice(atlas: Atlas, title: str, path: str) -> str:
    words, own = _words(title), atlas.derive(_sections, path, None)
    related = [one.title for one in own if one.is_a_heading and set(one.words.split()) & set(words.split())]
    if similar := nearest(title, related, cutoff=0.55):
        return f'The closest heading is "{similar}".'
    homes = atlas.derive(_files_by_heading).get(words, ())
    return f"`{min(homes)}` has such a section: see whether it is meant." if len(homes) == 1 else ADVICE


def _files_by_heading(atlas: Atlas) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for file, document in atlas.texts():
        if file.standing != "shipped":
            for heading in document.headings:
                found.setdefault(_words(heading.text), set()).add(file.path)
    return found


def _by_number(atlas: Atlas, citation: Citation) -> Claim | None:
    """A reworded heading that keeps its number is the same. There is no edit: lists and ranges need a reader."""
    seen, path = citation.seen, citation.files[0]
    claim, today = seen.claim("section", f"§{seen.text}"), atlas.derive(_sections, path, None)
    reachable = (one for each in _with_imports(atlas, path) for one in atlas.derive(_sections, each, None))
    is_there = any(one.number == seen.text for one in reachable)
    witness = next(iter(seen.witnesses(atlas, by_line=True)), None)
    then = atlas.derive(_sections, path, witness) if witness else []
    meant = [one for one in then if one.is_a_heading and one.number == seen.text]
    heirs = [one.number for one in today if one.is_a_heading and one.main == meant[0].main] if meant else []
    heir = heirs[0] if len(heirs) == 1 and heirs[0] != seen.text else ""
    if len(meant) != 1 or (is_there and not heir):
        return claim.holding(path, f"`{path}` has a section of this number.") if is_there else None
    fate = f"is now section {heir}" if heir else "no longer has that number, or is gone"
    staleness = Staleness(
        f"section {seen.text}",
        f"What was section {seen.text} of `{path}` {fate}.",
        "section",
        seen.source.is_instruction,
        f"Write `{heir}`, or cite the section by its title." if heir else ADVICE,
        (f"It had that number when this line was written ({witness}).",),
        missing=path,
    )
    return claim.stale(staleness, path)
