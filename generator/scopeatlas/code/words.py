"""Where given names occur in the repository today."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from scopeatlas.code.definitions import Definition, definitions
from scopeatlas.code.live_names import Names, live_lines
from scopeatlas.code.roles import language_of, role_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.grouping import grouped
from scopeatlas.repo.sign_index import SignIndex
from scopeatlas.repo.tree import UnreadableError

# Prose may be as stale as the instructions, as may leftovers, and the rest holds no names.
NOT_SEARCHED = tuple(
    """.md .mdc .mdx .markdown .rst .adoc .cursorrules .windsurfrules .clinerules .rules .lock .sum -lock.json
    -lock.yaml .snap .map .svg .png .jpg .jpeg .gif .webp .ico .pdf .mp3 .mp4 .wav .woff .woff2 .ttf .otf .zip .gz .jar
    .wasm .bin .ipynb .log .csv .jsonl .patch .diff .min.js .po .orig .rej .bak .swp ~""".split()
)
# These read a path in lower case.
RECORDS = re.compile(r"/(?:(?:cassettes|recordings|__snapshots__|__fixtures__)/|changelog\.\w++$)")
LIKE_A_CHANGELOG = re.compile(r"/change(?:log|s)[^/]*$")
# A name can outlive its code here.
SECONDARY = re.compile(r"/(?:migrations?|docs?|examples?|samples?|demos?|references|playgrounds?|codemods?|mocks?)/")
MOCK = re.compile(r"mock(?<=[/._-]mock)s?[._-][^/]*$")
OUR_OUTPUT = re.compile(
    rb'"kind": ?"scopeatlas-|"name": ?"Scopeatlas"|"scopeatlas": ?\{|"analyzer_model": ?"scopeatlas '
    rb'|content="?Scopeatlas\b'
)
IN_A_SKILL = re.compile(r"(?:^|/)\.\w++/skills/")
NEAR_BYTES = 1_500
MARKERS = frozenset({"deprecated", "Deprecated", "DeprecationWarning", "Obsolete"})
WORDS_OF_SETTINGS = ("BaseSettings", "env_prefix", "SetEnvPrefix", "envconfig")


class Holder(NamedTuple):
    """A file that has a name outside its comments. One that is not `is_primary` is a test, a mock or their like."""

    path: str
    is_primary: bool


def is_searched(path: str) -> bool:
    rooted = f"/{path.lower()}"
    is_plain_text = rooted.endswith(".txt") and not rooted.endswith("lists.txt")
    is_a_log = LIKE_A_CHANGELOG.search(rooted) and not language_of(path)
    return not (path.endswith(NOT_SEARCHED) or is_plain_text or is_a_log or RECORDS.search(rooted))


def is_our_output(path: str, content: bytes) -> bool:
    """A report or a baseline quotes the very names that are stale."""
    # The name without its first letter finds both spellings, and spares most files the pattern.
    return not language_of(path) and b"copeatlas" in content and bool(OUR_OUTPUT.search(content))


@lru_cache(65_536)
def is_primary(path: str) -> bool:
    rooted = f"/{path.lower()}"
    return not (SECONDARY.search(rooted) or MOCK.search(rooted)) and role_of(path) in ("source", "declarations")


class Words:
    """Get it with `atlas.derive(Words)`."""

    def __init__(self, atlas: Atlas) -> None:
        self._tree = atlas.tree
        told = {path for path, file in atlas.files.items() if file.kind in ("entry", "rule", "command", "subagent")}
        files = [path for path in self._tree.files if is_searched(path) and path not in told]
        self._index = SignIndex(self._tree, "words", files, lambda names: Names(names).in_content)

    def holders(self, names: Collection[str]) -> Mapping[str, Holder]:
        """For each name that occurs, one file: source code if any. One pass serves all names."""
        wanted, found = set(names), {}
        # Later questions need these fixed words, which would cost a pass of their own.
        files = self._index.holding([*names, *MARKERS, *WORDS_OF_SETTINGS]) if names else {}
        for path in sorted(files, key=lambda path: (not is_primary(path), not language_of(path), path)):
            content = self._content(path) if not wanted.isdisjoint(files[path]) else b""
            for name in wanted.intersection(files[path]):
                if any(live_lines(path, content, name)):
                    found[name] = Holder(path, is_primary(path))
                    wanted.remove(name)
        return found

    def present(self, likely_files: Mapping[str, str]) -> set[str]:
        """Those of the names that occur. Where each is in its likely file, no pass is needed."""
        found = {name for name, path in likely_files.items() if any(live_lines(path, self._content(path), name))}
        return found.union(self.holders(likely_files.keys() - found))

    def files_with(self, names: Collection[str]) -> Mapping[str, Sequence[str]]:
        """For each name, the files that have it, if only in a comment."""
        return grouped((name, path) for path, own in self._having(names, bool) for name in own)

    def deprecated(self, names: Collection[str]) -> Mapping[str, tuple[str, int]]:
        """The file and line of a marker, for each name whose definitions in the source all have one."""
        marked: dict[str, tuple[str, int]] = {}
        files = self._index.holding([*names, *MARKERS])
        search = Names(names)
        for path, _ in self._having(names, lambda path: not MARKERS.isdisjoint(files[path]) and _is_source(path)):
            content = self._content(path)
            for found in _defined(content, search.in_content(_near_markers(content))):
                if found.deprecated_at:
                    marked.setdefault(found.name, (path, found.deprecated_at))
        for path, own in self._having(marked, _is_source):
            doubted = [name for name in own if name in marked]
            if doubted:
                for found in _defined(self._content(path), doubted):
                    if not found.deprecated_at:
                        marked.pop(found.name, None)
        return marked

    def definers(self, names: Collection[str], *, in_tests: bool = False) -> Mapping[str, list[str]]:
        """The source files, or else the other code, that define each name."""
        found: dict[str, dict[str, None]] = {}
        for path, own in self._having(names, _is_other_code if in_tests else _is_source):
            for definition in _defined(self._content(path), own):
                found.setdefault(definition.name, {})[path] = None
        return {name: list(paths) for name, paths in found.items()}

    def _having(self, names: Collection[str], is_asked: Callable[[str], bool]) -> Iterator[tuple[str, list[str]]]:
        wanted = set(names)
        files = self._index.holding(wanted) if wanted else {}
        for path in filter(is_asked, sorted(path for path, own in files.items() if not wanted.isdisjoint(own))):
            yield path, sorted(wanted.intersection(files[path]))

    def _content(self, path: str) -> bytes:
        try:
            content = self._tree.read(path)
        except UnreadableError:
            return b""
        return b"" if is_our_output(path, content) else content


def _is_source(path: str) -> bool:
    """The scripts of a skill are no part of the product."""
    return bool(language_of(path)) and not IN_A_SKILL.search(path) and role_of(path) in ("source", "declarations")


def _is_other_code(path: str) -> bool:
    """A mock defines only what it stands in for."""
    is_a_mock = MOCK.search(f"/{path}") or "/__mocks__/" in f"/{path}"
    return bool(language_of(path)) and not is_primary(path) and not is_a_mock


def _defined(content: bytes, names: list[str]) -> Iterator[Definition]:
    return definitions(content.decode(errors="replace"), names) if names else iter(())


def _near_markers(content: bytes) -> bytes:
    """What a marker could belong to: a docstring follows its definition, and the other kinds come first."""
    pieces = content.replace(b"[Obsolete", b"eprecat").split(b"eprecat")
    return b" ".join(before[-NEAR_BYTES:] + b" " + after[:NEAR_BYTES] for before, after in pairwise(pieces))
