"""A page for each context file. The single file holds only the instructions of those that load."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from scopeatlas.api.analysis import Analysis
from scopeatlas.model.chain import Row, Skipped
from scopeatlas.model.context import ContextFile, Edge
from scopeatlas.model.diagnostic import Diagnostic
from scopeatlas.model.document import Block
from scopeatlas.model.grouping import grouped
from scopeatlas.model.sections import sections_of
from scopeatlas.render.charts.picture import Node, Picture, draw, file_node
from scopeatlas.render.site.claims import marked_claims
from scopeatlas.render.site.plan import Page
from scopeatlas.render.site.published import published_review
from scopeatlas.render.site.urls import file_page
from scopeatlas.render.text.file_text import FileText

INSTRUCTIONS = "instructions.html"
MOST_NEIGHBOURS = 8
KINDS = {
    "entry": "Entry point",
    "bundled": "Bundled with a skill",
    "plugin": "Plugin manifest",
    "config": "Settings",
    "misplaced": "Misplaced agent file",
}
STANDINGS = {
    "project": "",
    "shipped": "Shipped for use in other repositories; it costs nothing here.",
    "linked": "Read only when an agent follows a link to it.",
    "vault": "A note of a vault, read only when an agent looks it up.",
}


class Reader(NamedTuple):
    """An agent that loads a file, with the first row where it does and the number of such rows."""

    agent: str
    row: Row
    row_count: int


def pages(analysis: Analysis) -> Iterator[Page]:
    atlas = analysis.atlas
    atlas.documents.preload(analysis.files)
    readers, skips = _readers(atlas.rows), _skips(atlas.skipped)
    diagnostics: dict[str, list[Diagnostic]] = defaultdict(list)
    links_in: dict[str, dict[str, Edge]] = defaultdict(dict)
    links_out: dict[str, dict[str, Edge]] = defaultdict(dict)
    for diagnostic in published_review(analysis).diagnostics:
        diagnostics[diagnostic.path].append(diagnostic)
    for edge in analysis.edges:
        if edge.source != edge.target:
            links_in[edge.target].setdefault(edge.source, edge)
            links_out[edge.source].setdefault(edge.target, edge)
    for path, file in analysis.files.items():
        has_instructions = path in readers or (file.kind in ("entry", "rule") and file.standing == "project")
        claims = marked_claims(analysis, path)
        values = {
            "file": file,
            "kind": KINDS.get(file.kind, file.kind.capitalize()),
            "standing": f"For {file.tool}, which is not modelled: it is checked, and is in no chain."
            if file.tool
            else STANDINGS[file.standing],
            "document": analysis.documents[path],
            "text": None if analysis.options.no_source else FileText(analysis, path, claims),
            "sections": _sections(analysis, path) if has_instructions else (),
            "costs": sections_of(analysis.documents[path])
            if path in readers and not analysis.options.no_source
            else (),
            "readers": readers.get(path, ()),
            "listed_by": atlas.listed_by.get(path, ()),
            "skips": skips.get(path, {}),
            "diagnostics": diagnostics[path],
            "tally": analysis.review.claims_by_file.get(path),
            "claims": claims,
            "by_line": _by_line(diagnostics[path]),
            "links_in": links_in[path].values(),
            "links_out": links_out[path].values(),
            "neighbourhood": partial(_neighbourhood, analysis.files, path, links_in[path], links_out[path]),
        }
        under = "vault.html" if file.kind == "note" else "inventory.html"
        # Nearly all of such a page is the file's own text, which cannot be made smaller.
        yield Page(file_page(path), path, "file.html", values, under=under, only="site", is_minified=False)
    yield from instruction_pages(analysis, atlas.loaded_by)


def instruction_pages(analysis: Analysis, loaded: Collection[str]) -> Iterator[Page]:
    shown = [] if analysis.options.no_source else loaded
    if shown:
        values = {"paths": shown}
        yield Page(INSTRUCTIONS, "Instructions", INSTRUCTIONS, values, nav="Instructions", group="Files", only="report")
    for path in shown:
        chapter = {"path": path, "sections": _sections(analysis, path)}
        yield Page(file_page(path), path, "file_instructions.html", chapter, under=INSTRUCTIONS, only="report")


def line_counts(analysis: Analysis) -> dict[str, int]:
    texts = () if analysis.options.no_source else ((path, analysis.documents[path].text) for path in analysis.files)
    return {path: text.removesuffix("\n").count("\n") + 1 for path, text in texts if text}


def _sections(analysis: Analysis, path: str) -> list[tuple[tuple[str, ...], list[Block]]]:
    blocks = () if analysis.options.no_source else analysis.documents[path].blocks
    return [(section, list(run)) for section, run in groupby(blocks, lambda block: block.section)]


def _readers(rows: Iterable[Row]) -> dict[str, list[Reader]]:
    found: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        for agent, chain in row.chains.items():
            for path in dict.fromkeys(scope.real_path for scope in chain.scopes):
                found[path][agent].append(row)
    return {path: [Reader(agent, at[0], len(at)) for agent, at in agents.items()] for path, agents in found.items()}


def _skips(skipped: Mapping[Skipped, Sequence[str]]) -> dict[str, dict[str, str]]:
    """For each file and agent, the first reason for which a chain lacks it."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for item, agents in skipped.items():
        for agent in agents:
            found[item.real_path].setdefault(agent, item.reason)
    return found


def _by_line(diagnostics: Iterable[Diagnostic]) -> dict[int, list[Diagnostic]]:
    return grouped((diagnostic.sources[0].start_line, diagnostic) for diagnostic in diagnostics)


def _neighbourhood(
    files: Mapping[str, ContextFile], path: str, links_in: Mapping[str, Edge], links_out: Mapping[str, Edge]
) -> Picture:
    def side(name: str, links: Mapping[str, Edge]) -> dict[Node, str]:
        # A file can stand on both sides, so its key says which.
        shown = list(links.items())[:MOST_NEIGHBOURS]
        return {file_node(files[other])._replace(key=f"{name} {other}"): edge.kind for other, edge in shown}

    before, after = side("from", links_in), side("to", links_out)
    links = [(node.key, path, kind) for node, kind in before.items()]
    links += [(path, node.key, kind) for node, kind in after.items()]
    centre = file_node(files[path], "current")._replace(page="")
    return draw([[column for column in (list(before), [centre], list(after)) if column]], links)
