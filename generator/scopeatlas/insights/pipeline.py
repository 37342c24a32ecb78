"""Runs the analyzers of one scan, and joins their reports with those that others wrote."""

from itertools import starmap
from pathlib import Path
from typing import Any, NamedTuple

from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.analyzers.agent_context import agent_context_report
from scopeatlas.insights.analyzers.git_history import git_history_report
from scopeatlas.insights.analyzers.github_data import github_report
from scopeatlas.insights.analyzers.source_code import source_code_report
from scopeatlas.insights.inventory.report import report_on
from scopeatlas.insights.logs.pooled import Pooled
from scopeatlas.insights.logs.report import agent_logs_report
from scopeatlas.insights.logs.usage import unused
from scopeatlas.insights.synthesis.findings import synthesize
from scopeatlas.insights.synthesis.inputs import Inputs, Report
from scopeatlas.insights.synthesis.metadata import remarks
from scopeatlas.insights.synthesis.quotations import Quotations
from scopeatlas.insights.synthesis.report_folder import load_reports
from scopeatlas.insights.taxonomy import SOURCES
from scopeatlas.model.diagnostic import Review
from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.model.options import Options
from scopeatlas.repo.worktree import WorkTree

ABSENT = {
    "source_code": "No source code was found in a language that is indexed.",
    "git_history": "The folder has no git history.",
    "github_data": "No pull requests were given; see `--github`.",
    "agent_logs": "No transcripts were given; see `--logs`.",
}


class Synthesis(NamedTuple):
    """`document` is `findings.json` without its `scopeatlas` key.

    `reports` are the insight reports that we wrote, by their path below `data/`. `remarks` are lines for stderr.
    `log_reports` are those on agent logs, others' too.
    """

    document: dict[str, Any]
    reports: dict[str, dict[str, Any]]
    remarks: list[str]
    log_reports: list[Report]


def synthesize_scan(atlas: Atlas, review: Review, inventory: dict[str, Any], options: Options) -> Synthesis:
    quote = not options.no_source
    written = {
        "source_code": None if options.no_code else source_code_report(atlas),
        "git_history": git_history_report(atlas, name_people=options.name_people),
        "github_data": github_report(atlas, options.github) if options.github else None,
        "agent_context": agent_context_report(atlas, review, quote=quote),
        "agent_logs": agent_logs_report(atlas, _folder(atlas), options.logs) if options.logs else None,
        "context_inventory": inventory,
    }
    own = {SOURCES[source].report_file: report for source, report in written.items() if report}
    root = atlas.tree.root if isinstance(atlas.tree, WorkTree) else None
    others = load_reports(options.reports, root, taken=own, quote=quote) if options.reports else Inputs([])
    pooled = Pooled([*starmap(Report, own.items()), *others.reports])
    if idle := list(unused(atlas, pooled)):
        with_idle = report_on(atlas, review, options, inventory["context_inventory"], idle)
        own[SOURCES["context_inventory"].report_file] = with_idle
    absent = ABSENT | ({"source_code": "Left out by `--no-code`."} if options.no_code else {})
    if atlas.history.head:
        absent["git_history"] = "Git could not read the history of this clone."
    inputs = Inputs([*starmap(Report, own.items()), *others.reports], others.rejected, absent)
    document = synthesize(inputs, atlas.tree, atlas.history.now, Quotations(atlas.tree, atlas.documents, quote=quote))
    notes = remarks(document)
    if (logs := written["agent_logs"]) and not logs["metadata"]["scope"]["metrics"]["sessions_parsed"]:
        notes.append(f"Agent logs: {logs['metadata']['scope']['description']}")
    if options.reports and not others.reports:
        notes.append(f"Found no usable insight report in '{options.reports}'.")
    return Synthesis(document, own, notes, pooled.reports)


def pooled_logs(atlas: Atlas, options: Options) -> Pooled:
    """The counts of `--logs` and of the log reports in `--reports`, without the rest of a synthesis."""
    reports = list(load_reports(options.reports).reports) if options.reports else []
    if options.logs:
        reports.append(
            Report(SOURCES["agent_logs"].report_file, agent_logs_report(atlas, _folder(atlas), options.logs))
        )
    return Pooled(reports)


def _folder(atlas: Atlas) -> Path:
    if not isinstance(atlas.tree, WorkTree):
        raise ScopeatlasError("agent logs go with the work tree, not with a revision")
    return atlas.tree.root
