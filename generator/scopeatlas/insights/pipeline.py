"""Runs the analyzers of one scan, and joins their reports with those that others wrote."""

from typing import Any, NamedTuple

from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.agent_context import agent_context_report
from scopeatlas.insights.reading import Report
from scopeatlas.insights.source_code import source_code_report
from scopeatlas.insights.synthesis import Inputs, synthesize
from scopeatlas.insights.taxonomy import SOURCES
from scopeatlas.model.diagnostic import Review
from scopeatlas.model.options import Options


class Synthesis(NamedTuple):
    """`document` is `findings.json` without its `scopeatlas` key.

    `reports` are the insight reports that we wrote, by their path below `data/`. `remarks` are lines for stderr.
    """

    document: dict[str, Any]
    reports: dict[str, dict[str, Any]]
    remarks: list[str]


def synthesize_scan(atlas: Atlas, review: Review, inventory: dict[str, Any], options: Options) -> Synthesis:
    written = [agent_context_report(atlas, review, quote=not options.no_source), inventory]
    written += filter(None, [None if options.no_code else source_code_report(atlas)])
    own = {SOURCES[report["metadata"]["data_source"]].report_file: report for report in written}
    return Synthesis(synthesize(Inputs([Report(*item) for item in own.items()]), atlas.tree), own, [])
