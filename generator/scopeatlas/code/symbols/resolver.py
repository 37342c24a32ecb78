"""Follows a name through imports, re-exports and declared types to its definition. It guesses nothing by spelling."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from ast_grep_py import SgNode

from scopeatlas.code.reader import parsable
from scopeatlas.code.roles import SCRIPTS, language_of
from scopeatlas.code.symbols import go, java, javascript, python, rust
from scopeatlas.code.symbols.grammar import DEFAULT, SUPER, WILDCARD, Declaration, Grammar, Names, Outlines, Reference
from scopeatlas.code.symbols.source_file import SourceFile, member
from scopeatlas.repo.tree import Tree

GRAMMARS: dict[str | None, Grammar] = {
    "Python": python.GRAMMAR,
    **dict.fromkeys(SCRIPTS, javascript.GRAMMAR),
    "Go": go.GRAMMAR,
    "Rust": rust.GRAMMAR,
    "Java": java.GRAMMAR,
}
# Declarations can refer to each other in a circle that adds a name on each round.
MOST_LOOKUPS, MOST_NAMES = 2_000, 12


class Symbol(NamedTuple):
    """`key` is one of its file's `declared`, or empty for the file itself."""

    path: str
    key: str


class Lookup(NamedTuple):
    """Names that are still to be found below a symbol."""

    path: str
    key: str
    names: Names


@lru_cache(2048)
def _parsed(path: str, text: str) -> SourceFile:
    """Shared between trees, as an earlier commit has most files as they are today."""
    return SourceFile(path, text, GRAMMARS[language_of(path)])


class Resolver:
    """`kin` gives the files that may add methods to the types of a file."""

    def __init__(self, tree: Tree, outlines: Outlines, kin: Callable[[str], Iterable[str]] = lambda path: ()) -> None:
        self._kin = kin
        self.text = cache(lambda path: parsable(tree.read_text(path)))
        self.file = cache(lambda path: _parsed(path, self.text(path)))
        self._locator = cache(lambda locator: locator(tree, outlines))
        self._finish = cache(self._symbols)

    def resolve(self, file: SourceFile, node: SgNode | None) -> list[Symbol]:
        """Several where the source offers several, such as one for each platform."""
        return self.follow(file, file.reference(node), node) if node else []

    def follow(self, file: SourceFile, reference: Reference | None, place: SgNode) -> list[Symbol]:
        return self._finish(tuple(self._begin(file, reference, place)))

    def exported(self, file: SourceFile, name: str) -> list[Symbol]:
        return self._finish((Lookup(file.path, "", tuple(name.split("."))),))

    def declarations(self, file: SourceFile, node: SgNode | None) -> list[tuple[SourceFile, Declaration]]:
        homes = ((self.file(path), key) for path, key in self.resolve(file, node))
        return [(home, found) for home, key in homes for found in home.declared.get(key, ()) if not found.alias]

    def _symbols(self, starts: tuple[Lookup, ...]) -> list[Symbol]:
        pending, seen, found = list(starts), set(starts), set()
        while pending and len(seen) < MOST_LOOKUPS:
            lookup = pending.pop()
            if not lookup.names and (lookup.key or DEFAULT not in self.file(lookup.path).declared):
                found.add(Symbol(lookup.path, lookup.key))
            elif len(lookup.names) <= MOST_NAMES:
                new = {following for following in self._advance(lookup) if following not in seen}
                seen |= new
                pending += sorted(new)
        return sorted(found)

    def _begin(self, file: SourceFile, reference: Reference | None, place: SgNode, rest: Names = ()) -> list[Lookup]:
        if reference is None:
            return []
        names = (*reference.names, *rest)
        if reference.module:
            return self._elsewhere(file, Reference(names, reference.module))
        return [Lookup(file.path, key, below) for key, below in file.starts(names, place)]

    def _elsewhere(self, file: SourceFile, reference: Reference) -> list[Lookup]:
        located = self._locator(file.grammar.locator)(file.path, reference)
        return [Lookup(path, "", names) for path, names in located if language_of(path) in GRAMMARS]

    def _advance(self, lookup: Lookup) -> Iterator[Lookup]:
        file, names = self.file(lookup.path), lookup.names or (DEFAULT,)
        if names[0] == SUPER and SUPER in file.grammar.receivers:
            yield from self._inherited(file, lookup.key, names[1:])
            return
        key = member(lookup.key, names[0])
        for declaration in file.declared.get(key, ()):
            if declaration.alias:
                yield from self._begin(file, declaration.alias, declaration.node, names[1:])
            else:
                yield Lookup(file.path, key, names[1:])
        if lookup.key and key not in file.declared:
            yield from self._added(file, lookup.key, names) or self._inherited(file, lookup.key, names)
        elif not lookup.key and key not in file.declared:
            yield from self._undeclared(file, names)

    def _added(self, file: SourceFile, holder: str, names: Names) -> list[Lookup]:
        """A method that another file gives to the type."""
        others = (self.file(path) for path in self._kin(file.path) if names[0] in self.text(path))
        return [
            Lookup(other.path, member(holder, names[0]), names[1:])
            for other in others
            if member(holder, names[0]) in other.declared and holder not in other.definitions
        ]

    def _inherited(self, file: SourceFile, holder: str, names: Names) -> list[Lookup]:
        types = (node for declaration in file.declared.get(holder, ()) for node in declaration.types if node)
        return [lookup for node in types for lookup in self._begin(file, file.reference(node), node, names)]

    def _undeclared(self, file: SourceFile, names: Names) -> Iterator[Lookup]:
        if names[0] == DEFAULT and file.grammar is javascript.GRAMMAR:
            # What `import` takes for the default of a CommonJS file is all that it exports.
            yield Lookup(file.path, "", names[1:])
            return
        for wildcard in file.declared.get(WILDCARD, ()):
            yield from self._begin(file, wildcard.alias, wildcard.node, names)
        yield from self._elsewhere(file, Reference(names))
