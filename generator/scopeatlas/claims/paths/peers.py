"""What the other entries of a list say about one of its paths."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scopeatlas.claims.paths.bases import Lookup, by_suffix
from scopeatlas.claims.whereabouts import LostPaths
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths

# `Cart.Total` only looks like a file's name.
A_MEMBER = re.compile(r"[A-Z]\w*+\.[A-Z][a-z]\w*+")
MOST_NAMESAKES_ASKED = 40


class Peers(NamedTuple):
    """The entries of a list, table or code block: how many are or were real, and the base that most share.

    `unplaced` are the entries that no base leads to, and `unknown` counts those that no commit had anywhere.
    """

    found: int
    total: int
    base: str | None
    unplaced: Sequence[str] = ()
    unknown: int = 0

    @property
    def are_foreign(self) -> bool:
        """Then a short name among them is this repository's only by chance."""
        return self.unknown >= 2 and 2 * self.unknown >= min(self.total, MOST_NAMESAKES_ASKED)

    @property
    def vouch(self) -> bool:
        return self.found >= 3 and self.found >= 0.7 * self.total

    def lists_folder(self, lookup: Lookup) -> bool:
        """Whether a folder's bare name heads an entry of a list whose other folders share a base."""
        mention = lookup.mention
        is_an_entry = mention.form == "span" and mention.seen.offset == 0 and mention.written == f"{mention.tail}/"
        return is_an_entry and "/" not in mention.tail and self.vouch and bool(self.base)

    def reading(self, lookup: Lookup) -> str | None:
        return paths.normalize(self.base, lookup.mention.written) if self.base else None


def peers_among(atlas: Atlas, lookups: Sequence[Lookup]) -> Peers:
    found = [lookup for lookup in lookups if lookup.found]
    # Any path may be in a submodule.
    bases = Counter(one.base for one in found if atlas.tree.locate(one.found or "")[0] != "checkout")
    base, number = bases.most_common(1)[0] if bases else (None, 0)
    lost = atlas.derive(LostPaths)
    were_real = sum(
        not one.found and "/" in one.mention.tail and any(map(lost.__contains__, one.candidates())) for one in lookups
    )
    unplaced = [one.mention.tail for one in lookups if not one.found][:MOST_NAMESAKES_ASKED]
    named = [tail for tail in unplaced if not A_MEMBER.fullmatch(tail)]
    unknown = sum(not (by_suffix(atlas.tree.by_name, tail) or by_suffix(lost.by_name, tail)) for tail in named)
    return Peers(len(found) + were_real, len(lookups), base if number >= 2 else None, unplaced, unknown)
