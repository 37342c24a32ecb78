"""`synthesize`: `findings.json` and `report.html` from insight reports alone."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from scopeatlas.cli.output import json_text, say
from scopeatlas.insights.synthesis.findings import synthesize
from scopeatlas.insights.synthesis.metadata import remarks
from scopeatlas.insights.synthesis.quotations import Quotations
from scopeatlas.insights.synthesis.report_folder import load_reports
from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.model.wording import count, listing
from scopeatlas.parse.settings import load_settings
from scopeatlas.render.site.single_file import findings_report
from scopeatlas.render.site.writer import write_file
from scopeatlas.repo.history import History
from scopeatlas.repo.root import find_root, open_tree
from scopeatlas.vault.library import PublicLibrary

SCAN = re.compile(rb'"scopeatlas":\s*\{\s*"schemaVersion"')


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("reports", type=Path, metavar="REPORTS_DIR", help="a folder of insight reports")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="where to write the two files")
    parser.add_argument("--theme", type=Path, metavar="DIR", help="templates that replace those of the default theme")


def run(arguments: Namespace) -> int:
    root = find_root(Path(), arguments.root) if arguments.root else None
    tree = open_tree(root, include_ignored=True) if root else None
    inputs = load_reports(arguments.reports, root.path if root else None)
    quotations = None
    if root and any(report.is_second_reader for report in inputs.reports):
        # An ignored file may be cited, but not quoted.
        public = open_tree(root, include_ignored=False)
        quotations = Quotations(public, PublicLibrary(public, load_settings(public, arguments.config)))
    document = synthesize(inputs, tree, History(None).now, quotations)
    for line in remarks(document):
        say(line)
    if not inputs.reports:
        raise ScopeatlasError(f"found no usable insight report in '{arguments.reports}'")
    contents = {"findings.json": json_text(document), "report.html": findings_report(document, arguments.theme)}
    for name in contents:
        _check_replaceable(arguments.output / name)
    for name, content in contents.items():
        write_file(arguments.output / name, content)
    metadata = document["metadata"]
    if missing := [gap["source"] for gap in metadata["missing_sources"]]:
        say(f"No report for {listing(missing, len(missing))}.")
    tally = ", ".join(f"{number:,} {fate}" for fate, number in metadata["insight_counts"].items())
    say(
        f"Insights: {tally}. Wrote {count(len(document['findings']), 'finding')} to {arguments.output / 'report.html'}."
    )
    return 0


def _check_replaceable(file: Path) -> None:
    """The folder may hold anything, such as the reports. Only the output of an earlier synthesis is replaced."""
    if file.parent.is_file():
        raise ScopeatlasError(f"the output '{file.parent}' is not a folder")
    content = file.read_bytes() if file.is_file() else b""
    # What `build` and `report` wrote also holds a scan, which would be lost.
    if file.exists() and (b'"overall_score"' not in content or SCAN.search(content)):
        raise ScopeatlasError(f"'{file}' exists and is not an earlier synthesis; move it, or choose another folder")
