"""`check`: the gate."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import get_args

from scopeatlas.cli.options import add_scan_options, start_scan, whole_number
from scopeatlas.cli.output import say, wants_color
from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.model.settings import FailOn
from scopeatlas.repo.replay import record, replay

FORMATS = ("terminal", "concise", "json", "sarif", "github", "markdown")

CHANGE_KINDS = ("powers", "guarantees")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("target", nargs="?", type=Path, metavar="TARGET", help="check only the files that load here")
    parser.add_argument("--agent", help="check for this agent only (default: every agent in use)")
    parser.add_argument("--fail-on", choices=get_args(FailOn), help="the mildest severity that fails (default: error)")
    parser.add_argument("--max-tokens", type=whole_number, metavar="N", help="fail when a chain is heavier")
    parser.add_argument("--with-descriptions", action="store_true", help="budgets count listed descriptions too")
    parser.add_argument("--baseline", type=Path, metavar="FILE", help="fail only on diagnostics that are not in it")
    parser.add_argument("--write-baseline", type=Path, metavar="FILE", help="accept the present diagnostics")
    parser.add_argument("--since", metavar="REV|FILE", help="fail only on what a revision or stored report lacks")
    parser.add_argument("--staged", action="store_true", help="judge what is staged, not the files on disk")
    parser.add_argument(
        "--fail-on-change", type=_change_kinds, metavar="KINDS", help="with --since: powers, guarantees or both"
    )
    parser.add_argument("--format", choices=FORMATS, default="terminal")
    parser.add_argument("--verbose", action="store_true", help="show info diagnostics in full")
    add_scan_options(parser)
    parser.set_defaults(replayable=True)


def _change_kinds(text: str) -> tuple[str, ...]:
    named = {name.strip() for name in text.lower().split(",")}
    if not named <= set(CHANGE_KINDS):
        raise ArgumentTypeError(f"'{text}' is not powers, guarantees or powers,guarantees")
    return tuple(kind for kind in CHANGE_KINDS if kind in named)


def run(arguments: Namespace) -> int:
    if arguments.staged and arguments.include_ignored:
        raise ScopeatlasError("--staged judges the index, so it cannot be combined with --include-ignored")
    if arguments.fail_on_change and not arguments.since:
        raise ScopeatlasError("--fail-on-change needs --since, with the revision or report to compare with")
    scan = start_scan(arguments)
    request = _request(arguments, scan.root.method, scan.target)
    result = replay(scan.tree, request) if request else None
    if result is None:
        from scopeatlas.cli.gate import run_gate

        result = run_gate(scan.analysis(), scan.target, arguments)
        if request:
            record(scan.tree, request, result)
    for aside in result.asides:
        say(aside)
    sys.stdout.write(result.output)
    return result.exit_code


def _request(arguments: Namespace, *resolved: str | None) -> str | None:
    """Everything beside the repository that the result depends on; None when that cannot be said."""
    files = [file for file in (arguments.config, arguments.baseline) if file]
    if arguments.since or arguments.staged or arguments.write_baseline or arguments.vault:
        return None
    if not all(map(os.path.isfile, files)):
        return None
    flags = sorted((name, str(value)) for name, value in vars(arguments).items() if name != "run")
    return ascii((flags, resolved, wants_color(arguments), [file.read_bytes() for file in files]))
