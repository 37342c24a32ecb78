"""Markdown as safe HTML: a scanned file's, and the site's own."""

import re
from collections.abc import Callable, Sequence
from html import unescape

import nh3
import pyromark
from markupsafe import Markup

from scopeatlas.render.highlight import highlighted

OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_STRIKETHROUGH
TAGS = frozenset(
    "a b blockquote br code del details div em h1 h2 h3 h4 h5 h6 hr i kbd li mark ol p pre span strong sub summary sup "
    "table tbody td th thead tr ul".split()
)
# Agents read comments and tags such as <example>, so these are shown where a browser would hide them.
OTHER_TAG = re.compile(rf"<(?!/?(?:{'|'.join(sorted(TAGS))})[\s/>])")
IMAGE = re.compile(r'<img src="[^"<>]*" alt="([^"<>]*)"(?: title="[^"<>]*")? />')
KEPT_CLASS = re.compile(r"(?:(?:callout[\w-]*|dead-link|language-[\w+-]+) ?)+", re.ASCII)
# These read the sanitiser's output, in which every attribute is one that we let through.
CODE_BLOCK = re.compile(r'<pre><code class="language-([\w+-]+)">([^<]*)</code></pre>')
HEADING = re.compile(r"<(/?)h([1-6])>")
TABLE = '<div class="scroll" role="group" aria-label="Table" tabindex="0"><table>'


def scanned_markdown(text: str, address: Callable[[str], str], heading_lines: Sequence[int]) -> Markup:
    """`address` gives the URL for a written link, or nothing to leave it as text. Headings get the id `H<line>`."""

    def kept(tag: str, name: str, value: str) -> str | None:
        if name == "href":
            return address(value) or None
        is_plain = value.isdigit() if name == "start" else len(value) < 80 and KEPT_CLASS.fullmatch(value)
        return value if is_plain else None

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
    html = _with_heading_ids(html, heading_lines).replace("<table>", TABLE).replace("</table>", "</table></div>")
    return Markup(CODE_BLOCK.sub(_code_block, html))


def _code_block(match: re.Match[str]) -> str:
    code = unescape(match[2]).removesuffix("\n")
    return f"<pre><code>{highlighted(code, match[1].lower())}</code></pre>"


def _with_heading_ids(html: str, lines: Sequence[int]) -> str:
    """Headings also move two levels down, below those of the page."""
    pending = iter(dict.fromkeys(lines))

    def moved(match: re.Match[str]) -> str:
        line = None if match[1] else next(pending, None)
        identity = f' id="H{line}"' if line else ""
        return f"<{match[1]}h{min(int(match[2]) + 2, 6)}{identity}>"

    html = HEADING.sub(moved, html)
    return html + "".join(f'<span id="H{line}"></span>' for line in pending)


def own_markdown(text: str, top_level: int) -> Markup:
    """A rule's manual or an `--intro`. Only links to other sites are kept, since others would lead nowhere."""
    from markdown import markdown

    html = markdown(text, extensions=["fenced_code", "tables"])
    html = HEADING.sub(lambda match: f"<{match[1]}h{min(int(match[2]) + top_level - 1, 6)}>", html)
    clean = nh3.clean(
        html,
        tags=set(TAGS),
        attributes={"a": {"href"}},
        url_relative="deny",
        link_rel=None,
        url_schemes={"http", "https", "mailto"},
    )
    return Markup(clean.replace("<table>", TABLE).replace("</table>", "</table></div>"))
