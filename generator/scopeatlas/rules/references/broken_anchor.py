"""A link names a heading or a line that its file does not have."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from itertools import islice

from scopeatlas.claims.links.doubts import is_a_log
from scopeatlas.claims.links.written import Written, links_that_are
from scopeatlas.claims.skill_origins import is_borrowed
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import at
from scopeatlas.model.document import Document
from scopeatlas.model.errors import nearest
from scopeatlas.model.slugs import github_slug, github_slugs
from scopeatlas.rules.repairs.anchors import MOST_COMPARED, meant_anchor
from scopeatlas.rules.repairs.links import retargeting
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.vault.graph import is_withheld, vault_index, vaults

LINES = re.compile(r"L(\d{1,9})(?:C\d+)?(?:-L?(\d{1,9})(?:C\d+)?)?")
NO_HEADING_FITS = "Link to a heading that exists, or drop the fragment."
RAW_HEADING = re.compile(r"^#{2,6} (.+)", re.M)
IMAGE = re.compile(r"\[?!\[[^\[\]]*+\]\([^()]*+\)(?:\]\([^()]*+\))?|<img [^<>]*+>")
CUSTOM_ID = re.compile(r"\{:? ?#([\w-]+) ?\}")
# Pages that a site generator fills in have headings that their source does not show.
GENERATED_HEADINGS = re.compile(r"^(?:::: \w|import .* from |\{%|--8<--)", re.M)


def check(atlas: Atlas) -> Iterator[Fault]:
    yield from _in_agent_files(atlas)
    if vaults(atlas):
        yield from _in_notes(atlas)


def _in_notes(atlas: Atlas) -> Iterator[Fault]:
    from scopeatlas.vault.anchors import missing_anchors

    for missing in missing_anchors(atlas):
        yield Fault(
            f"`{missing.target}` has no {missing.kind} `{missing.fragment}`.",
            [at(missing.path, missing.line)],
            subject=missing.link,
            suggestion=f"The closest is `{missing.nearest}`." if missing.nearest else NO_HEADING_FITS,
            severity="info" if vault_index(atlas).notes[missing.path].role == "archive" else None,
            cause="note",
        )


def _in_agent_files(atlas: Atlas) -> Iterator[Fault]:
    anchors: dict[str, dict[str, None]] = {}
    is_generated = cache(GENERATED_HEADINGS.search)
    in_code = cache(lambda path: _headings_in_code(atlas.documents[path]))
    for written in links_that_are(atlas, "found"):
        path, fragment = written.resolution.path, written.resolution.fragment
        # Distant pages are mostly a documentation site's, whose generator has slugs of its own.
        if not fragment or written.file.hops > 1 or not atlas.tree.is_file(path) or is_withheld(atlas, path):
            continue
        if lines := LINES.fullmatch(fragment):
            yield from _past_the_end(atlas, written, int(lines[2] or lines[1]))
        elif paths.suffix(path) in (".md", ".mdc", ".markdown") and (document := atlas.documents[path]).text:
            if path not in anchors:
                anchors[path] = dict.fromkeys(_anchors(document))
            if _comparable(fragment) not in anchors[path] and not is_generated(document.text):
                fault, line = _no_such_heading(atlas, written, anchors[path]), in_code(path).get(fragment)
                yield _hidden_by_a_fence(fault, line) if line else fault


def _comparable(fragment: str) -> str:
    # Editors disagree on whether the selector that follows an emoji is part of the anchor.
    return fragment.lower().removeprefix("user-content-").replace("\ufe0f", "")


def _anchors(document: Document) -> list[str]:
    slugs = github_slugs(heading.text for heading in document.headings)
    slugs += _slugs_without_images(document)
    return [*map(_comparable, (*slugs, *document.html_anchors, *CUSTOM_ID.findall(document.text))), "top", "readme"]


def _slugs_without_images(document: Document) -> list[str]:
    """GitHub leaves a badge's text out of the slug, and keeps the blank before it."""
    if "![" not in document.text and "<img" not in document.text:
        return []
    lines = document.lines
    titles = (lines[heading.line - 1].lstrip("# ").rstrip() for heading in document.headings)
    return [github_slug(IMAGE.sub("", title)) for title in titles if IMAGE.search(title)]


def _past_the_end(atlas: Atlas, written: Written, line: int) -> Iterator[Fault]:
    text = atlas.tree.read_text(written.resolution.path)
    if text and line > (length := text.count("\n") + (not text.endswith("\n"))):
        message = f"The link to {written.shown} is past the end of the file, which has {length:,} lines."
        suggestion = "Name the function or section; line numbers drift."
        is_told = written.is_read_in_place and not is_a_log(written.file)
        yield Fault(message, written.sources, written.target, suggestion, (), None if is_told else "info", "line")


def _no_such_heading(atlas: Atlas, written: Written, anchors: Collection[str]) -> Fault:
    path, fragment = written.resolution.path, written.resolution.fragment
    similar = nearest(fragment, islice(anchors, min(max(len(anchors) - 2, 0), MOST_COMPARED)), cutoff=0.6)
    # Other renderers make slugs that differ in punctuation alone, and an agent finds the heading all the same.
    is_cosmetic = similar is not None and re.sub(r"[\W_]", "", fragment.lower()) == re.sub(r"[\W_]", "", similar)
    similar = similar if is_cosmetic or nearest(fragment, [similar or ""], cutoff=0.8) else None
    # Any other page may belong to a documentation site, where its anchor works as it is.
    is_for_agents = written.is_read_in_place and written.file.standing != "linked"
    meant = meant_anchor(atlas, written.file.path, written.links, path, fragment) if is_for_agents else None
    # An agent reads a skill's own pages whole.
    is_harmless = is_cosmetic or written.file.kind == "bundled" or is_borrowed(atlas, written.file)
    # An imported page arrives whole, and may be a documentation site's or a generator's too.
    is_harmless |= written.file.kind == "document" and path == written.file.path and not meant
    old = f"#{written.target.partition('#')[2]}"
    return Fault(
        f"{'This file' if path == written.file.path else f'`{path}`'} has no heading for `#{fragment}`.",
        written.sources,
        subject=written.target,
        suggestion=f"The closest is `#{meant or similar}`." if meant or similar else NO_HEADING_FITS,
        severity=None if is_for_agents and not is_harmless else "info",
        cause="heading",
        edits=retargeting(atlas, written.file.path, written.links, old, f"#{meant}") if meant else (),
    )


def _headings_in_code(document: Document) -> dict[str, int]:
    """Each slug with the line of its code block."""
    return {slug: one.line for one in document.fences for slug in github_slugs(RAW_HEADING.findall(one.text))}


def _hidden_by_a_fence(fault: Fault, line: int) -> Fault:
    """An agent reads the raw text, and finds it."""
    suggestion = f"The code block at line {line:,} holds that heading: see whether its fences match."
    return fault._replace(suggestion=suggestion, severity="info", edits=())


RULE = Rule("warning", check)
