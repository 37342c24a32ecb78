"""Makes a page smaller."""

import re

import minify_html
from markupsafe import Markup

# The minifier holds some thirty times a page's size in memory.
MOST_MINIFIED = 4_000_000
# A page has invisible characters spelt out, so it cannot hold this one.
MARK = "\u2064"
STAND_IN = re.compile(rf"{MARK}(\d+){MARK}")
# A scanned file cannot write these, since its comments are shown as text.
AS_IS, END_AS_IS = "<!--as is-->", "<!--/as is-->"


def as_is(html: Markup) -> Markup:
    """Keeps well-formed HTML from the minifier, where that would take long and save little."""
    return Markup(f"{AS_IS}{html}{END_AS_IS}")


def minified(html: str) -> str:
    """Code is set aside meanwhile too: it has most of a site's elements, and no blank that could go."""
    kept: list[str] = []
    frame = _set_aside(_set_aside(html, AS_IS.removesuffix(">"), END_AS_IS, kept), "<pre", "</pre>", kept)
    if len(frame) > MOST_MINIFIED:
        return html
    small = minify_html.minify(frame, keep_closing_tags=True, keep_html_and_head_opening_tags=True)
    return _put_back(small, kept)


def _set_aside(html: str, opening: str, closing: str, kept: list[str]) -> str:
    """Moves what stands between such tags to `kept`, and leaves its number. `opening` lacks its `>`."""
    *pieces, end = html.split(closing)
    frames = []
    for piece in pieces:
        tag = piece.rfind(opening)
        start = (piece.find(">", tag) + 1 if tag >= 0 else 0) or len(piece)
        frames.append(f"{piece[:start]}{MARK}{len(kept)}{MARK}{closing}")
        kept.append(piece[start:])
    return "".join([*frames, end])


def _put_back(html: str, kept: list[str]) -> str:
    if MARK not in html:
        return html
    return STAND_IN.sub(lambda found: _put_back(kept[int(found[1])], kept), html)
