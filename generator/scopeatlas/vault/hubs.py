"""The note that lists a folder, and the notes that it misses."""

from collections.abc import Iterator
from typing import NamedTuple

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.grouping import grouped
from scopeatlas.model.vault import Note
from scopeatlas.vault.index import Vault
from scopeatlas.vault.resolver import fold
from scopeatlas.vault.roles import words

HUB_WORDS = frozenset({"index", "moc", "hub", "overview", "readme", "home", "map of content"})
QUERY_LANGUAGES = frozenset({"dataview", "dataviewjs", "base", "query", "folder-overview", "folder-index-content"})


class Hub(NamedTuple):
    path: str
    folder: str
    members: int
    missing: list[str]


def hubs(atlas: Atlas, vault: Vault) -> Iterator[Hub]:
    folders = grouped((paths.parent(note.path), note) for note in vault.public_notes if note.role in ("note", "home"))
    # The home note leads to the folders; nobody expects it to list the notes beside it.
    folders.pop(vault.root, None)
    for folder, notes in folders.items():
        beside = vault.notes.get(f"{folder}.md")
        named = [note for note in notes if is_named_as_hub(note.name, paths.basename(folder))]
        named += [beside] if beside and not beside.is_private else []
        members = {note.path for note in notes if note.role == "note"} - {note.path for note in named}
        listing = [note for note in named if _lists(note, members, folder)]
        if listing and not any(_has_query(atlas, note) for note in listing):
            main = max(listing, key=lambda note: len(members & _targets(note)))
            yield Hub(main.path, folder, len(members), sorted(members.difference(*map(_targets, listing))))


def is_named_as_hub(name: str, folder: str) -> bool:
    """`Shop`, `Shop MOC`, `00 Index` and `README` can be the hub of `20 Shop`."""
    own, topic = words(name), words(folder)
    beside_topic = {own.removeprefix(f"{topic} "), own.removesuffix(f" {topic}")}
    return (
        fold(name) == fold(folder) or (own == topic != "" and not name[-1].isdigit()) or bool(beside_topic & HUB_WORDS)
    )


def _lists(note: Note, members: set[str], folder: str) -> bool:
    """A README that links none of its neighbours describes the folder, and was never meant as a list."""
    return bool(members & _targets(note)) or (words(note.name) != "readme" and paths.parent(note.path) == folder)


def _targets(note: Note) -> set[str]:
    return {link.target for link in note.links}


def _has_query(atlas: Atlas, note: Note) -> bool:
    """A query lists notes without linking them."""
    fences = atlas.documents[note.path].fences
    return any(fence.language in QUERY_LANGUAGES for fence in fences) or any(
        link.written.is_embed and link.target.endswith(".base") for link in note.links
    )
