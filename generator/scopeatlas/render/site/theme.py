"""Templates and styles. A user's theme folder overrides ours by file."""

import re
from importlib.resources import files
from pathlib import Path

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from scopeatlas.agents.registry import AGENTS
from scopeatlas.insights.taxonomy import SOURCES
from scopeatlas.model import paths
from scopeatlas.model.document import Block
from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.model.tokens import estimate_tokens
from scopeatlas.model.version import VERSION
from scopeatlas.model.wording import count, listing, sentence, shorten
from scopeatlas.render.site.filters import filter_styles, weights

DEFAULT_THEME = Path(str(files("scopeatlas.themes"))) / "default"
ASSETS = Path(str(files("scopeatlas.assets")))
FIRST_STYLES = ("tokens.css", "base.css", "components.css")
CUSTOM_STYLES = "custom.css"
CODE_SPAN = re.compile(r"`([^`]+)`")


def environment(theme: Path | None, compiled: BytecodeCache | None = None) -> Environment:
    """An override can extend the template that it replaces as `default/NAME`."""
    if theme and not theme.is_dir():
        raise ScopeatlasError(f"the theme '{theme}' is not a folder")
    jinja = Environment(
        loader=FileSystemLoader([*filter(None, [theme]), DEFAULT_THEME, DEFAULT_THEME.parent], encoding="utf-8-sig"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        optimized=False,
        bytecode_cache=compiled,
    )
    jinja.globals["version"] = VERSION
    jinja.filters.update(
        agent=agent_title,
        basis=lambda agent: AGENTS[agent].basis,
        basename=paths.basename,
        counted=count,
        instruction=instruction,
        listing=listing,
        message=message,
        number="{:,}".format,
        quoted="`{}`".format,
        sentence=sentence,
        shorten=shorten,
        source=source_title,
        tokens=estimate_tokens,
        weights=weights,
    )
    return jinja


def stylesheet(theme: Path | None) -> str:
    found = {file.name: file for folder in (ASSETS / "css", theme) if folder for file in folder.glob("*.[cC][sS][sS]")}
    last = ["print.css", *sorted(name for name in found if name.lower() == CUSTOM_STYLES)]
    names = [*FIRST_STYLES, *sorted(found.keys() - {*FIRST_STYLES, *last}), *last]
    written = "".join(found[name].read_text("utf-8-sig", "replace") for name in names if name in found)
    return (filter_styles() + written).strip()


def agent_title(agent: str) -> str:
    return AGENTS[agent].title if agent in AGENTS else agent


def source_title(source: str) -> str:
    return SOURCES[source].title if source in SOURCES else source


def message(text: str) -> Markup:
    """One of our messages, whose backticks mark code."""
    return Markup(CODE_SPAN.sub(r"<code>\1</code>", str(escape(text))))


def instruction(block: Block) -> Markup:
    """A block's text with its code spans marked."""
    pieces, done = [], 0
    for span in block.spans:
        if span.text and span.offset >= done and block.text.startswith(span.text, span.offset):
            pieces += [escape(block.text[done : span.offset]), Markup("<code>{}</code>").format(span.text)]
            done = span.offset + len(span.text)
    return Markup().join([*pieces, block.text[done:]])
