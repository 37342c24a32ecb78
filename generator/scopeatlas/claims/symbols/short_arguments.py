"""Subcommands and flags of one word. Any code has such a word, so only a parser's declaration tells of them."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from scopeatlas.claims.history import Past
from scopeatlas.claims.symbols.mentions import Name
from scopeatlas.code.parsers import declared_arguments
from scopeatlas.code.roles import language_of
from scopeatlas.code.words import Words, is_primary
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.history import Commit
from scopeatlas.model.needles import has_whole
from scopeatlas.repo.past_versions import past_versions

MAY_READ_ARGUMENTS = re.compile(r"(?<![a-z])(?:cli|cmds?|(?:sub)?commands?|main|args|bin|options|flags|xtask)(?![a-z])")


class Declaration(NamedTuple):
    """The file that declares an argument, or with a `witness`, did so then and has lost it."""

    path: str
    witness: Commit | None = None


def declarations(atlas: Atlas, names: Sequence[Name]) -> Mapping[Name, Declaration]:
    declared = cache(lambda path: declared_arguments(atlas.tree.read_text(path)))
    having = atlas.derive(Words).files_with({spelling for name in names for spelling in name.sought})
    files = {name: [path for spelling in name.sought for path in having.get(spelling, ())] for name in names}
    found: dict[Name, Declaration] = {}
    missing = []
    for name in names:
        parsers = [path for path in files[name] if _is_its_parser(name, path)]
        if path := next((path for path in parsers if name.text in declared(path)), None):
            found[name] = Declaration(path)
        elif not _may_live_on(atlas, name, set(parsers)):
            missing.append(name)
    for name, former in _former(atlas, missing).items():
        code = filter(_is_code, sorted({former.path, *files[name]}))
        if path := next((path for path in code if name.text in declared(path)), None):
            found[name] = Declaration(path)
        # A parser that still has the word may declare it in a way that is not known here.
        elif not any(map(partial(has_whole, atlas.tree.read_text(former.path)), name.sought)):
            found[name] = former
    return found


def _is_code(path: str) -> bool:
    return bool(language_of(path) or paths.suffix(path) in ("", ".sh")) and is_primary(path)


def _is_its_parser(name: Name, path: str) -> bool:
    return path == name.script or (_may_be_a_parser(path) and paths.is_within(path, name.home))


@lru_cache(65_536)
def _may_be_a_parser(path: str) -> bool:
    return _is_code(path) and bool(MAY_READ_ARGUMENTS.search(path.lower()))


def _may_live_on(atlas: Atlas, name: Name, files: set[str]) -> bool:
    """As an alias, in a table of commands, or in a file that is named for it."""
    word = name.text.lstrip("-")
    signs = (f'"{word}"', f"'{word}'", f"{word}: {{", name.text if name.text != word else f"{name.owner} {word}")
    is_named = any(word in re.split("[/.]", path) for path in files)
    return is_named or any(has_whole(atlas.tree.read_text(path), sign) for path in sorted(files) for sign in signs)


def _former(atlas: Atlas, names: Sequence[Name]) -> dict[Name, Declaration]:
    history, past = atlas.history, atlas.derive(Past)
    witnesses = {name: name.seen.witnesses(atlas, by_line=True) for name in names}
    commits = sorted({one for own in witnesses.values() for one in own}, key=lambda one: -history.index_of(one))
    if not commits:
        return {}
    programs = {(name.home, name.script): name for name in names}.values()
    versions = past_versions(atlas.tree, commits, lambda path: any(_is_its_parser(one, path) for one in programs))
    found: dict[Name, Declaration] = {}
    for version in versions or ():
        declared = declared_arguments(past.text(commits[version.first], version.path))
        for name in names:
            if name.text in declared and _is_its_parser(name, version.path):
                had = (one for one in witnesses[name] if version.first <= commits.index(one) <= version.last)
                if witness := next(had, None):
                    found.setdefault(name, Declaration(version.path, witness))
    return found
