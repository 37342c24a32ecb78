"""What one file says. All text here is already redacted, and lines and columns count from 1."""

from bisect import bisect_right
from operator import attrgetter
from typing import Any, Literal

from msgspec import Struct

Syntax = Literal["markdown", "mdc", "json", "toml", "dotenv", "text"]
BlockKind = Literal["paragraph", "list-item", "blockquote", "table-row"]
ImportStyle = Literal["text", "raw", "bracketed", "html", "loose", "kiro", "include"]
REDACTED = "[REDACTED]"


class Part(Struct, frozen=True, array_like=True, gc=False):
    """A piece of a document. Large repositories hold hundreds of thousands, so they are kept compact."""


class Span(Part, frozen=True):
    """A code span. `offset` is where it starts in the text of its block, and `column` where it does in its line."""

    text: str
    line: int
    offset: int
    in_link: bool = False
    column: int = 1


class Block(Part, frozen=True, cache_hash=True):
    """One instruction: a paragraph, list item or table row, as plain text with cells joined by ` | `.

    Blocks of one list or table share a `group` above 0. `lead` is the index of the block that introduces
    this one (the parent item, or the paragraph before the list or table), or -1.
    """

    kind: BlockKind
    text: str
    section: tuple[str, ...]
    start_line: int
    end_line: int
    spans: tuple[Span, ...] = ()
    group: int = 0
    lead: int = -1
    column: int = 1


class Heading(Part, frozen=True):
    level: int
    text: str
    line: int
    spans: tuple[Span, ...] = ()


class Fence(Part, frozen=True):
    """A code block. `line` is that of its first line of code, and `lead` is as for a block."""

    language: str
    text: str
    line: int
    section: tuple[str, ...]
    lead: int


class Link(Part, frozen=True):
    """A Markdown link or image, with its target as written. `block` is an index into the blocks, or -1.

    `column` is that of its opening bracket.
    """

    target: str
    label: str
    line: int
    end_line: int
    block: int
    is_image: bool = False
    column: int = 1


class Import(Part, frozen=True):
    """A word that some agent may treat as an import, without its `@`. Agents tokenise differently:

    - `text`: it starts a run of Markdown text or follows whitespace in one;
    - `raw`: it follows whitespace in the file, outside backticks;
    - `bracketed`: it follows an opening parenthesis or quote in a run of text;
    - `html`: it is alone on a line of a block of HTML, such as `<rules>` starts;
    - `loose`: it follows anything but a letter, outside backticks and fences, and ends at a quote or bracket;
    - `kiro`: it is written `#[[file:PATH]]`;
    - `include`: it is written `@[label](PATH)`.
    """

    target: str
    line: int
    style: ImportStyle


class Problem(Part, frozen=True):
    """Why a file could not be taken as it is. The message never quotes the file."""

    kind: Literal["skipped", "encoding", "binary", "syntax"]
    message: str
    line: int = 1


class Secret(Part, frozen=True):
    """A redacted value that is very likely a live credential."""

    kind: str
    line: int


class Shift(Part, frozen=True):
    """From `column` of a redacted line on, the file's own text stands `by` code points further right."""

    line: int
    column: int
    by: int


class Frontmatter(Part, frozen=True):
    """A leading header. With an `error`, `data` is what a forgiving loader recovers, if `repaired`."""

    data: dict[str, Any]
    key_lines: dict[str, int]
    end_line: int
    error: Problem | None = None
    repaired: bool = False


class Document(Struct, frozen=True, array_like=True):
    """A parsed file. Sizes and offsets are those of the raw bytes; `digest` is of the redacted text.

    `data` is a config's value, and `value_lines` maps its JSON pointers to lines. `stripped_bytes` is what
    remains without the frontmatter and the HTML comments that start a block. `html_lines` are the first and the last
    line of each block of HTML.
    """

    syntax: Syntax
    size: int
    digest: str = ""
    text: str = ""
    line_offsets: tuple[int, ...] = ()
    stripped_bytes: int = 0
    problem: Problem | None = None
    secrets: tuple[Secret, ...] = ()
    frontmatter: Frontmatter | None = None
    blocks: tuple[Block, ...] = ()
    headings: tuple[Heading, ...] = ()
    fences: tuple[Fence, ...] = ()
    links: tuple[Link, ...] = ()
    imports: tuple[Import, ...] = ()
    html_anchors: tuple[str, ...] = ()
    data: Any = None
    value_lines: dict[str, int] = {}
    shifts: tuple[Shift, ...] = ()
    html_lines: tuple[tuple[int, int], ...] = ()

    @property
    def is_markdown(self) -> bool:
        return self.syntax in ("markdown", "mdc")

    @property
    def is_blank(self) -> bool:
        return self.problem is None and not self.text.strip()

    @property
    def header(self) -> dict[str, Any]:
        return self.frontmatter.data if self.frontmatter else {}

    @property
    def line_count(self) -> int:
        return len(self.line_offsets)

    @property
    def lines(self) -> list[str]:
        return self.text.removesuffix("\n").split("\n") if self.text else []

    @property
    def body(self) -> str:
        """The text with the frontmatter's lines left blank, so that line numbers hold."""
        header_lines = self.frontmatter.end_line if self.frontmatter else 0
        return "\n" * header_lines + "".join(self.text.split("\n", header_lines)[header_lines:])

    def block_text(self, index: int) -> str:
        """Of a part's `lead` or a link's `block`, which is -1 where there is none."""
        return self.blocks[index].text if index >= 0 else ""

    def raw_column(self, line: int, column: int) -> int:
        """A column of the redacted text in the file itself, where a BOM and line ends take none."""
        before = bisect_right(self.shifts, (line, column), key=attrgetter("line", "column"))
        return column + self.shifts[before - 1].by if before and self.shifts[before - 1].line == line else column

    def redacted_column(self, line: int, raw_column: int) -> int | None:
        """The other way round. A column inside a secret has no counterpart."""
        columns = (raw_column, *(raw_column - shift.by for shift in self.shifts if shift.line == line))
        return next((column for column in columns if self.raw_column(line, column) == raw_column), None)

    def header_text(self, key: str) -> str:
        value = self.header.get(key)
        return " ".join(str(value).split()) if isinstance(value, str | int | float) else ""

    def header_line(self, key: str) -> int:
        return self.frontmatter.key_lines.get(key, 1) if self.frontmatter else 1

    def value(self, *keys: str | int) -> Any:
        """A config's value at these keys, or None."""
        value = self.data
        for key in keys:
            try:
                value = value[key] if isinstance(value, dict | list) else None  # type: ignore[index]
            except (LookupError, TypeError):
                return None
        return value

    def value_line(self, *keys: str | int) -> int:
        """The line of a config's value, or of the closest value that holds it."""
        pointers = (pointer(*keys[:length]) for length in range(len(keys), 0, -1))
        return next((self.value_lines[found] for found in pointers if found in self.value_lines), 1)


def pointer(*keys: str | int) -> str:
    return "".join(f"/{key}" for key in keys)
