"""A note is unlinked, and has had no commit for a long time."""

from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import at
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.vault.shared import passing_links, with_vaults

COLLECTION = "Most notes around it are unlinked too, so they may be found by folder, tag or query."
WEB_PAGE = "It is a page of a published site, whose menu may lead to it."


@with_vaults
def check(atlas: Atlas) -> Iterator[Fault]:
    from scopeatlas.vault.connections import orphans

    for orphan in atlas.derive(orphans):
        if orphan.is_corpse:
            doubts = [COLLECTION] * orphan.in_collection + [WEB_PAGE] * orphan.is_web_page
            yield Fault(
                f"No current note links this note, and it has had no commit for {int(orphan.idle_days):,} days.",
                [at(orphan.path)],
                suggestion="Link it if it still holds; otherwise archive or delete it.",
                evidence=[f"Its last commit is {orphan.last_commit}.", *passing_links(atlas, orphan), *doubts],
                severity="info" if doubts else None,
            )


@with_vaults
def notes(atlas: Atlas) -> Iterator[str]:
    if not atlas.history.is_complete:
        yield "Without the whole git history, no note is called a corpse and renames may go unrecognised."


RULE = Rule("warning", check, notes)
