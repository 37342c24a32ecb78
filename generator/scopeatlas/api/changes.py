"""Compares a scan with earlier ones: revisions, stored reports and tags."""

from pathlib import Path

from msgspec.structs import replace

from scopeatlas.api.absent import absence_notes, require_chains, require_configs, require_old_faults
from scopeatlas.api.analysis import Analysis
from scopeatlas.compare.details import with_details
from scopeatlas.compare.diagnostics import new_and_fixed
from scopeatlas.compare.difference import difference
from scopeatlas.compare.renames import find_renames
from scopeatlas.compare.snapshot import full_snapshot, without_source
from scopeatlas.compare.stored import read_snapshot
from scopeatlas.model import paths
from scopeatlas.model.difference import Difference, Side
from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.model.history import Commit
from scopeatlas.model.options import Options
from scopeatlas.model.snapshot import Snapshot
from scopeatlas.model.wording import count
from scopeatlas.repo.history import History
from scopeatlas.repo.root import Root

REPORT_SUFFIXES = (".json", ".html", ".htm")
WORK_TREE = "the work tree"
# A side, with the scan behind it unless it is a stored report.
Opened = tuple[Side, Analysis | None]


def changes_for_gate(analysis: Analysis, since: str, *, is_strict: bool) -> tuple[frozenset[str], Difference | None]:
    """The ids of the new diagnostics. A gate that `is_strict` also gets the difference, without the source."""
    old, scan = _open(analysis.root, analysis.options, since, analysis.target)
    new = Side(WORK_TREE, _snapshot(analysis))
    fresh, _ = new_and_fixed(old.snapshot, new.snapshot, find_renames(old.snapshot, new.snapshot))
    if scan:
        require_old_faults(scan.atlas, since, fresh)
    if scan and is_strict:
        require_configs(scan.atlas, since)
    found = _compare((old, scan), (new, analysis), Options(no_code=True)) if is_strict else None
    return frozenset(diagnostic.id for diagnostic in fresh), found


def changes_between(root: Root, options: Options, old: str, new: str | None) -> Difference:
    """Each side names a revision or a stored report. Without `new`, it is the work tree."""
    (before, earlier), (after, scan) = _open(root, options, old), _open(root, options, new)
    found = _compare((before, earlier), (after, scan), options)
    behind = behind_notes(scan.atlas.history, earlier.atlas.history.head, old) if earlier and scan and not new else []
    return replace(found, notes=(*found.notes, *behind))


def behind_notes(history: History, base: Commit | None, name: str) -> list[str]:
    """A shallow clone cannot tell."""
    if not (base and history.git and history.is_complete):
        return []
    if not (number := int(history.git.attempt("rev-list", "--count", f"HEAD..{base.sha}", "--") or 0)):
        return []
    return [
        f"`{name}` has {count(number, 'commit')} that this branch lacks, so what changed there shows as undone here. "
        f"For this branch's own changes, give `$(git merge-base {name} HEAD)`."
    ]


def changes_since(analysis: Analysis, since: str) -> Difference:
    """For publishing: no source code is quoted, and under `no_source`, neither side holds text."""
    present = Side("this scan", _snapshot(analysis)), analysis
    found = _compare(_open(analysis.root, analysis.options, since), present, analysis.options)
    return replace(found, lowered_bars=tuple(replace(bar, quote="") for bar in found.lowered_bars))


def _compare(old: Opened, new: Opened, options: Options) -> Difference:
    old, new, gaps = _detailed(old), _detailed(new), []
    for side, scan in (old, new):
        if scan:
            require_chains(scan.atlas, side.label)
            gaps += absence_notes(scan.atlas, side.label)
    before, (_, earlier), (after, scan) = _discreet(old, new), old, new
    if options.no_source:
        before, after = (replace(side, snapshot=without_source(side.snapshot)) for side in (before, after))
    found = difference(before, after, scan.atlas if scan else None)
    if earlier and scan and not options.no_code:
        from scopeatlas.compare.with_source import with_source

        found = with_source(found, earlier.atlas, scan.atlas)
    return replace(found, notes=(*found.notes, *gaps, *(scan.review.gaps if scan else ())))


def _detailed(opened: Opened) -> Opened:
    side, scan = opened
    return (replace(side, snapshot=with_details(side.snapshot, scan.atlas)) if scan else side), scan


def _discreet(old: Opened, new: Opened) -> Side:
    """Only a scan can tell what is private. Between two stored reports, all was published before."""
    from scopeatlas.compare.discretion import without_private

    (before, earlier), (after, scan) = old, new
    if scan is None:
        return before
    shown = without_private(before.snapshot, earlier.atlas if earlier else None, after.snapshot, scan.atlas)
    return replace(before, snapshot=shown, has_private_parts=shown.files != before.snapshot.files)


def _open(root: Root, options: Options, name: str | None, target: str = paths.ROOT) -> Opened:
    if name is None:
        scan = Analysis(root, options)
        return Side(WORK_TREE, _snapshot(scan)), scan
    path = Path(name)
    is_file, named_as_report = path.exists() and not path.is_dir(), path.suffix.lower() in REPORT_SUFFIXES
    if not (is_file and named_as_report):
        try:
            scan = Analysis(root, replace(options, revision=name), target)
            return Side(name, _snapshot(scan)), scan
        except ScopeatlasError as error:
            if not is_file:
                raise _unusable(name, error) from None
    # Only the file's name, because its folder is a path of this machine.
    return Side(path.name, read_snapshot(path), is_report=True), None


def _unusable(name: str, error: ScopeatlasError) -> ScopeatlasError:
    if f"'{name}'" not in str(error):
        return ScopeatlasError(f"in revision '{name}': {error}")
    if name.lower().endswith(REPORT_SUFFIXES):
        return ScopeatlasError(f"the report '{name}' does not exist")
    if name and Path(name).is_dir():
        return ScopeatlasError(f"'{name}' is a folder; give the report.html or findings.json in it, or a revision")
    if ".." in name:
        return ScopeatlasError(f"'{name}' is neither a file nor one revision; name each side of a range by itself")
    return error


def _snapshot(analysis: Analysis) -> Snapshot:
    return full_snapshot(analysis.atlas, analysis.diagnostics, analysis.files, ())
