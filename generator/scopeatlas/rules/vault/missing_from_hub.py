"""A folder's hub does not link one of the folder's notes."""

from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import at
from scopeatlas.model.wording import count
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.vault.shared import with_vaults
from scopeatlas.vault.graph import vaults


@with_vaults
def check(atlas: Atlas) -> Iterator[Fault]:
    from scopeatlas.vault.hubs import hubs

    for vault in vaults(atlas):
        for hub in hubs(atlas, vault):
            linked = hub.members - len(hub.missing)
            for path in hub.missing:
                yield Fault(
                    f"The hub of `{hub.folder}` does not link `{path}`.",
                    [at(hub.path), at(path)],
                    subject=path,
                    suggestion=f"Add `[[{vault.resolver.shortest_name(path)}]]` to the hub.",
                    evidence=[f"It links {linked:,} of the folder's {count(hub.members, 'note')}."],
                )


RULE = Rule("info", check)
