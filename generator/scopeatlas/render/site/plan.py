"""Every page is known before any is written, so that no link can lead nowhere."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, NamedTuple

from scopeatlas.fix.preview import Preview
from scopeatlas.model.diagnostic import Diagnostic
from scopeatlas.model.grouping import grouped

HOME = "index.html"
REPORT = "report.html"
# The entries of the navigation, one for each of the reader's questions. A page joins one with its `group`.
Group = Literal["Overview", "What to fix", "What agents get", "What is true", "Files", "What changed", "Search"]


class Page(NamedTuple):
    """A page of the site, and a chapter of the single file, unless `only` says otherwise.

    `template` gives what follows the title. `nav` is its label within its `group`; a page without one names
    the page that it sits `under`. Ids must be unique across all pages that the single file holds.
    """

    name: str
    title: str
    template: str
    values: Mapping[str, Any]
    nav: str = ""
    under: str = ""
    only: Literal["site", "report"] | None = None
    scripts: tuple[str, ...] = ()
    group: Group = "Overview"
    is_minified: bool = True

    @property
    def id(self) -> str:
        return page_id(self.name)


class SiteOptions(NamedTuple):
    """The flags that change how output looks, and not what it says."""

    theme: Path | None = None
    intro: str = ""
    base_url: str = ""
    no_js: bool = False
    external_links: bool = False


class Plan:
    """The pages of one output: a site, or with `single` one file.

    `line_counts` has the files whose lines can be linked to. `stamp` says which commit was scanned, and
    `forge` is the address of a line there, with `{path}` and `{line}` to fill in. `previews` shows a repair.
    """

    def __init__(
        self,
        title: str,
        pages: Iterable[Page],
        *,
        single: bool = False,
        line_counts: Mapping[str, int] | None = None,
        stamp: str = "",
        forge: str = "",
        previews: Callable[[Diagnostic], Sequence[Preview]] = lambda diagnostic: (),
    ) -> None:
        self.title = title
        self.single = single
        self.pages = {page.name: page for page in pages if page.only != ("site" if single else "report")}
        self.nav = [page for page in self.pages.values() if page.nav]
        self.groups = grouped((page.group, page) for page in self.nav)
        self.line_counts = line_counts or {}
        self.stamp = stamp
        self.forge = forge
        self.previews = previews


def page_name(folder: str, key: str, label: str = "") -> str:
    """A slug and a hash: hosts drop names that start with `.` or `_`, and some disks fold letter case."""
    slug = re.sub(r"[^a-z0-9]+", "-", (label or key).lower())[-48:].strip("-") or "root"
    return f"{folder}/{slug}-{sha256(key.encode(errors='replace')).hexdigest()[:10]}.html"


def page_id(name: str) -> str:
    return name.removesuffix(".html").replace("/", "-")
