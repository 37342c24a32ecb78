"""`explain`: a rule's manual, or the list of rules."""

import sys
from argparse import ArgumentParser, Namespace

from scopeatlas.cli.output import wants_color
from scopeatlas.render.terminal import Terminal
from scopeatlas.rules.gate import POLICIES
from scopeatlas.rules.registry import FAMILY_TITLES, RULES, rule_named


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("code", nargs="?", metavar="CODE", help="a rule, such as stale-path")


def run(arguments: Namespace) -> int:
    out = Terminal(color=wants_color(arguments))
    if arguments.code in POLICIES:
        title, advice = POLICIES[arguments.code]
        out.line((arguments.code, "error"), " (a policy of `check`, and no rule)")
        out.line()
        out.line(f"{title}. {advice}")
    elif arguments.code:
        _manual(out, arguments.code)
    else:
        _index(out)
    sys.stdout.write(str(out))
    return 0


def _manual(out: Terminal, code: str) -> None:
    entry = rule_named(code)
    out.line((code, entry.rule.severity), f" ({FAMILY_TITLES[entry.family]}; {entry.rule.severity} by default)")
    out.line()
    for line in entry.manual.splitlines():
        out.line((line, "strong" if line.startswith("#") else ""))


def _index(out: Terminal) -> None:
    width = max(map(len, RULES))
    for family, title in FAMILY_TITLES.items():
        out.line((title, "strong"))
        for entry in (entry for entry in RULES.values() if entry.family == family):
            out.line(
                f"  {entry.code:<{width}}  ", (f"{entry.rule.severity:<7}", entry.rule.severity), f"  {entry.title}"
            )
        out.line()
    out.line("`scopeatlas explain CODE` shows a rule's manual.")
