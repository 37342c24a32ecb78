"""`inventory`: the context inventory as JSON."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from scopeatlas.cli.options import open_analysis
from scopeatlas.cli.output import json_text, say
from scopeatlas.insights.inventory.report import refreshed, violations
from scopeatlas.insights.json_files import BadFileError, read_json
from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.model.wording import count
from scopeatlas.render.site.writer import write_file

REPORT_KEYS = ("metadata", "context_inventory", "executive_summary", "insights", "summary_statistics")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, metavar="ROOT", help="the repository (default: this one)")
    parser.add_argument(
        "--out",
        "--output",
        "-o",
        default="-",
        metavar="FILE",
        help="the file to write or refresh (default: `-`, for stdout)",
    )
    parser.set_defaults(include_ignored=True)


def run(arguments: Namespace) -> int:
    file = None if arguments.out == "-" else Path(arguments.out)
    earlier = _earlier(file) if file and file.exists() else {}
    analysis, _ = open_analysis(arguments, [file] if file else [])
    report = refreshed(earlier, analysis.inventory)
    entries = report["context_inventory"]["files"]
    if breach := next(violations(entries), None):
        raise ScopeatlasError(f"the inventory breaks a rule of its format: {breach}")
    for diagnostic in analysis.diagnostics:
        if diagnostic.code == "invalid-config":
            say(f"{diagnostic.sources[0]}: {diagnostic.message}")
    if file is None:
        sys.stdout.write(json_text(report))
        return 0
    write_file(file, json_text(report))
    wrote = f"Wrote {count(len(entries), 'entry', 'entries')} to {file}."
    say(wrote if entries else f"{wrote} No agent context was found.")
    return 0


def _earlier(file: Path) -> dict[str, Any]:
    if not file.is_file():
        raise ScopeatlasError(f"'{file}' is not a regular file; give --out a file's name, or `-` for stdout")
    try:
        earlier = read_json(file) if file.stat().st_size else {}
    except BadFileError as error:
        raise ScopeatlasError(f"'{file}' was not overwritten, because {error}") from None
    if not isinstance(earlier, dict) or (earlier and earlier.keys().isdisjoint(REPORT_KEYS)):
        raise ScopeatlasError(f"'{file}' was not overwritten, because it is not an inventory report")
    return earlier
