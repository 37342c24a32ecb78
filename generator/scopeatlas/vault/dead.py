"""Dead links, each with what its author most likely meant."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.data import strings
from scopeatlas.model.history import Removal
from scopeatlas.model.vault import NoteLink, note_name, without_extension
from scopeatlas.vault.graph import is_withheld, vaults
from scopeatlas.vault.index import Vault
from scopeatlas.vault.resolver import Resolver, fold
from scopeatlas.vault.roles import DATE
from scopeatlas.vault.roots import indexing_roots

Cause = Literal[
    "moved",
    "memory",
    "deleted",
    "alias",
    "misplaced",
    "misspelt",
    "unindexed",
    "folder",
    "date",
    "unwritten",
    "planned",
]
MEMORY_SLUG = re.compile(r"(?:user|feedback|project|reference)(?:[_-][a-z0-9]++)++")
SPELLING_SIMILARITY = 90
# Each search for a near name reads every name, so the rest of a very broken vault goes without.
MOST_SPELLING_SEARCHES = 2_000
# `ADR-002` in `ADR-002-tenancy`.
NUMBERED = re.compile(r"[a-z]{2,8}[-_]\d++(?![.\w])")
# A vault with this many unwritten notes, in this share of its links, links ahead of its writing on purpose.
PLANNED_TARGETS, PLANNED_SHARE = 50, 0.15


class DeadLink(NamedTuple):
    """`meant` is an existing public file. `occurrences` counts the vault's links to the same `target`."""

    link: NoteLink
    vault: Vault
    target: str
    occurrences: int
    cause: Cause
    meant: str = ""
    removal: Removal | None = None


def dead_links(atlas: Atlas) -> list[DeadLink]:
    return [dead for vault in vaults(atlas) for dead in _with_plans(vault, list(_Search(atlas, vault).dead_links()))]


def _with_plans(vault: Vault, found: list[DeadLink]) -> list[DeadLink]:
    targets = [dead.target for dead in found if dead.cause == "unwritten"]
    if len(set(targets)) < PLANNED_TARGETS or len(targets) < PLANNED_SHARE * len(vault.checked_links):
        return found
    return [dead._replace(cause="planned") if dead.cause == "unwritten" else dead for dead in found]


def _target(link: NoteLink) -> str:
    return without_extension(fold(link.written.name))


def _squeezed(name: str) -> str:
    return re.sub(r"[\s_-]", "", fold(name))


def _unique(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Empty for a key that several notes share, since any choice among them would be a guess."""
    found: dict[str, str] = {}
    for key, path in pairs:
        found[key] = "" if key in found else path
    return found


class _Search:
    def __init__(self, atlas: Atlas, vault: Vault) -> None:
        self._atlas = atlas
        self._vault = vault
        self._spellings: dict[str, str] = {}

    def dead_links(self) -> Iterator[DeadLink]:
        links = [link for link in self._vault.checked_links if link.outcome == "dead"]
        occurrences = Counter(map(_target, links))
        for link in links:
            removal = self._removal(link)
            cause, meant = self._explain(link, removal)
            yield DeadLink(link, self._vault, _target(link), occurrences[_target(link)], cause, meant, removal)

    def _explain(self, link: NoteLink, removal: Removal | None) -> tuple[Cause, str]:
        name = without_extension(link.written.name)
        if removal and removal.moved_to:
            return "moved", removal.moved_to
        if MEMORY_SLUG.fullmatch(name) and link.written.form == "wikilink":
            return "memory", ""
        if meant := self._aliases.get(fold(name)):
            return "alias", meant
        if meant := self._names.get(_squeezed(paths.basename(name))):
            return "misplaced" if fold(note_name(meant)) == fold(paths.basename(name)) else "misspelt", meant
        if removal:
            return "deleted", ""
        if meant := self._unindexed(link):
            return "unindexed", meant
        if self._atlas.tree.is_folder(paths.normalize(self._vault.root, name) or name):
            return "folder", ""
        if DATE.fullmatch(paths.basename(name)):
            return "date", ""
        number = NUMBERED.match(fold(paths.basename(name)))
        meant = self._numbers.get(number[0], "") if number else self._near_name(_squeezed(paths.basename(name)))
        return "misspelt" if meant else "unwritten", meant

    def _removal(self, link: NoteLink) -> Removal | None:
        old = self._past.resolve(link.source, link.written.name)[0]
        removal = self._atlas.history.removal(old, self._atlas.tree.is_file) if old else None
        is_secret = removal and removal.moved_to and is_withheld(self._atlas, removal.moved_to)
        is_gone = removal and removal.moved_to and self._vault.root not in indexing_roots(self._atlas, removal.moved_to)
        return Removal(removal.commit) if removal and (is_secret or is_gone) else removal

    def _unindexed(self, link: NoteLink) -> str:
        """A file at the written path that is outside the vault, or in a folder whose name starts with a dot."""
        bases = paths.parent(link.source), self._vault.root, paths.ROOT
        tried = (paths.normalize(base, link.written.name + end) for base in bases for end in (".md", ""))
        found = (path for path in tried if path and self._atlas.tree.is_file(path))
        return next((path for path in found if self._vault.root not in indexing_roots(self._atlas, path)), "")

    def _near_name(self, name: str) -> str:
        from rapidfuzz import fuzz, process

        if name not in self._spellings and len(self._spellings) < MOST_SPELLING_SEARCHES:
            found = process.extractOne(name, self._names.keys(), scorer=fuzz.ratio, score_cutoff=SPELLING_SIMILARITY)
            # `Budget 2027` is not a slip for `Budget 2026`.
            is_slip = found and re.findall(r"\d+", found[0]) == re.findall(r"\d+", name)
            self._spellings[name] = self._names[found[0]] if found and is_slip else ""
        return self._spellings.get(name, "")

    @cached_property
    def _past(self) -> Resolver:
        deleted = sorted(self._atlas.history.log.deleted)
        return Resolver(self._vault.root, (path for path in deleted if paths.is_within(path, self._vault.root)))

    @cached_property
    def _names(self) -> dict[str, str]:
        """Without READMEs, of which any folder may have its own."""
        named = ((_squeezed(note.name), note.path) for note in self._vault.public_notes)
        return _unique((name, path) for name, path in named if name != "readme")

    @cached_property
    def _numbers(self) -> dict[str, str]:
        numbered = ((NUMBERED.match(fold(note.name)), note.path) for note in self._vault.public_notes)
        return _unique((number[0], path) for number, path in numbered if number)

    @cached_property
    def _aliases(self) -> dict[str, str]:
        return {
            fold(alias): note.path
            for note in reversed(self._vault.public_notes)
            for alias in strings(self._atlas.documents[note.path].header.get("aliases"))
        }
