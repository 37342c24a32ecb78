"""Turns Obsidian's Markdown into plain Markdown, so that a note's page has working links and callouts."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from scopeatlas.api.analysis import Analysis
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.safe_text import for_markdown
from scopeatlas.model.vault import NoteLink, WrittenLink
from scopeatlas.vault.fragments import fragments_of
from scopeatlas.vault.graph import vault_index
from scopeatlas.vault.library import public_library
from scopeatlas.vault.roots import indexing_roots
from scopeatlas.vault.syntax import Edit, in_prose, scan, spliced

CALLOUT = re.compile(rb"> ?\[!(?P<kind>[\w-]++)(?:\|[\w -]*+)?\][+-]?[ \t]*+(?=(?P<title>[^\n]{0,1000}+)$)", re.M)
HIGHLIGHT = re.compile(rb"==([^\s=`][^\n=`]{0,500}+)(?<! )==")
BLOCK_ID = re.compile(rb"\^(?<!\S\^)[A-Za-z0-9-]++$", re.M)
CALLOUT_TONES = {
    "good": "tip hint important success check done",
    "warn": "question help faq warning caution attention",
    "bad": "failure fail missing danger error bug",
    "plain": "example quote cite",
}
TONE_OF = {kind: tone for tone, kinds in CALLOUT_TONES.items() for kind in kinds.split()}


def note_markdown(analysis: Analysis, path: str) -> str:
    """A note's public body, with each link written from the repository's root."""
    atlas, body = analysis.atlas, analysis.documents[path].body
    vault = vault_index(atlas).vaults[indexing_roots(atlas, path)[0]]
    # The index has the links already, unless removing comments has moved them.
    if "%%" in public_library(atlas).whole(path).text:
        links = [vault.resolve(path, link) for link in scan(body).links]
    else:
        links = [link for link in vault.notes[path].links if not link.written.key]
    edits = [(link.written.start, link.written.end, _link(atlas, link)) for link in links]
    edits += [edit for match in in_prose(body, (CALLOUT, HIGHLIGHT, BLOCK_ID)) for edit in _mark_edits(match)]
    return spliced(body.encode(), sorted(edits, key=lambda edit: edit[:2]))


def _mark_edits(match: re.Match[bytes]) -> Iterator[Edit]:
    """Only the marks are replaced, so that links between them still work."""
    if match.re is CALLOUT:
        kind = match["kind"].decode().lower()
        title = "" if match["title"] else for_markdown(kind.capitalize())
        yield match.start(), match.end(), f'> <span class="callout callout-{TONE_OF.get(kind, "note")}">{title}'
        yield match.end("title"), match.end("title"), "</span>"
    elif match.re is HIGHLIGHT:
        yield match.start(), match.start(1), "<mark>"
        yield match.end(1), match.end(), "</mark>"
    else:
        yield match.start(), match.end(), ""


def _link(atlas: Atlas, link: NoteLink) -> str:
    written = link.written
    is_note = link.target in vault_index(atlas).notes
    if link.outcome == "dead":
        return f'<span class="dead-link">{_label(written)}</span>'
    if written.is_embed and not is_note:
        return f"<em>\\[attachment: {for_markdown(paths.basename(written.name))}\\]</em>"
    if not link.target:
        return _label(written)
    line = fragments_of(atlas, link.target).line(written) if is_note and written.fragment else None
    address = f"/{quote(link.target)}#L{line}" if line else f"/{quote(link.target)}"
    return f"{'Embedded: ' if written.is_embed else ''}[{_label(written)}](<{address}>)"


def _label(link: WrittenLink) -> str:
    if link.form == "markdown" and link.label:
        return link.label
    return for_markdown(link.label or " > ".join(filter(None, [link.name, *link.fragment.split("#")])))


def properties_markdown(analysis: Analysis, path: str) -> list[tuple[str, str]]:
    """Each property that has a value, with its links written as in the body."""
    atlas = analysis.atlas
    vault = vault_index(atlas).vaults[indexing_roots(atlas, path)[0]]

    def written(value: Any) -> str:
        text = str(value).lower() if isinstance(value, bool) else str(value).strip()
        whole = (link for link in scan(text).links if link.end - link.start == len(text.encode()))
        return next((_link(atlas, vault.resolve(path, link)) for link in whole), for_markdown(text))

    found = []
    for key, value in analysis.documents[path].header.items():
        items = [written(item) for item in (value if isinstance(value, list) else [value]) if item not in (None, "")]
        if items:
            found.append((str(key), ", ".join(items)))
    return found
