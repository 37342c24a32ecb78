"""The Changes page: what `--since` found."""

from collections.abc import Iterable

from scopeatlas.api.analysis import Analysis
from scopeatlas.render.diff.view import Cut, DiffView, cost_change
from scopeatlas.render.site.plan import Page

NAME = "changes.html"
SITE_CUT = Cut(diagnostics=500, places=200, files=1000, edits=200, remarks=500)
REPORT_CUT = Cut(diagnostics=100, places=25, files=100, edits=15, remarks=100)


def pages(analysis: Analysis) -> Iterable[Page]:
    if not analysis.options.since:
        return ()
    from scopeatlas.api.changes import changes_since

    difference = changes_since(analysis, analysis.options.since)
    site, report = ({"cost_change": cost_change, "view": DiffView(difference, cut)} for cut in (SITE_CUT, REPORT_CUT))
    page = Page(NAME, "Changes", NAME, site, nav="Changes", group="What changed", only="site")
    return page, page._replace(values=report, only="report")
