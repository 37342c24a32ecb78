"""What one source file says about the others, and what a language must offer to join them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from scopeatlas.repo.tree import Tree

if TYPE_CHECKING:
    from ast_grep_py import SgNode


class Import(Struct, frozen=True, array_like=True, gc=False):
    """`module` is as written. It is `eager` when loading the file loads it, so that a cycle can do harm."""

    module: str
    line: int
    names: tuple[str, ...] = ()
    eager: bool = False


class Outline(Struct, frozen=True, array_like=True, gc=False):
    """`package`, `defines` and `uses` (with a line each) serve languages whose files see each other without imports.

    `submodules` maps Rust's `mod` items to their `#[path]`. `mentions` are the source file names that strings hold.
    """

    imports: tuple[Import, ...] = ()
    package: str = ""
    defines: tuple[str, ...] = ()
    uses: dict[str, int] = {}
    submodules: dict[str, tuple[str, int]] = {}
    is_program: bool = False
    has_tests: bool = False
    is_generated: bool = False
    mentions: tuple[str, ...] = ()
    lines: int = 0


class Dependency(NamedTuple):
    """An import of the repository's own code. `target` is None when no file answers to it."""

    source: str
    target: str | None
    line: int
    eager: bool = False


class Language(NamedTuple):
    """`link` gets the outlines of this language's files, and passes over imports of other people's packages."""

    outline: Callable[[str, str], Outline]
    link: Callable[[Tree, Mapping[str, Outline]], Iterable[Dependency]]


def parse(text: str, grammar: str) -> "SgNode":
    from ast_grep_py import SgRoot

    return SgRoot(text, grammar).root()


def through_last(text: str, signs: Sequence[re.Pattern[str]]) -> str:
    """The text up to the end of the last line with a sign of an import. Parsing the rest would only cost time."""
    end = max((found.end() for sign in signs for found in sign.finditer(text)), default=0)
    return text[:end] + text[end:].partition("\n")[0] if end else ""


def of_kind(node: "SgNode", *kinds: str) -> list["SgNode"]:
    return node.find_all(any=[{"kind": kind} for kind in kinds])


def fields_of(nodes: Iterable["SgNode"], name: str) -> set["SgNode"]:
    """For telling nodes apart by their place. Asking a node for its parent walks the tree from the top each time."""
    return {child for node in nodes if (child := node.field(name))}


def line_of(node: "SgNode") -> int:
    return node.range().start.line + 1


def field_text(node: "SgNode", name: str) -> str:
    child = node.field(name)
    return child.text() if child else ""


def first_lines(nodes: Iterable["SgNode"]) -> dict[str, int]:
    """Each distinct text, with the line on which it first stands."""
    lines: dict[str, int] = {}
    for node in nodes:
        if (text := node.text()) not in lines:
            lines[text] = line_of(node)
    return lines
