"""PLACEHOLDER"""

import sys
from argparse import ArgumentParser, Namespace

from scopeatlas.cli.options import add_scan_options, open_analysis
from scopeatlas.cli.output import json_text
from scopeatlas.render.scope_json import scope_report


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--format", default="terminal")
    add_scan_options(parser)


def run(arguments: Namespace) -> int:
    analysis, _ = open_analysis(arguments)
    report = scope_report(analysis.atlas, analysis.atlas.heaviest_chain, analysis.review, analysis.root.method)
    sys.stdout.write(json_text({"report": report}))
    return 0
