"""Turns Obsidian's Markdown into plain Markdown, so that a note's page has working links and callouts."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from scopeatlas.api.analysis import Analysis
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.safe_text import for_markdown
from scopeatlas.model.vault import NoteLink, WrittenLink
from scopeatlas.vault.fragments import fragments_of
from scopeatlas.vault.graph import vault_index
from scopeatlas.vault.roots import indexing_roots
from scopeatlas.vault.syntax import Edit, in_prose, scan, spliced

MARKS = re.compile(
    rb"(?<=>)[ ]?\[!(?P<callout>[\w-]++)(?:\|[\w -]*+)?\][+-]?[ \t]*+(?=(?P<title>[^\n]{0,1000}+)$)"
    rb"|==(?P<highlight>[^\s=`][^\n=`]{0,500}+)(?<! )=="
    rb"|(?<!\S)\^[A-Za-z0-9-]++$",
    re.M,
)
CALLOUT_TONES = {
    "good": "tip hint important success check done",
    "warn": "question help faq warning caution attention",
    "bad": "failure fail missing danger error bug",
    "plain": "example quote cite",
}
TONE_OF = {kind: tone for tone, kinds in CALLOUT_TONES.items() for kind in kinds.split()}


def note_markdown(analysis: Analysis, path: str) -> str:
    """A note's public body, with each link written from the repository's root."""
    atlas, body = analysis.atlas, analysis.published(path).body
    vault = vault_index(atlas).vaults[indexing_roots(atlas, path)[0]]
    edits = [(link.start, link.end, _link(atlas, vault.resolve(path, link))) for link in scan(body).links]
    edits += [edit for match in in_prose(body, MARKS) for edit in _mark_edits(match)]
    return spliced(body.encode(), sorted(edits, key=lambda edit: edit[:2]))


def _mark_edits(match: re.Match[bytes]) -> Iterator[Edit]:
    """Only the marks are replaced, so that links between them still work."""
    if match["callout"]:
        kind = match["callout"].decode().lower()
        title = "" if match["title"] else for_markdown(kind.capitalize())
        yield match.start(), match.end(), f' <span class="callout callout-{TONE_OF.get(kind, "note")}">{title}'
        yield match.end("title"), match.end("title"), "</span>"
    elif match["highlight"]:
        yield match.start(), match.start("highlight"), "<mark>"
        yield match.end("highlight"), match.end(), "</mark>"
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
    return f"{'Embedded: ' * written.is_embed}[{_label(written)}](<{address}>)"


def _label(link: WrittenLink) -> str:
    if link.form == "markdown" and link.label:
        return link.label
    return for_markdown(link.label or " > ".join(filter(None, [link.name, *link.fragment.split("#")])))
