"""A wikilink starts with `./` or `../`, which few readers but Obsidian follow."""

from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import at
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.vault.shared import rewritten
from scopeatlas.vault.graph import vaults


def check(atlas: Atlas) -> Iterator[Fault]:
    for vault in vaults(atlas):
        if vault.writes_relative_links:
            continue
        for link in vault.checked_links:
            written = link.written
            if written.form == "wikilink" and written.name.startswith(("./", "../")) and link.outcome == "found":
                yield Fault(
                    f"`{written}` is a relative path, which works in Obsidian and breaks in most other readers.",
                    [at(link.source, written.line)],
                    subject=written.name,
                    suggestion=f"Write `{rewritten(vault, link, link.target)}`.",
                    severity="info" if vault.notes[link.source].role in ("archive", "mirror") else None,
                )


RULE = Rule("warning", check)
