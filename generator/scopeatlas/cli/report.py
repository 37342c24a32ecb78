"""`report`: the single file alone."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from scopeatlas.api.analysis import Analysis
from scopeatlas.cli.options import add_findings_options, add_scan_options, open_analysis, whole_number
from scopeatlas.cli.output import say
from scopeatlas.cli.site_options import add_look_options, site_options
from scopeatlas.model import paths
from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.render.site.plan import SiteOptions
from scopeatlas.render.site.writer import write_file

STDOUT = Path("-")
DEFAULT_NAMES = {"html": "scopeatlas-report.html", "markdown": "scopeatlas-report.md", "packet": "scopeatlas-packet.md"}
USUAL_PARTS = 8


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("target", nargs="?", type=Path, metavar="TARGET", help="report on this path's chains only")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="`-` is stdout (default: scopeatlas-report.html or .md)"
    )
    parser.add_argument("--format", choices=DEFAULT_NAMES, default="html")
    parser.add_argument("--parts", type=whole_number, metavar="N", help=f"the packet's size (default: {USUAL_PARTS})")
    parser.add_argument("--force", action="store_true", help="overwrite the file if it exists")
    parser.add_argument("--archive", type=Path, metavar="DIR", help="write a dated note on the vault into this folder")
    add_look_options(parser)
    add_scan_options(parser)
    add_findings_options(parser)


def run(arguments: Namespace) -> int:
    _check_comparisons(arguments)
    _check_packet_flags(arguments)
    output = arguments.output or (None if arguments.archive else Path(DEFAULT_NAMES[arguments.format]))
    files = [output] if output and output != STDOUT else []
    for file in files:
        _check_writable(file, arguments.force)
    options = site_options(arguments)
    analysis, target = open_analysis(arguments, outputs=files)
    if output == STDOUT:
        sys.stdout.write(_report(analysis, target, arguments, options))
    elif output:
        write_file(output, _report(analysis, target, arguments, options))
        is_misnamed = arguments.format == "html" and output.suffix.lower() == ".md"
        say(f"Wrote {output} as HTML; for Markdown, add --format markdown" if is_misnamed else f"Wrote {output}")
    if arguments.archive:
        from scopeatlas.render.vault.archive import write_archive

        say(f"Wrote {write_archive(analysis, arguments.archive)}")
    if output and target is None and arguments.format != "packet":
        for remark in analysis.synthesis.remarks:
            say(remark)
    return 0


def _check_comparisons(arguments: Namespace) -> None:
    wants_trend = arguments.history or arguments.tags or arguments.monthly
    if arguments.target and (arguments.since or wants_trend):
        raise ScopeatlasError("a report on one path shows no changes; leave out the target, or use `scopeatlas diff`")
    if wants_trend and arguments.format != "html":
        raise ScopeatlasError("only --format html has the charts of --history, --tags and --monthly")
    if arguments.since and arguments.format not in ("html", "markdown"):
        raise ScopeatlasError("only --format html and --format markdown show the changes of --since")


def _check_packet_flags(arguments: Namespace) -> None:
    if arguments.parts is not None and (arguments.format != "packet" or not arguments.parts):
        raise ScopeatlasError("--parts goes with --format packet, and is 1 or more")
    if arguments.format == "packet" and arguments.no_source:
        raise ScopeatlasError("a packet is made of the files' text, so it does not go with --no-source")


def _check_writable(file: Path, force: bool) -> None:
    if file.exists() and not file.is_file():
        raise ScopeatlasError(f"'{file}' is not a regular file; give --output a file's name, or `-` for stdout")
    if os.path.lexists(file) and not force:
        raise ScopeatlasError(f"'{file}' exists; add --force to overwrite it")


def _report(analysis: Analysis, target: str | None, arguments: Namespace, options: SiteOptions) -> str:
    from scopeatlas.render import markdown_report
    from scopeatlas.render.site import build as site

    if arguments.format == "packet":
        return _packet(analysis, target, arguments.parts or USUAL_PARTS)
    if arguments.format == "markdown":
        return (
            markdown_report.whole_report(analysis) if target is None else markdown_report.path_report(analysis, target)
        )
    return site.whole_report(analysis, options) if target is None else site.path_report(analysis, target, options)


def _packet(analysis: Analysis, target: str | None, parts: int) -> str:
    """A target narrows it to the files that load there, and those inside it."""
    from scopeatlas.render.packet.document import packet
    from scopeatlas.render.site.one_path import loaded_at, row_at

    if target is None:
        return packet(analysis.atlas, parts)
    inside = (path for path in analysis.files if paths.is_within(path, target))
    return packet(analysis.atlas, parts, {*loaded_at(row_at(analysis, target)), *inside})
