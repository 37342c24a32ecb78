"""Finds names in a file of any language, outside its comments. It parses nothing, so `check` can afford it."""

import re
import string
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal

from scopeatlas.code.definitions import defines
from scopeatlas.model import paths
from scopeatlas.model.needles import Needles

# From the strongest: `defined` as a function, type or constant; set as a `key`; `used`; `imported` from a library.
Use = Literal["defined", "key", "used", "imported"]
USES: tuple[Use, ...] = ("defined", "key", "used", "imported")

WORD_BYTES = f"{string.ascii_letters}{string.digits}_".encode()
IS_IN_WORD = [byte in WORD_BYTES for byte in range(256)]
LONGEST_LINE = 400
LONGEST_COMMENT = 20_000
MOST_LINES_READ = 50
HASH_COMMENTS = frozenset(
    ".py .pyi .rb .sh .bash .zsh .yml .yaml .toml .ex .exs .r .pl .tf .ps1 .mk .cfg .example".split()
)
MARKUP = ".xml .html .vue .svelte .astro .xaml .axaml .csproj .fsproj .props .targets .plist".split()
BLOCK_COMMENTS = dict.fromkeys(MARKUP, (b"<!--", b"-->")) | {".lean": (b"/-", b"-/")}
DASH_COMMENTS = frozenset({".sql", ".lua", ".hs", ".lean"})
# Three quotes inside another string or a comment open nothing, so those are passed over on the way.
UP_TO_A_LONG_STRING = re.compile(
    rb"""(?:[^"'#]++|#[^\n]*+|"(?!"")(?:[^"\\\n]++|\\.)*+"?"""
    rb"|'''(?:[^'\\]++|\\.|'(?!''))*+(?:''')?|'(?:[^'\\\n]++|\\.)*+'?)*+"
    rb'("""(?:[^"\\]++|\\.|"(?!""))*+(?:""")?)?',
    re.S,
)
NAMES_A_PORT = re.compile(r"(?i)port|localhost|127\.0\.0\.1|0\.0\.0\.0|listen|expose|addr|\d:\d|[\"']:\d|-p ")
# Code that only passes a flag on to another program does not own it.
DECLARES_A_FLAG = re.compile(
    r"""(?i:argument|option|flag)\w*+\(|(?:\bcase|\bwhen|==|includes\(|indexOf\(|has\(|[Ww]ith\() ?['"]--|['"] in """
    r"""|^\s*+[-\w|"']++(?:=\*)?\)|['"] =>|(?i:usage):|^\s*+(?:echo ['"]\s*+)?(?:-\w, )?--[\w-]++[ =<\w>]*? {2}"""
)
BEFORE_A_KEY = re.compile(r"\s*+(?:(?:export|readonly|const|let|var|val|pub|private|public|self\.|this\.) ?)*+")
ABOVE_A_KEY = re.compile(r"(?:[\w-]++\.)++")
AFTER_A_KEY = re.compile(r"""["']?[?!]?(?: ?[:=]| ++[\[*]*+[A-Za-z][\w.]*+(?:[?\s]|$))""")
LIBRARY_IMPORT = re.compile(
    r"""\s*+(?:from (?!\.)|import (?!.*from ['"](?:\.|[@~]/))|use (?!crate|super|self)|using )"""
)


class Names:
    """A set of names to look for. One may hold more than letters, as `--dry-run` and `"serve"` do."""

    def __init__(self, names: Iterable[str]) -> None:
        self._needles = Needles(name.encode() for name in names)

    def in_content(self, content: bytes) -> list[str]:
        """Those that it holds whole, in comments too."""
        found, padded = set[int](), b" %b " % content
        for index, start, end in self._needles.matches(padded):
            if index not in found:
                runs_back = IS_IN_WORD[padded[start - 1]] and IS_IN_WORD[padded[start]]
                if not (runs_back or (IS_IN_WORD[padded[end - 1]] and IS_IN_WORD[padded[end % len(padded)]])):
                    found.add(index)
        return [self._needles.words[index].decode() for index in sorted(found)]


def live_lines(path: str, content: bytes, name: str) -> Iterator[str]:
    """The lines on which a name stands whole, and not in a comment. A number counts only as a port."""
    wanted, suffix = name.encode(), paths.suffix(path)
    joins = WORD_BYTES if name.isidentifier() else WORD_BYTES + b"-"
    start = content.find(wanted)
    while start >= 0:
        end = start + len(wanted)
        runs_on = wanted[-1] in joins and end < len(content) and content[end] in joins
        if not runs_on and not (start and wanted[0] in joins and content[start - 1] in WORD_BYTES):
            before = content[max(start - LONGEST_LINE, 0) : start].rpartition(b"\n")[2]
            line = (before + content[start : end + LONGEST_LINE].partition(b"\n")[0]).decode(errors="replace")
            if not _is_comment(content, start, before, suffix) and (not name.isdigit() or NAMES_A_PORT.search(line)):
                yield line
        start = content.find(wanted, end)


def _is_comment(content: bytes, start: int, before: bytes, suffix: str) -> bool:
    edges = _long_strings(content) if suffix in (".py", ".pyi") else ()
    if (passed := bisect_right(edges, start)) % 2:
        opening = edges[passed - 1]
        return content[content.rfind(b"\n", 0, opening) + 1 : opening].strip() in (b"", b"r")
    if suffix in BLOCK_COMMENTS and _is_in_block_comment(content, start, *BLOCK_COMMENTS[suffix]):
        return True
    marker = b"#" if suffix in HASH_COMMENTS or not suffix else b"--" if suffix in DASH_COMMENTS else b"//"
    if before.lstrip().startswith(marker):
        return True
    code, is_marked, _ = before.partition(b" " + marker + b" ")
    if is_marked and not (code.count(b'"') % 2 or code.count(b"'") % 2):
        return True
    return marker == b"//" and _is_in_block_comment(content, start, b"/*", b"*/")


@lru_cache(4)
def _long_strings(python: bytes) -> list[int]:
    """Where those in three double quotes start and end, in turn."""
    return [edge for found in UP_TO_A_LONG_STRING.finditer(python) if found[1] for edge in found.span(1)]


def _is_in_block_comment(content: bytes, start: int, opener: bytes, closer: bytes) -> bool:
    """An opener also stands in globs, strings and other comments, where it opens nothing."""
    opening = content.rfind(opener, max(start - LONGEST_COMMENT, 0), start)
    if opening < 0 or content[opening - 1 : opening] not in b" \t\n{(" or content.find(closer, opening, start) >= 0:
        return False
    before = content[max(opening - LONGEST_LINE, 0) : opening].rpartition(b"\n")[2]
    return b"//" not in before and not any(before.count(quote) % 2 for quote in (b'"', b"'", b"`"))


def _sets(line: str, name: str) -> bool:
    # A file of properties gives each key with all those above it.
    opening = ("-" in name and ABOVE_A_KEY.match(line)) or BEFORE_A_KEY.match(line)
    start = opening.end() if opening else 0
    keys = (key for key in (name, f'"{name}', f"'{name}") if line.startswith(key, start))
    return any(AFTER_A_KEY.match(line, start + len(key)) for key in keys)


def use_of(path: str, content: bytes, name: str) -> Use | None:
    """The strongest use that a file makes of a name. To call a macro is to import it."""
    uses: set[Use] = set()
    for number, line in enumerate(live_lines(path, content, name)):
        if defines(line, name) or (name.startswith("--") and DECLARES_A_FLAG.search(line)):
            return "defined"
        is_borrowed = LIBRARY_IMPORT.match(line) or (name.isupper() and line.lstrip().startswith(f"{name}("))
        # In Go, `Name:` only fills in a field, which may be a library's.
        is_a_key = _sets(line, name) and not (path.endswith(".go") and line.lstrip().startswith(f"{name}: "))
        uses.add("imported" if is_borrowed else "key" if is_a_key else "used")
        if number == MOST_LINES_READ:
            break
    return "imported" if "imported" in uses else min(uses, key=USES.index, default=None)
