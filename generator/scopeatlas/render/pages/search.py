"""An index of every file and folder, which scripts turn into a search."""

from scopeatlas.api.analysis import Analysis
from scopeatlas.model import paths
from scopeatlas.model.grouping import grouped
from scopeatlas.render.site.plan import Page

SEARCH = "search.html"


def search_page(analysis: Analysis, no_js: bool) -> Page:
    folders = grouped((paths.parent(path), path) for path in analysis.files)
    values = {"folders": sorted(folders.items()), "rows": analysis.atlas.rows}
    scripts = ("elements.js", "search-data.js", "search.js")
    title = "Index" if no_js else "Search"
    return Page(SEARCH, title, SEARCH, values, nav=title, group="Search", only="site", scripts=scripts)
