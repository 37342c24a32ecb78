"""The documents of one tree. Each file is read and parsed once, however many names it has."""

from collections.abc import Iterable
from hashlib import sha256

from msgspec import Raw, msgpack

from scopeatlas.model.document import Document, Problem, Syntax
from scopeatlas.parse.document import parse_document, syntax_of, unread
from scopeatlas.repo.parallel import map_in_processes
from scopeatlas.repo.split_cache import SplitCache
from scopeatlas.repo.tree import Tree, UnreadableError

BYTES_WORTH_A_PROCESS = 300_000
DECODER = msgpack.Decoder(Document)


class Library:
    """`cache_name` names a cache entry that keeps parsed documents, by content, from one run to the next."""

    def __init__(self, tree: Tree, cache_name: str | None = None) -> None:
        self._tree = tree
        self._parsed = SplitCache(cache_name)
        self._documents: dict[str, Document] = {}
        self._keys: dict[str, bytes] = {}
        self._storable: set[bytes] = set()
        self._has_news = False

    def __getitem__(self, path: str) -> Document:
        """Never fails: a file that cannot be read gives an empty document with a `problem`."""
        real = self._tree.locate(path)[1]
        if real not in self._documents:
            self.preload([path])
        return self._documents[real]

    def preload(self, wanted: Iterable[str]) -> None:
        """Parses many files at once, on several cores when that pays."""
        keys: dict[str, bytes] = {}
        jobs: dict[bytes, tuple[bytes, Syntax]] = {}
        for path in wanted:
            real = self._tree.locate(path)[1]
            if real in self._documents or real in keys:
                continue
            syntax = syntax_of(real)
            try:
                raw = self._tree.read(path)
            except UnreadableError as error:
                self._documents[real] = unread(syntax, error.size, Problem("skipped", str(error)))
                continue
            keys[real] = key = _key(raw, syntax)
            if key not in self._parsed:
                jobs[key] = raw, syntax
        workers = sum(len(raw) for raw, _ in jobs.values()) // BYTES_WORTH_A_PROCESS
        if workers > 1:
            # Imports the parsers here, once, and not in each worker of each batch.
            parse_document(b"---\na: b\n---\n", "markdown")
        for key, encoded in zip(jobs, map_in_processes(_parse, list(jobs.values()), workers), strict=True):
            self._parsed[key] = Raw(encoded)
        self._keys.update(keys)
        self._documents.update((real, DECODER.decode(self._parsed[key])) for real, key in keys.items())
        storable = {key for real, key in keys.items() if self._may_store(real, self._documents[real])}
        self._has_news |= not storable.isdisjoint(jobs)
        self._storable |= storable

    def _may_store(self, path: str, document: Document) -> bool:
        return True

    def was_parsed_from(self, real_path: str, raw: bytes) -> bool:
        self.preload([real_path])
        return self._keys.get(real_path) == _key(raw, syntax_of(real_path))

    def save(self) -> None:
        if self._has_news:
            self._parsed.keep(self._storable)
            self._has_news = False


def _key(raw: bytes, syntax: Syntax) -> bytes:
    return syntax.encode() + sha256(raw).digest()


def _parse(job: tuple[bytes, Syntax]) -> bytes:
    return msgpack.encode(parse_document(*job))
