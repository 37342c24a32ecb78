"""A name that works only where the file system ignores letter case."""

from collections.abc import Iterator

from scopeatlas.claims.links.written import links_that_are
from scopeatlas.claims.paths.verdicts import ONLY_ON_SOME_SYSTEMS, path_claims
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.discovery import RIGHT_CASE
from scopeatlas.graph.failed_imports import failed_imports
from scopeatlas.graph.idle_guides import is_published
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import Edit, at
from scopeatlas.model.wording import listing
from scopeatlas.rules.drift.verdicts import faults_of
from scopeatlas.rules.repairs.files import renaming_in_case
from scopeatlas.rules.repairs.links import advice_to_import, import_in_case, link_in_case
from scopeatlas.rules.rule import Fault, Rule


def check(atlas: Atlas) -> Iterator[Fault]:
    yield from misnamed_files(atlas)
    for written in links_that_are(atlas, "wrong-case"):
        actual = written.resolution.path
        yield Fault(
            f"The link to {written.shown} differs in letter case from `{actual}`.",
            written.sources,
            subject=written.target,
            suggestion=f"Link to `{paths.relative(actual, paths.parent(written.file.path))}`.",
            evidence=[ONLY_ON_SOME_SYSTEMS],
            severity=None if written.is_read_in_place else "info",
            cause="reference",
            edits=link_in_case(atlas, written.file.path, written.links, actual),
        )
    yield from _imports(atlas)
    yield from _mentions(atlas)


def misnamed_files(atlas: Atlas) -> Iterator[Fault]:
    for file in atlas.files.values():
        if file.kind != "misplaced":
            continue
        for name in file.names:
            right = RIGHT_CASE.get(paths.basename(name).lower())
            if right and right != paths.basename(name):
                message = f"Agents look for `{right}`, and this file is named `{paths.basename(name)}`."
                new = paths.join(paths.parent(name), right)
                links = listing([f"`{alias}`" for alias in file.aliases]) if name == file.path else ""
                suggestion = f"Rename it with `git mv` to `{new}`" + (f", and point {links} at it." if links else ".")
                fault = Fault(message, [at(file.path)], name, suggestion, [ONLY_ON_SOME_SYSTEMS], cause="file-name")
                if is_published(atlas, name):
                    yield fault._replace(severity="info")
                else:
                    yield fault._replace(edits=renaming_in_case(atlas, name, new))


def _imports(atlas: Atlas) -> Iterator[Fault]:
    for failed in failed_imports(atlas, "missing-import"):
        if actual := atlas.tree.in_other_case(failed.path):
            yield Fault(
                f"The import of `{failed.path}` differs in letter case from `{actual}`.",
                [at(failed.importer, failed.line)],
                subject=failed.path,
                suggestion=advice_to_import(atlas, failed, actual),
                evidence=[ONLY_ON_SOME_SYSTEMS],
                cause="reference",
                agents=list(failed.skips),
                edits=import_in_case(atlas, failed, actual),
            )


def _mentions(atlas: Atlas) -> Iterator[Fault]:
    miscased = (claim for claim in atlas.derive(path_claims) if claim.staleness and claim.staleness.cause == "case")
    for fault in faults_of(miscased):
        is_meant = any(_has_both_spellings(atlas, edit) for edit in fault.edits)
        yield fault._replace(cause="reference", edits=() if is_meant else fault.edits)


def _has_both_spellings(atlas: Atlas, edit: Edit) -> bool:
    """A passage or a list that has the right spelling too names the other as an alternative, or as a mistake."""
    blocks = atlas.documents[edit.path].blocks
    own = next((block for block in blocks if block.start_line <= edit.start_line <= block.end_line), None)
    near = (block for block in blocks if block is own or (own and own.group and block.group == own.group))
    return any(span.text == edit.text for block in near for span in block.spans)


RULE = Rule("warning", check)
