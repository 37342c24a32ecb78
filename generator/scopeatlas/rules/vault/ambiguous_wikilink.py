"""A link's name fits several files."""

from collections.abc import Iterator
from itertools import islice

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import at
from scopeatlas.model.vault import NoteLink
from scopeatlas.model.wording import count
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.vault.shared import named, rewritten
from scopeatlas.vault.graph import is_withheld, vaults

MOST_RIVALS_SHOWN = 4


def check(atlas: Atlas) -> Iterator[Fault]:
    for vault in vaults(atlas):
        for link in vault.checked_links:
            if link.matches > 1 and not _is_plain_path(link):
                rivals = (
                    path for path in vault.resolver.matches(link.source, link.written.name) if path != link.target
                )
                advice = f"Write `{rewritten(vault, link, link.target)}` if that is the one you mean."
                yield Fault(
                    f"`{link.written}` fits {count(link.matches, 'file')}; Obsidian opens {named(atlas, link.target)}.",
                    [at(link.source, link.written.line)],
                    subject=link.written.name,
                    suggestion="Write the note's folder too." if is_withheld(atlas, link.target) else advice,
                    evidence=[f"It also fits {named(atlas, path)}." for path in islice(rivals, MOST_RIVALS_SHOWN)],
                )


def _is_plain_path(link: NoteLink) -> bool:
    """A Markdown link that every reader takes to the same file leaves no doubt."""
    return link.written.form == "card" or (
        link.written.form == "markdown" and paths.normalize(paths.parent(link.source), link.written.name) == link.target
    )


RULE = Rule("info", check)
