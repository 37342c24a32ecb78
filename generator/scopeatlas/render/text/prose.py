"""Markdown as safe HTML: a scanned file's, and the site's own."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from html import escape, unescape
from itertools import accumulate
from typing import TYPE_CHECKING

import nh3
import pyromark
from markupsafe import Markup

from scopeatlas.model.document import Heading
from scopeatlas.render.text.highlight import highlighted
from scopeatlas.render.text.tracers import TRACER, split_address

if TYPE_CHECKING:
    from markdown import Markdown

OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
TAGS = frozenset(
    "a b blockquote br code del details div em h1 h2 h3 h4 h5 h6 hr i kbd li mark ol p pre span strong sub summary sup "
    "table tbody td th thead tr ul".split()
)
# Agents read comments and tags such as <example>, so these are shown where a browser would hide them.
OTHER_TAG = re.compile(rf"<(?!/?(?:{'|'.join(sorted(TAGS))})[\s/>])")
RAW_TAG = re.compile("<[A-Za-z]")
# Deep nesting takes the sanitiser quadratic time, and overflows the minifier's stack.
MOST_RAW_TAGS = 10_000
MOST_DEPTH = 200
IMAGE = re.compile(r'<img src="[^"<>]*" alt="([^"<>]*)"(?: title="[^"<>]*")? />')
KEPT_CLASS = re.compile(r"(?:(?:callout[\w-]*|dead-link|language-[\w+-]+) ?)+", re.ASCII)
# These read the sanitiser's output, in which every attribute is one that we let through.
CODE_BLOCK = re.compile(r'<pre><code class="language-([\w+-]+)">([^<]*)</code></pre>')
HEADING = re.compile(r"<(/?)h([1-6])>")
NESTING = re.compile("<(?!br>|hr>)(/?)")
TABLE = '<div class="scroll" role="group" aria-label="Table" tabindex="0"><table>'


def scanned_markdown(
    text: str,
    address: Callable[[str], str],
    headings: Sequence[Heading],
    *,
    quick: bool = False,
    is_traced: bool = False,
) -> Markup:
    """`address` gives the URL for a written link, or nothing to leave it as text. Headings get the id `H<line>`.

    Where the text `is_traced`, the tracer in a link's target goes to the end of its URL.
    """

    def kept(tag: str, name: str, value: str) -> str | None:
        if name == "href":
            target, trace = split_address(value) if is_traced else (value, "")
            return (address(target) or "") + trace or None
        is_plain = value.isdigit() if name == "start" else len(value) < 80 and KEPT_CLASS.fullmatch(value)
        return value if is_plain else None

    if len(RAW_TAG.findall(text)) > MOST_RAW_TAGS:
        return _unrendered(headings)
    html = IMAGE.sub(r"<em>[image: \1]</em>", pyromark.html(text, options=OPTIONS))
    html = nh3.clean(
        OTHER_TAG.sub("&lt;", html),
        tags=set(TAGS),
        attributes={"a": {"href"}, "ol": {"start"}}
        | {tag: {"class"} for tag in ("blockquote", "code", "div", "p", "span")},
        attribute_filter=kept,
        url_schemes={"http", "https", "mailto", "mdc"},
        link_rel=None,
    )
    if max(accumulate(-1 if closes else 1 for closes in NESTING.findall(html)), default=0) > MOST_DEPTH:
        return _unrendered(headings)
    html = _with_scrolling_tables(_with_heading_ids(html, headings))
    return Markup(CODE_BLOCK.sub(partial(_code_block, quick=quick), html))


def _unrendered(headings: Sequence[Heading]) -> Markup:
    return Markup(_with_heading_ids('<p class="empty">It has too much markup to be shown here.</p>', headings))


def _with_scrolling_tables(html: str) -> str:
    return html.replace("<table>", TABLE).replace("</table>", "</table></div>")


def _code_block(match: re.Match[str], *, quick: bool) -> str:
    code = unescape(match[2]).removesuffix("\n")
    plain = TRACER.sub("", code)
    html = highlighted(plain, match[1].lower(), quick=quick)
    if plain != code:
        # A claim's mark would cut across the colours of its line.
        lines = zip(code.split("\n"), html.split("\n"), strict=True)
        html = "\n".join(escape(line, quote=False) if TRACER.search(line) else coloured for line, coloured in lines)
    return f"<pre><code>{html}</code></pre>"


def _with_heading_ids(html: str, headings: Sequence[Heading]) -> str:
    """Headings also move two levels down, below those of the page."""
    pending = list({heading.line: heading for heading in reversed(headings)}.values())

    def moved(match: re.Match[str]) -> str:
        is_next = not match[1] and pending and pending[-1].level == int(match[2])
        identity = f' id="H{pending.pop().line}"' if is_next else ""
        return f"<{match[1]}h{min(int(match[2]) + 2, 6)}{identity}>"

    html = HEADING.sub(moved, html)
    return html + "".join(f'<span id="H{heading.line}"></span>' for heading in pending)


def own_markdown(text: str, top_level: int) -> Markup:
    """A rule's manual or an `--intro`. Only links to other sites are kept, since others would lead nowhere."""
    html = _own_converter().reset().convert(text)
    html = HEADING.sub(lambda match: f"<{match[1]}h{min(int(match[2]) + top_level - 1, 6)}>", html)
    clean = nh3.clean(
        html,
        tags=set(TAGS),
        attributes={"a": {"href"}},
        url_relative="deny",
        link_rel=None,
        url_schemes={"http", "https", "mailto"},
    )
    return Markup(_with_scrolling_tables(clean))


@cache
def _own_converter() -> "Markdown":
    from markdown import Markdown

    return Markdown(extensions=["fenced_code", "tables"])
