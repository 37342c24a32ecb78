"""A file's text as its page shows it: rendered, and as numbered source."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import groupby, pairwise
from urllib.parse import quote

from markupsafe import Markup

from scopeatlas.api.analysis import Analysis
from scopeatlas.graph.references import resolve_link
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import Diagnostic
from scopeatlas.model.slugs import github_slugs
from scopeatlas.parse.wrapped_text import unwrapped, with_wrapping_set_off
from scopeatlas.render.site.claims import Marked
from scopeatlas.render.site.urls import Urls, file_page
from scopeatlas.render.text.claim_marks import with_marks, with_tracers, with_tracers_as_marks
from scopeatlas.render.text.highlight import highlighted
from scopeatlas.render.text.note_text import note_markdown, properties_markdown
from scopeatlas.render.text.prose import scanned_markdown

WEB_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
LINE_FRAGMENT = re.compile(r"L(\d{1,9})")


class FileText:
    """Does its work when the template asks, which is in a worker process."""

    def __init__(self, analysis: Analysis, path: str, claims: Sequence[Marked] = ()) -> None:
        self._analysis = analysis
        self._claims = claims
        self._file = analysis.files[path]
        self._is_shipped = self._file.standing == "shipped"

    def rendered(self, urls: Urls, external_links: bool) -> Markup:
        analysis, path = self._analysis, self._file.path
        parsed, address = analysis.documents[path], partial(self._address, urls, external_links)
        if self._file.kind == "note":
            return scanned_markdown(note_markdown(analysis, path), address, parsed.headings, quick=self._is_shipped)
        document = unwrapped(parsed)
        with_claims, traced = with_tracers(parsed, self._claims)
        text = with_claims.body if document is parsed else with_wrapping_set_off(with_claims)
        html = scanned_markdown(text, address, document.headings, quick=self._is_shipped, is_traced=bool(traced))
        return with_tracers_as_marks(html, traced)

    def properties(self, urls: Urls, external_links: bool) -> list[tuple[str, Markup]]:
        found = properties_markdown(self._analysis, self._file.path) if self._file.kind == "note" else []
        address = partial(self._address, urls, external_links)
        return [(key, scanned_markdown(value, address, ())) for key, value in found]

    def loaded(self, urls: Urls, external_links: bool, cut_line: int | None) -> Markup:
        """What an agent gets of it, for a page that holds other files too."""
        document = self._analysis.documents[self._file.path]
        text = "\n".join(document.body.split("\n")[: cut_line and cut_line - 1])
        if not document.is_markdown:
            return Markup("<pre>{}</pre>").format(text)
        return scanned_markdown(text, partial(self._address, urls, external_links), ())

    def _address(self, urls: Urls, external_links: bool, target: str) -> str:
        if WEB_LINK.match(target):
            return quote(target, safe="/:?#@!$&()*+,;=%~") if external_links else ""
        return self._page_of(target, urls)

    def _page_of(self, target: str, urls: Urls) -> str:
        found = resolve_link(self._analysis.atlas.tree, self._file.path, target, self._file.aliases)
        if found.status != "found" or found.path not in self._analysis.files:
            return ""
        if not found.fragment:
            return urls.file(found.path)
        if line := _heading_lines(self._analysis, found.path).get(found.fragment.lower()):
            return urls.page(file_page(found.path), f"H{line}")
        numbered = LINE_FRAGMENT.match(found.fragment)
        return urls.file(found.path, int(numbered[1]) if numbered else 0)

    def source(self, by_line: Mapping[int, Sequence[Diagnostic]]) -> Iterator[tuple[Markup, Sequence[Diagnostic]]]:
        """Runs of lines, each with the diagnostics of its last line."""
        document = self._analysis.documents[self._file.path]
        text = document.text.removesuffix("\n")
        language = "" if document.is_markdown else paths.suffix(self._file.path).removeprefix(".")
        lines = highlighted(text, language, quick=self._is_shipped).split("\n")
        written = document.lines if self._claims else []
        for number, marked in groupby(self._claims, lambda one: one.claim.place.start_line):
            lines[number - 1] = with_marks(written[number - 1], marked)
        tagged = [f"<span id=L{number}>{line}</span>" for number, line in enumerate(lines, 1)]
        tags = {heading.line: "b" for heading in document.headings} | dict.fromkeys(by_line, "mark")
        for number, tag in tags.items():
            if 0 < number <= len(lines):
                tagged[number - 1] = f"<{tag} id=L{number}>{lines[number - 1]}</{tag}>"
        ends = sorted(number for number in by_line if 0 < number < len(lines))
        for start, end in pairwise([0, *ends, len(lines)]):
            yield Markup("".join(tagged[start:end])), by_line.get(end, ())


@lru_cache(maxsize=256)
def _heading_lines(analysis: Analysis, path: str) -> dict[str, int]:
    """A fragment, in lower case, names a heading by its slug or by its line."""
    headings = analysis.documents[path].headings
    lines = [heading.line for heading in headings]
    slugs = github_slugs(heading.text for heading in headings)
    return {f"l{line}": line for line in lines} | dict(zip(slugs, lines, strict=True))
