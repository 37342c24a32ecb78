"""An import has no file where the agent looks."""

from collections.abc import Iterator

from scopeatlas.claims.sources import FOR_COPYING
from scopeatlas.claims.stance import EXAMPLE_FOLLOWS
from scopeatlas.claims.whereabouts import Whereabouts, from_history
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.failed_imports import FailedImport, failed_imports
from scopeatlas.graph.idle_guides import is_among_settings
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import at
from scopeatlas.model.wording import sentence
from scopeatlas.rules.repairs.links import advice_to_import, import_of
from scopeatlas.rules.rule import Fault, Rule


def check(atlas: Atlas) -> Iterator[Fault]:
    for failed in failed_imports(atlas, "missing-import"):
        if atlas.tree.in_other_case(failed.path):
            continue  # A wrong letter case has a rule of its own.
        whereabouts = _whereabouts(atlas, failed)
        successor = whereabouts and whereabouts.successor
        repair = advice_to_import(atlas, failed, successor) if successor else ""
        is_harmless = whereabouts and whereabouts.cause == "wrong-base" and _is_read_anyway(atlas, failed, successor)
        is_harmless = is_harmless or _works_under_another_name(atlas, failed)
        yield Fault(
            f"This import loads nothing: `{failed.path}` {whereabouts.story if whereabouts else 'does not exist'}.",
            [at(failed.importer, failed.line)],
            subject=failed.path,
            suggestion=repair or "Correct the path or remove the import.",
            evidence=[sentence(reason) for reason in dict.fromkeys(skip.reason for skip in failed.skips.values())],
            severity="info" if is_harmless or _is_an_example(atlas, failed, whereabouts) else None,
            cause=whereabouts.cause if whereabouts else "absent",
            agents=list(failed.skips),
            edits=import_of(atlas, failed, successor) if successor else (),
        )


def _is_read_anyway(atlas: Atlas, failed: FailedImport, meant: str | None) -> bool:
    """The agents load that file by themselves, or get this one's text from the root."""
    is_loaded = meant == "AGENTS.md" and failed.skips.keys() <= set(atlas.loaded_by.get(meant, ()))
    return is_loaded or is_among_settings(failed.importer)


def _works_under_another_name(atlas: Atlas, failed: FailedImport) -> bool:
    """It fails from the folder of a symlink, and the agents open the file itself too."""
    ways = (paths.relative(failed.path, paths.parent(alias)) for alias in atlas.files[failed.importer].aliases)
    meant = (paths.normalize(paths.parent(failed.importer), way) for way in ways)
    return any(failed.skips.keys() <= set(atlas.loaded_by.get(path, ())) for path in meant if path)


def _is_an_example(atlas: Atlas, failed: FailedImport, whereabouts: Whereabouts | None) -> bool:
    """Or in a template, whose files are copied to other places."""
    beside = paths.join(paths.parent(failed.importer), paths.basename(failed.path))
    was_lost = whereabouts and whereabouts.cause != "wrong-base"
    if FOR_COPYING.search(failed.importer) and atlas.tree.is_file(beside) and not was_lost:
        return True
    line = "".join(atlas.documents[failed.importer].lines[failed.line - 1 : failed.line])
    return not whereabouts and line.partition("@")[0].lower().endswith(EXAMPLE_FOLLOWS)


def _whereabouts(atlas: Atlas, failed: FailedImport) -> Whereabouts | None:
    tree, folder = atlas.tree, paths.parent(failed.importer)
    written = failed.path if failed.path.startswith("/") else paths.relative(failed.path, folder)
    for base in reversed(paths.lineage(folder)):
        if (other := paths.normalize(base, written)) and tree.is_file(other):
            return Whereabouts("wrong-base", f"is where the agent looks, and the file is at `{other}`", other)
    return from_history(atlas, failed.path)


RULE = Rule("error", check)
