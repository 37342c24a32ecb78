"""The difference between two snapshots."""

from collections.abc import Iterator, Sequence

from scopeatlas.compare.chains import chain_changes
from scopeatlas.compare.diagnostics import new_and_fixed
from scopeatlas.compare.files import file_changes
from scopeatlas.compare.guarantees import Guarantees
from scopeatlas.compare.places import paired_rows
from scopeatlas.compare.powers import power_changes
from scopeatlas.compare.reach import losses
from scopeatlas.compare.renames import find_renames, folder_renames
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.difference import Difference, FileChange, Side


def difference(old: Side, new: Side, scan: Atlas | None = None) -> Difference:
    """`scan` is the new side's. It tells a folder that moved from one that only lost its files. A report cannot."""
    before, after = old.snapshot, new.snapshot
    renames = find_renames(before, after)
    folders = {
        source: target for source, target in folder_renames(renames).items() if not (scan and scan.tree.exists(source))
    }
    rows = paired_rows(before, after, renames, folders)
    files = file_changes(before, after, renames, scan)
    is_stored = "powers" in before.holds and "powers" in after.holds
    return Difference(
        old,
        new,
        files,
        chain_changes(before, after, renames, rows),
        *new_and_fixed(before, after, renames),
        tuple(_notes(old, new, files)),
        power_changes(before, after, renames) if is_stored else (),
        Guarantees(before, after, renames).lost(losses(before, after, renames, rows, scan)),
        are_powers_known=is_stored or not files,
    )


def _notes(old: Side, new: Side, files: Sequence[FileChange]) -> Iterator[str]:
    before, after = old.snapshot, new.snapshot
    if before.ruleset_version != after.ruleset_version:
        yield (
            f"The two sides were checked by different rules (Scopeatlas {before.version}, rule set "
            f"{before.ruleset_version}, and {after.version}, rule set {after.ruleset_version}), "
            "so a diagnostic can be new or fixed with no change to the files."
        )
    if before.title != after.title:
        yield f"The two sides have different titles: {before.title} and {after.title}."
    if old.has_private_parts:
        yield "What is now private or excluded is not shown. It counts as lost, though an agent may still read it."
    for side in (old, new):
        if not side.snapshot.files:
            yield f"No agent context was found in {side.label}."
        elif files and not side.snapshot.holds:
            yield f"Powers, headings and link targets were not compared: {side.label} is too old to hold them."
