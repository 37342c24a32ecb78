"""No current note links a note."""

from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import at
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.vault.shared import passing_links, with_vaults


@with_vaults
def check(atlas: Atlas) -> Iterator[Fault]:
    from scopeatlas.vault.connections import orphans

    reports_corpses = atlas.settings.rules.get("corpse-note") != "off"
    for orphan in atlas.derive(orphans):
        if not (orphan.is_corpse and reports_corpses):
            yield Fault(
                "No current note links this note." if orphan.passing_links else "No note links this note.",
                [at(orphan.path)],
                suggestion="Link it from its folder's hub or from a note on the same topic.",
                evidence=passing_links(atlas, orphan),
            )


RULE = Rule("info", check)
