"""`impact`: who depends on a source file, and which instructions name it."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from scopeatlas.cli.options import open_analysis
from scopeatlas.cli.output import json_text, wants_color
from scopeatlas.insights.impact import impact_of
from scopeatlas.render.impact import impact_json, impact_text


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("target", type=Path, metavar="PATH", help="a file, or a folder for all the files in it")
    parser.add_argument("--format", choices=("terminal", "json"), default="terminal")


def run(arguments: Namespace) -> int:
    analysis, target = open_analysis(arguments)
    assert target is not None
    impact = impact_of(analysis.atlas, target)
    is_json = arguments.format == "json"
    sys.stdout.write(json_text(impact_json(impact)) if is_json else impact_text(impact, color=wants_color(arguments)))
    return 0
