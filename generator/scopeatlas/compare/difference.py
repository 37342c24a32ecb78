"""The difference between two snapshots."""

from collections.abc import Callable, Iterator

from scopeatlas.compare.chains import chain_changes
from scopeatlas.compare.diagnostics import new_and_fixed
from scopeatlas.compare.files import file_changes
from scopeatlas.compare.renames import find_renames, folder_renames
from scopeatlas.model.difference import Difference, Side


def difference(old: Side, new: Side, still_exists: Callable[[str], bool] | None = None) -> Difference:
    """`still_exists` tells a folder that moved from one that only lost its files to another. A report cannot."""
    before, after = old.snapshot, new.snapshot
    renames = find_renames(before, after)
    folders = {
        source: target
        for source, target in folder_renames(renames).items()
        if not (still_exists and still_exists(source))
    }
    return Difference(
        old,
        new,
        file_changes(before, after, renames),
        chain_changes(before, after, renames, folders),
        *new_and_fixed(before, after, renames),
        tuple(_notes(old, new)),
    )


def _notes(old: Side, new: Side) -> Iterator[str]:
    before, after = old.snapshot, new.snapshot
    if before.ruleset_version != after.ruleset_version:
        yield (
            f"The two sides were checked by different rules (Scopeatlas {before.version} and {after.version}), "
            "so a diagnostic can be new or fixed with no change to the files."
        )
    if before.title != after.title:
        yield f"The two sides have different titles: {before.title} and {after.title}."
    for side in (old, new):
        if not side.snapshot.files:
            yield f"No agent context was found in {side.label}."
