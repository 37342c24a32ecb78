"""`inspect`: one path's chain."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from scopeatlas.cli.options import folder_in, locate
from scopeatlas.cli.output import json_text, wants_color
from scopeatlas.graph.focus import Focus
from scopeatlas.parse.settings import load_settings
from scopeatlas.render.chain_view import chain_view
from scopeatlas.render.scope_json import scope_report
from scopeatlas.repo.root import open_tree
from scopeatlas.rules.review import review


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("target", nargs="?", type=Path, metavar="TARGET", help="a file or folder (default: here)")
    parser.add_argument("--agent", help="whose loader to follow (default: agents-md, or the first agent in use)")
    parser.add_argument("--launch", type=Path, metavar="DIR", help="the folder in which the agent starts")
    parser.add_argument("--format", choices=("terminal", "json"), default="terminal")
    parser.add_argument("--verbose", action="store_true", help="show every instruction and every file left out")


def run(arguments: Namespace) -> int:
    arguments.target = arguments.target or Path()
    root, target = locate(arguments)
    assert target is not None
    launch = folder_in(root, arguments.launch) if arguments.launch else None
    tree = open_tree(root, include_ignored=True)
    focus = Focus(tree, load_settings(tree, arguments.config), target, arguments.agent, launch)
    found = review(focus, local=True)
    if arguments.format == "json":
        sys.stdout.write(json_text(scope_report(focus.documents.__getitem__, focus.answer, found, root.method)))
    else:
        sys.stdout.write(chain_view(focus, found, color=wants_color(arguments), verbose=arguments.verbose))
    return 0
