"""Notes that nothing leads to."""

from collections import Counter
from typing import NamedTuple

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.history import Commit
from scopeatlas.vault.graph import vault_index, vaults

CORPSE_DAYS = 60
SECONDS_A_DAY = 86_400
# From this many notes on, a folder in which most are unlinked is taken to be browsed or queried as a list.
SMALLEST_COLLECTION = 8


class Orphan(NamedTuple):
    """`passing_links` are the daily and archived notes that link it; without any, the loose count has it too.

    `idle_days` have passed since `last_commit`; both are known only with the whole history.
    A note `in_collection` lies among many unlinked ones, and one that `is_web_page` is in a published site's menu.
    """

    path: str
    vault: str
    passing_links: list[str]
    last_commit: Commit | None
    idle_days: float
    in_collection: bool
    is_web_page: bool

    @property
    def is_corpse(self) -> bool:
        return self.idle_days > CORPSE_DAYS


def orphans(atlas: Atlas) -> list[Orphan]:
    found = []
    for vault in vaults(atlas):
        expected = [note.path for note in vault.public_notes if note.role == "note"]
        unlinked = [path for path in expected if not _is_connected(atlas, path)]
        sizes, lone = Counter(map(paths.parent, expected)), Counter(map(paths.parent, unlinked))
        collections = {folder for folder, size in sizes.items() if SMALLEST_COLLECTION <= size < 2 * lone[folder]}
        is_flat = SMALLEST_COLLECTION <= len(expected) < 2 * len(unlinked)
        found += [_orphan(atlas, path, vault.root, is_flat or paths.parent(path) in collections) for path in unlinked]
    return found


def _is_connected(atlas: Atlas, path: str) -> bool:
    index = vault_index(atlas)
    sources = map(index.notes.get, index.backlinks.get(path, ()))
    return any(note is None or note.role not in ("daily", "archive") for note in sources)


def _orphan(atlas: Atlas, path: str, root: str, in_collection: bool) -> Orphan:
    commit, now = atlas.history.last_commit(path), atlas.history.now
    idle_days = (now - commit.timestamp) / SECONDS_A_DAY if commit and now else 0
    header = atlas.documents[path].header
    is_web_page = "permalink" in header or True in (header.get("publish"), header.get("dg-publish"))
    sources = sorted(vault_index(atlas).backlinks.get(path, ()))
    return Orphan(path, root, sources, commit, idle_days, in_collection, is_web_page)
