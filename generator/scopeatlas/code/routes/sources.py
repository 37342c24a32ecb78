"""The files in which routes are looked for. Only those that hold a framework's sign are parsed."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from scopeatlas.code.roles import language_of, role_of
from scopeatlas.model import paths
from scopeatlas.model.limits import MAX_SOURCE_BYTES
from scopeatlas.repo.sign_index import SignIndex
from scopeatlas.repo.tree import Tree, UnreadableError
from scopeatlas.repo.watched import WatchedTree

if TYPE_CHECKING:
    from scopeatlas.code.outline import Outline
    from scopeatlas.code.symbols.resolver import Resolver
    from scopeatlas.code.symbols.source_file import SourceFile


class Sources:
    """`paths` are files of any kind, without tests, fixtures and vendored code.

    So far, the `signs` were looked for, and the `picked` files had one.
    """

    def __init__(self, tree: Tree, files: Iterable[str]) -> None:
        self.tree = WatchedTree(tree)
        self.paths = [path for path in files if role_of(path) in ("source", "generated")]
        self.signs: dict[tuple[str, ...], set[str]] = {}
        self.picked: set[str] = set()
        self._searched = tree
        self._indexes: dict[tuple[str, ...], SignIndex] = {}
        self._contents: dict[str, bytes] = {}

    @cached_property
    def resolver(self) -> "Resolver":
        from scopeatlas.code.symbols.resolver import Resolver

        return Resolver(self.tree, self._java_outlines)

    def _java_outlines(self) -> Mapping[str, "Outline"]:
        """No other language with a framework here needs outlines to follow a name."""
        from scopeatlas.code.reader import read_outlines

        return read_outlines(self.tree, [path for path in self.paths if path.endswith(".java")])

    def content(self, path: str) -> bytes:
        """Empty for a file that is unreadable or too large."""
        if path not in self._contents:
            content = b""
            with suppress(UnreadableError):
                content = self.tree.read(path)
            self._contents[path] = content if len(content) <= MAX_SOURCE_BYTES else b""
        return self._contents[path]

    def project(self, path: str, *manifests: str) -> str:
        """The nearest folder above a file that has one of the manifests, else the root."""
        above = reversed(paths.lineage(paths.parent(path)))
        return next((folder for folder in above if self.tree.entries(folder).keys() & manifests), paths.ROOT)

    def with_sign(self, languages: Sequence[str], *signs: re.Pattern[bytes]) -> list[str]:
        """Patterns that start with a literal are searched many times faster than one alternation."""
        return self.holding(tuple(languages), {sign.pattern.decode() for sign in signs})

    def search_at_once(self, languages: tuple[str, ...], *signs: re.Pattern[bytes]) -> None:
        """Spares a pass over the files for each of the signs that will be asked for."""
        self._index(languages).holding({sign.pattern.decode() for sign in signs})

    def _index(self, languages: tuple[str, ...]) -> SignIndex:
        if languages not in self._indexes:
            files = [path for path in self.paths if language_of(path) in languages]
            self._indexes[languages] = SignIndex(self._searched, f"routes {' '.join(languages)}", files, _search)
        return self._indexes[languages]

    def holding(self, languages: tuple[str, ...], signs: set[str]) -> list[str]:
        found = sorted(path for path, own in self._index(languages).holding(signs).items() if signs.intersection(own))
        self.signs.setdefault(languages, set()).update(signs)
        self.picked.update(found)
        return found

    def parsed(self, languages: Sequence[str], *signs: re.Pattern[bytes]) -> Iterator["SourceFile"]:
        return map(self.resolver.file, self.with_sign(languages, *signs))


def _search(signs: Collection[str]) -> Callable[[bytes], list[str]]:
    patterns = {sign: re.compile(sign.encode()) for sign in signs}
    return lambda content: [
        sign for sign in signs if len(content) <= MAX_SOURCE_BYTES and patterns[sign].search(content)
    ]
