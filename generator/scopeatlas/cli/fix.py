"""`fix`: the mechanical repairs, as a patch or made in place."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from scopeatlas.api.repairs import repairs_of, to_repair
from scopeatlas.claims.whereabouts import shallow_notes
from scopeatlas.cli.options import add_scan_options, open_analysis
from scopeatlas.cli.output import print_patch, say
from scopeatlas.fix.patch import patch
from scopeatlas.fix.plan import PRIVATE, Plan, plan_repairs
from scopeatlas.model.diagnostic import Diagnostic
from scopeatlas.model.wording import count
from scopeatlas.repo.writing import write_changes
from scopeatlas.rules.registry import rule_named

MOST_NAMED = 20
NO_CONTEXT = "No agent context was found, so there was nothing to repair."


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("target", nargs="?", type=Path, metavar="TARGET", help="only the files that are or load here")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--diff", action="store_true", help="print a patch for `git apply` (the default)")
    action.add_argument("--write", action="store_true", help="change the files")
    parser.add_argument("--rule", action="append", metavar="CODE", help="only this rule's repairs; repeatable")
    parser.add_argument("--agent", help="repair for this agent only (default: every agent in use)")
    add_scan_options(parser)


def run(arguments: Namespace) -> int:
    codes = {rule_named(code).code for code in arguments.rule or ()}
    analysis, target = open_analysis(arguments)
    diagnostics = to_repair(analysis, target, codes)
    plan = plan_repairs(analysis.atlas, analysis.root.path, repairs_of(diagnostics), for_patch=not arguments.write)
    # Asked first, since a file that is on disk and was not listed counts as ignored.
    renamed = (draft.new.path for draft in plan.drafts if draft.old and draft.old.path != draft.new.path)
    ignored = list(filter(analysis.atlas.tree.is_ignored, renamed))
    if arguments.write:
        write_changes(analysis.root.path, [draft.change for draft in plan.drafts])
        for repair in plan.made:
            say(f"{repair.label}: repaired.")
    else:
        print_patch(patch(plan.drafts, analysis.atlas.history.prefix))
    for repair, reason in plan.left_out:
        advice = "; `--write` makes it" if reason == PRIVATE else ""
        say(f"{repair.label}: left out, because {reason}{advice}.")
    for path in ignored:
        say(f"{path}: git ignores this name, as it did the old one; add it with `git add -f`.")
    for note in (*analysis.review.gaps, *shallow_notes(analysis.atlas)):
        say(note)
    _name_the_rest([item for item in diagnostics if not item.edits and item.severity != "info"])
    say(_outcome(plan, is_written=arguments.write) if analysis.atlas.files or diagnostics else NO_CONTEXT)
    return 0


def _name_the_rest(diagnostics: Sequence[Diagnostic]) -> None:
    for item in diagnostics[:MOST_NAMED]:
        say(f"{item.sources[0]}: {item.code}: no certain repair, so it is left to you. {item.message}")
    if len(diagnostics) > MOST_NAMED:
        say(f"{len(diagnostics) - MOST_NAMED:,} more are left to you; `check` lists them.")


def _outcome(plan: Plan, *, is_written: bool) -> str:
    if not plan.drafts:
        return "No repair to make."
    extent = f"{count(len(plan.made), 'repair')} in {count(len(plan.drafts), 'file')}"
    return f"Made {extent}." if is_written else f"The patch has {extent}. `git apply` or `--write` makes them."
