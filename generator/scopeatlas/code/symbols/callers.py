"""Who calls a definition or otherwise uses it, and who calls those. Only files that hold its name are parsed."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from scopeatlas.code.index import CodeIndex, reachable
from scopeatlas.code.outline import line_of
from scopeatlas.code.roles import language_of
from scopeatlas.code.symbols.grammar import DEFAULT, FIELD, METHOD
from scopeatlas.code.symbols.resolver import GRAMMARS, Resolver, Symbol
from scopeatlas.code.symbols.source_file import LOCAL, SourceFile
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.model.grouping import grouped
from scopeatlas.model.wording import listing

MOST_FOLLOWED = 1_000
WORD = re.compile(r"[\w$#]++")


class Call(NamedTuple):
    """`caller` is the key of the definition that holds the line, or empty at the top of the file."""

    path: str
    line: int
    caller: str


class Reach(NamedTuple):
    """`is_cut` when there were more callers of callers than are followed."""

    direct: Sequence[Call]
    indirect: Sequence[Call]
    is_cut: bool


class Callers:
    """Get it with `atlas.derive(Callers)`."""

    def __init__(self, atlas: Atlas) -> None:
        self._index = index = atlas.derive(CodeIndex)
        self._by_folder = grouped((paths.parent(path), path) for path in index.files)
        self._resolver = Resolver(atlas.tree, lambda: index.files, self._kin)
        self._words = cache(lambda path: frozenset(WORD.findall(self._resolver.text(path))))
        self._calls = cache(lambda symbol, only_whole=False: list(self.calls_of(symbol, only_whole=only_whole)))
        self._dependants = cache(lambda path: reachable([path, *self._kin(path)], index.importers))

    def _kin(self, path: str) -> Sequence[str]:
        language = language_of(path)
        if language == "Rust":
            return [*self._index.importers.get(path, ()), *self._index.imports.get(path, ())]
        beside = self._by_folder.get(paths.parent(path), ()) if language == "Go" else ()
        return [other for other in beside if language_of(other) == language]

    def find(self, path: str, written: str) -> list[Symbol]:
        """`Cart.total`, `Cart::total`, or `total` alone when only one type has it."""
        if language_of(path) not in GRAMMARS:
            raise ScopeatlasError(
                f"callers are found in JavaScript, TypeScript, Python, Go, Java and Rust; ask for '{path}' as a whole"
            )
        if path not in self._index.files:
            raise ScopeatlasError(f"'{path}' is not indexed: it is excluded, vendored, a fixture or too large")
        file, wanted = self._resolver.file(path), shown(written.replace("::", "."))
        names = {key: shown(key) for key in file.definitions}
        keys = [key for key, name in names.items() if name == wanted]
        keys = keys or [key for key, name in names.items() if name.endswith(f".{wanted}")]
        if len(meanings := sorted({names[key] for key in keys})) > 1:
            raise ScopeatlasError(f"'{path}' has several '{wanted}'; name one of {listing(meanings, most=8)}")
        methods_first = sorted(keys, key=lambda key: (not key.endswith(METHOD), key.endswith(FIELD)))
        return [Symbol(path, methods_first[0])] if keys else self._passed_on(file, wanted)

    def _passed_on(self, file: SourceFile, wanted: str) -> list[Symbol]:
        from rapidfuzz import process

        if found := [symbol for symbol in self._resolver.exported(file, wanted) if symbol.key]:
            return found
        near = process.extractOne(wanted, sorted(map(shown, file.definitions)), score_cutoff=75)
        advice = f"; did you mean '{near[0]}'?" if near else ""
        raise ScopeatlasError(f"'{file.path}' does not define '{wanted}'{advice}")

    def reach(self, symbols: Sequence[Symbol]) -> Reach:
        """Breadth first, so that the nearest callers are those that a cut keeps."""
        seen = set(symbols)
        level = direct = {call for symbol in seen for call in self._uses_of(symbol)}
        found, is_cut = set(direct), False
        while level:
            new = sorted({Symbol(call.path, call.caller) for call in level if call.caller} - seen)
            room = max(0, MOST_FOLLOWED - len(seen))
            is_cut = is_cut or len(new) > room
            seen.update(new[:room])
            level = {call for symbol in new[:room] for call in self._uses_of(symbol)} - found
            found |= level
        return Reach(sorted(direct), sorted(found - direct), is_cut)

    def _uses_of(self, symbol: Symbol) -> list[Call]:
        """A constructor is used with its class, and a member with an object that is passed on whole."""
        declared, holder = self._resolver.file(symbol.path).declared, symbol.key.rpartition(".")[0]
        if not any(found.is_part for found in declared.get(symbol.key, ())):
            return self._calls(symbol)
        is_object = any(found.value for found in declared.get(holder, ()))
        return [*self._calls(symbol), *self._calls(Symbol(symbol.path, holder), only_whole=is_object)]

    def calls_of(self, symbol: Symbol, *, only_whole: bool = False) -> Iterator[Call]:
        """An import may rename it, and then the new name is searched for as well."""
        pending, searched = [symbol], set()
        while pending:
            spelling = pending.pop()
            word = last_word(spelling.key)
            for path in self._holders(spelling, word):
                if (path, word) not in searched:
                    searched.add((path, word))
                    file = self._resolver.file(path)
                    pending += self._aliases(file, word, symbol)
                    yield from self._calls_in(file, word, symbol, only_whole=only_whole)

    def _holders(self, spelling: Symbol, word: str) -> list[str]:
        if LOCAL in spelling.key:
            return [spelling.path]
        grammar = GRAMMARS[language_of(spelling.path)]
        near = self._index.importers.get(spelling.path, ()) if spelling.key == DEFAULT else ()
        holding = (path for path in self._dependants(spelling.path) if word in self._words(path))
        return [path for path in (*near, *holding) if GRAMMARS.get(language_of(path)) is grammar]

    def _aliases(self, file: SourceFile, word: str, symbol: Symbol) -> Iterator[Symbol]:
        for key, found in file.aliases:
            taken = found.alias.names[-1] if found.alias and found.alias.names else DEFAULT
            if last_word(taken) == word and symbol in self._resolver.follow(file, found.alias, found.node):
                yield Symbol(file.path, key)

    def _calls_in(self, file: SourceFile, word: str, symbol: Symbol, *, only_whole: bool) -> Iterator[Call]:
        for node, reference in file.uses(word):
            outer = file.grammar.step(reference.parent() or reference) if only_whole else None
            if outer and outer.name and outer.inner == reference:
                continue
            if symbol in self._resolver.resolve(file, reference):
                caller = file.definition_around(node)
                if Symbol(file.path, caller) != symbol:
                    yield Call(file.path, line_of(node), caller)


def shown(key: str) -> str:
    return key.replace(METHOD, "").replace(FIELD, "")


def last_word(key: str) -> str:
    return shown(key).rpartition(".")[2].partition(LOCAL)[0]
