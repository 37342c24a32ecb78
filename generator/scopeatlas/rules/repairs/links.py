"""Links and imports, rewritten in the way that their author wrote them."""

from collections.abc import Sequence
from unicodedata import normalize
from urllib.parse import quote, unquote

from scopeatlas.agents.imports import intended_path
from scopeatlas.claims.links.written import ranges_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.failed_imports import FailedImport
from scopeatlas.graph.links import ROOT_IMPORTS
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import Edit, replacing
from scopeatlas.model.document import Link
from scopeatlas.parse.ranges import Ranges
from scopeatlas.repo.tree import Tree
from scopeatlas.rules.repairs.labels import relabelling


def retargeting(atlas: Atlas, path: str, links: Sequence[Link], old: str, new: str) -> list[Edit]:
    """Replaces `old` in the target of each link, and in a label that only repeats it."""
    ranges, edits = atlas.derive(ranges_of, path), []
    for link in links:
        edits.append(replacing(ranges.of_target(link), new.join(link.target.rsplit(old, 1))))
        edits += relabelling(atlas, path, link, new) if link.label == old else ()
    return edits


def link_in_case(atlas: Atlas, path: str, links: Sequence[Link], actual: str) -> list[Edit]:
    written = links[0].target.removeprefix("mdc:").partition("#")[0].partition("?")[0].partition(":")[0]
    right = _in_case(atlas.tree, written, actual)
    return retargeting(atlas, path, links, written, right) if right else []


def import_in_case(atlas: Atlas, failed: FailedImport, actual: str) -> list[Edit]:
    written = _written_import(atlas, failed)
    right = written and _in_case(atlas.tree, written, actual)
    return _reimporting(atlas, failed, written, right) if written and right else []


def import_of(atlas: Atlas, failed: FailedImport, successor: str) -> list[Edit]:
    """None where some agent finds the import as it is, or counts it from another folder."""
    written, folder = _written_import(atlas, failed), paths.parent(failed.importer)
    if written is None or " " in successor or "#" in successor or not atlas.tree.is_file(successor):
        return []
    if paths.suffix(successor) not in (paths.suffix(written), ".md"):  # Not every agent imports every kind of file.
        return []
    is_from_here = failed.path in (written, paths.normalize(folder, written))
    scopes = (scope for chain in atlas.chains for scope in chain.scopes if scope.imported_by)
    imported = {scope.real_path for scope in scopes if atlas.tree.real_file(scope.imported_by or "") == failed.importer}
    if not is_from_here or atlas.tree.real_file(successor) in imported:
        return []
    return _reimporting(atlas, failed, written, _as_imported(atlas, failed, successor))


def advice_to_import(atlas: Atlas, failed: FailedImport, path: str) -> str:
    text = _as_imported(atlas, failed, path)
    return f"Write `{text}`." if _counts_from_the_root(atlas, failed) else f"Write `@{text}`."


def _as_imported(atlas: Atlas, failed: FailedImport, path: str) -> str:
    if _counts_from_the_root(atlas, failed):
        return path
    right, written = paths.relative(path, paths.parent(failed.importer)), _written_import(atlas, failed) or ""
    # For Gemini CLI, an import starts with a letter, a dot or a slash.
    needs_dot = written.startswith("./") or not (right[0].isalpha() or right[0] == ".")
    return f"./{right}" if needs_dot and not right.startswith("../") else right


def _counts_from_the_root(atlas: Atlas, failed: FailedImport) -> bool:
    words = atlas.documents[failed.importer].imports
    return any(word.line == failed.line and word.style in ROOT_IMPORTS for word in words)


def _written_import(atlas: Atlas, failed: FailedImport) -> str | None:
    words = (word for word in atlas.documents[failed.importer].imports if word.line == failed.line)
    meant = {intended_path(word.target) for word in words}
    found = [written for written in meant if paths.basename(written) == paths.basename(failed.path)]
    return found[0] if len(found) == 1 else None


def _reimporting(atlas: Atlas, failed: FailedImport, written: str, right: str) -> list[Edit]:
    document = atlas.documents[failed.importer]
    mark = "@" if f"@{written}" in document.lines[failed.line - 1] else ""
    return [replacing(Ranges(failed.importer, document).in_line(failed.line, mark + written), mark + right)]


def _in_case(tree: Tree, written: str, actual: str) -> str | None:
    """`written` with the letters of `actual`. None where two files differ in case alone."""
    names = written.split("/")
    places = paths.lineage(actual)[1:]
    for index in reversed(range(len(names))):
        if names[index] in ("", ".", "..") or not places:
            continue
        place, name = places.pop(), unquote(names[index])
        right = paths.basename(place)
        if name != right:
            if [other for other in tree.entries(paths.parent(place)) if _folded(other) == _folded(name)] != [right]:
                return None
            names[index] = right if name == names[index] else quote(right)
    return "/".join(names) if names != written.split("/") else None


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()
