"""A wikilink names one of an agent's own memory files, which are not in the vault."""

from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import at
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.vault.shared import with_vaults


@with_vaults
def check(atlas: Atlas) -> Iterator[Fault]:
    from scopeatlas.vault.dead import dead_links

    for dead in atlas.derive(dead_links):
        if dead.cause == "memory":
            yield Fault(
                f"`{dead.link.written}` leads to no note, and is shaped like the name of an agent's memory.",
                [at(dead.link.source, dead.link.written.line)],
                subject=dead.target,
                suggestion=f"Put what the memory says in a note, or write `{dead.target}` as a code span.",
                cause="memory",
            )


RULE = Rule("warning", check)
