"""One parsed file: what it declares, and which declaration a name means at the place where it is written."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from ast_grep_py import SgNode

from scopeatlas.code.outline import of_kind
from scopeatlas.code.symbols.grammar import SUPER, WILDCARD, Declaration, Grammar, Names, Reference

# The key of a local declaration holds this, and its offset.
LOCAL = "@"
MOST_STEPS = 32


class Scope:
    """`holder` is the key of the declaration whose body this is: "" for the file, and None for a function or block."""

    def __init__(self, node: SgNode, parent: "Scope | None", holder: str | None, *, is_open: bool = False) -> None:
        self.start, self.end = extent(node)
        self.parent, self.holder, self.is_open = parent, holder, is_open
        self.locals: dict[str, list[tuple[int, str]]] = {}

    def outwards(self) -> Iterator["Scope"]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent


class SourceFile:
    """`declared` has the declarations by key: `total`, `Cart.total`, or `total@120` for a local one."""

    def __init__(self, path: str, text: str, grammar: Grammar) -> None:
        self.path, self.grammar = path, grammar
        self.root = grammar.parse(path, text)
        self.declared: dict[str, list[Declaration]] = {}
        self._current = Scope(self.root, None, "")
        self._scopes = [self._current]
        self._bodies: dict[SgNode, tuple[str, bool]] = {}
        for node in of_kind(self.root, *grammar.declarations, *grammar.scopes, *grammar.bodies):
            self._enter(node)

    def _enter(self, node: SgNode) -> None:
        kind, start = node.kind(), extent(node)[0]
        outer = inner = self._around(self._current, start)
        if node in self._bodies:
            holder, is_open = self._bodies[node]
            self._scopes.append(inner := Scope(node, outer, holder, is_open=is_open))
        elif kind in self.grammar.scopes:
            self._scopes.append(inner := Scope(node, outer, None))
        self._current = inner
        if declare := self.grammar.declarations.get(kind):
            for declaration in declare(node):
                key = self._key(declaration, inner if declaration.is_inner else outer, start)
                if not declaration.is_extension:
                    self.declared.setdefault(key, []).append(declaration)
                if declaration.body:
                    self._bodies[declaration.body] = key, kind in self.grammar.open_bodies

    def _key(self, declaration: Declaration, scope: Scope, start: int) -> str:
        if declaration.name == WILDCARD:
            return WILDCARD
        if declaration.of_instance:
            scope = next((outer for outer in scope.outwards() if outer.holder), scope)
        if scope.holder is not None:
            return member(scope.holder, declaration.name)
        name, dot, rest = declaration.name.partition(".")
        key = f"{name}{LOCAL}{start}"
        if not dot:
            scope.locals.setdefault(name, []).append((extent(declaration.node)[1], key))
        return f"{key}{dot}{rest}"

    def _around(self, scope: Scope, offset: int) -> Scope:
        return next((outer for outer in scope.outwards() if offset < outer.end), self._scopes[0])

    def reference(self, node: SgNode | None) -> Reference | None:
        """None for an expression that is no chain of names."""
        names: Names = ()
        for _ in range(MOST_STEPS):
            if node is None or (step := self.grammar.step(node)) is None:
                break
            if step.name:
                names = (step.name.text() + step.mark, *names)
            if step.inner is None:
                return Reference(names, step.module) if names or step.module else None
            node = step.inner
        return None

    def starts(self, names: Names, place: SgNode) -> Iterator[tuple[str, Names]]:
        """Where names that are written at `place` are looked up: a key, and the names to find below it."""
        offset, first = extent(place)[0], names[0]
        latest = self._scopes[max(0, bisect_right(self._scopes, offset, key=lambda scope: scope.start) - 1)]
        for scope in self._around(latest, offset).outwards():
            if first in self.grammar.receivers and scope.holder:
                # The type of an extension is an import of this file.
                is_own = scope.holder in self.definitions or LOCAL in scope.holder
                yield (
                    (scope.holder, names if first == SUPER else names[1:])
                    if is_own
                    else ("", (scope.holder, *names[1:]))
                )
                return
            if known := scope.locals.get(first):
                earlier = bisect_right(known, offset, key=lambda entry: entry[0])
                if earlier or self.grammar.hoists:
                    yield "", (known[max(0, earlier - 1)][1], *names[1:])
                    return
            if scope.is_open and scope.holder:
                yield scope.holder, names
                if member(scope.holder, first) in self.declared:
                    return
        yield "", names

    def imported(self, node: SgNode) -> Reference | None:
        """What an expression takes from another module, which may be a library."""
        reference = self.reference(node)
        if reference is None or reference.module:
            return reference
        *_, (_, names) = self.starts(reference.names, node)
        aliases = (found.alias for found in self.declared.get(names[0], ()) if found.alias) if names else ()
        return next((Reference((*alias.names, *names[1:]), alias.module) for alias in aliases), None)

    def uses(self, word: str) -> Iterator[tuple[SgNode, SgNode]]:
        """Each place where a word is in use, with the reference that ends in it."""
        kinds = self.grammar.words
        for node in self.root.find_all(any=[{"kind": kind} for kind in kinds], regex=f"^{re.escape(word)}$"):
            parent = node.parent()
            if parent is None or node in self._labels or self.grammar.is_label(node, parent):
                continue
            step = self.grammar.step(parent)
            yield node, parent if step and step.name == node else node

    @cached_property
    def aliases(self) -> list[tuple[str, Declaration]]:
        return [(key, found) for key, declarations in self.declared.items() for found in declarations if found.alias]

    @cached_property
    def _labels(self) -> set[SgNode]:
        """The words that declare something, and all those in an import."""
        imports = {found.node for _, found in self.aliases if not found.is_part}
        inside = (word for node in imports for word in of_kind(node, *self.grammar.words))
        return {*inside, *(found.label for known in self.declared.values() for found in known if found.label)}

    @cached_property
    def definitions(self) -> dict[str, Declaration]:
        """What another file could name, without the imports."""
        own = ((key, found) for key, declarations in self.declared.items() for found in declarations if not found.alias)
        return {key: declaration for key, declaration in own if LOCAL not in key}

    @cached_property
    def _extents(self) -> list[tuple[int, int, str]]:
        keys = {*self.definitions, *(key for key, found in self.aliases if found.is_part and LOCAL not in key)}
        holders = ((key, found) for key in keys for found in self.declared[key] if not found.of_instance)
        return sorted(((*extent(found.node), key) for key, found in holders), key=lambda row: (row[0], -row[1], row[2]))

    def definition_around(self, node: SgNode) -> str:
        """Empty for code at the top of the file."""
        offset = extent(node)[0]
        earlier = bisect_right(self._extents, offset, key=lambda row: row[0])
        return next((self._extents[i][2] for i in reversed(range(earlier)) if offset < self._extents[i][1]), "")


def extent(node: SgNode) -> tuple[int, int]:
    span = node.range()
    return span.start.index, span.end.index


def member(holder: str, name: str) -> str:
    return f"{holder}.{name}" if holder else name
