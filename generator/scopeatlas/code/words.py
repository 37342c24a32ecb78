"""Where given names occur in the repository. It parses nothing, so `check` can afford it."""

import re
import string
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from scopeatlas.code.definitions import Definition, definitions
from scopeatlas.code.roles import language_of, role_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.repo.tree import UnreadableError

WORD_BYTES = f"{string.ascii_letters}{string.digits}_".encode()
SPACED = bytes(byte if byte in WORD_BYTES else ord(" ") for byte in range(256))
# Prose may be as stale as the instructions, and the rest holds no names.
NOT_SEARCHED = tuple(
    """.md .mdc .mdx .markdown .rst .txt .adoc .cursorrules .windsurfrules .clinerules .rules .lock .sum -lock.json
    -lock.yaml .snap .map .svg .png .jpg .jpeg .gif .webp .ico .pdf .mp3 .mp4 .wav .woff .woff2 .ttf .otf .zip .gz .jar
    .wasm .bin""".split()
)
RECORDINGS = re.compile(r"/(?:cassettes|recordings|__snapshots__|__fixtures__)/")
# Up to this many names, looking for each is quicker than splitting a file into words.
FEW_NAMES = 12
NEAR_BYTES = 1_500
BYTES_KEPT = 48 * 1024 * 1024


class Words:
    """Get it with `atlas.derive(Words)`."""

    def __init__(self, atlas: Atlas) -> None:
        self._tree = atlas.tree
        self._files = [path for path in self._tree.files if not path.endswith(NOT_SEARCHED)]
        self._kept: dict[str, bytes] = {}
        self._room = BYTES_KEPT

    def holders(self, names: Collection[str]) -> Mapping[str, str]:
        """For each name that occurs, as a word or as the name of a file or folder, one path: source code if any."""
        return self._holders(set(names)) if names else {}

    def deprecated(self, names: Collection[str]) -> Mapping[str, tuple[str, int]]:
        """The file and line of a marker, for each name whose definitions in the source all have one."""
        return self._deprecated(set(names)) if names else {}

    def definers(self, names: Collection[str]) -> Mapping[str, list[str]]:
        """The source files that define each name."""
        return self._definers(set(names)) if names else {}

    @cached_property
    def _source(self) -> list[str]:
        return [path for path in self._files if language_of(path) and role_of(path) in ("source", "declarations")]

    def _contents(self, files: Sequence[str]) -> Iterator[tuple[str, bytes]]:
        for path in files:
            if (content := self._kept.get(path)) is None:
                try:
                    content = self._tree.read(path)
                except UnreadableError:
                    continue
                if len(content) <= self._room:
                    self._kept[path] = content
                    self._room -= len(content)
            yield path, content

    def _holders(self, names: set[str]) -> dict[str, str]:
        others = (path for path in set(self._files).difference(self._source) if not RECORDINGS.search(path))
        wanted, found = {name.encode() for name in names}, {}
        for path, content in self._contents([*self._source, *sorted(others, key=lambda p: (not language_of(p), p))]):
            present = _words_in(content, wanted)
            found.update(dict.fromkeys(sorted(word.decode() for word in present), path))
            if not (wanted := wanted - present if present else wanted):
                return found
        by_stem = {name.partition(".")[0]: paths[0] for name, paths in self._tree.by_name.items()}
        return {name: by_stem[name] for name in sorted(names) if name in by_stem} | found

    def _deprecated(self, names: set[str]) -> dict[str, tuple[str, int]]:
        wanted, marked = {name.encode() for name in names}, dict[str, tuple[str, int]]()
        for path, content in self._contents(self._source):
            for found in _defined(content, _words_in(_near_markers(content), wanted)):
                if found.deprecated_at:
                    marked.setdefault(found.name, (path, found.deprecated_at))
        alive = {found.name for _, found in self._definitions(set(marked)) if not found.deprecated_at}
        return {name: place for name, place in marked.items() if name not in alive}

    def _definers(self, names: set[str]) -> dict[str, list[str]]:
        found: dict[str, dict[str, None]] = {}
        for path, definition in self._definitions(names):
            found.setdefault(definition.name, {})[path] = None
        return {name: list(paths) for name, paths in found.items()}

    def _definitions(self, names: set[str]) -> Iterator[tuple[str, Definition]]:
        wanted = {name.encode() for name in names}
        for path, content in self._contents(self._source if names else ()):
            yield from ((path, found) for found in _defined(content, _words_in(content, wanted)))


def _defined(content: bytes, names: set[bytes]) -> Iterator[Definition]:
    return definitions(content.decode(errors="replace"), sorted(map(bytes.decode, names))) if names else iter(())


def _near_markers(content: bytes) -> bytes:
    """What a marker could belong to: a docstring follows its definition, and the other kinds come first."""
    pieces = content.replace(b"[Obsolete", b"eprecated").split(b"eprecated")
    return b" ".join(before[-NEAR_BYTES:] + b" " + after[:NEAR_BYTES] for before, after in pairwise(pieces))


def _words_in(content: bytes, wanted: set[bytes]) -> set[bytes]:
    if not content or (len(wanted) <= FEW_NAMES and not any(word in content for word in wanted)):
        return set()
    return wanted.intersection(content.translate(SPACED).split())


def has_word(text: str, name: str) -> bool:
    """The pattern starts with the name, which makes the search many times faster than a leading `\\b` would."""
    return name in text and bool(re.search(rf"{name}(?<!\w{name})(?!\w)", text))
