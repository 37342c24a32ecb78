"""Keeps repository text from acting as anything but text in a terminal, a CI log or Markdown."""

import re
from collections.abc import Iterable, Sequence

# Controls, line separators, direction changes, tags, and other characters that show nothing.
INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u061c\u180e\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f\u3164\ufeff\ufff9-\ufffb"
    "\ud800-\udfff\U000e0000-\U000e0fff]"
)
ORDINARY = b"\t\n" + bytes(range(0x20, 0x7F))
# Actions reads `::name::` at the start of a line; it and Azure Pipelines read `##[` and `##vso[` anywhere.
WORKFLOW_COMMAND = re.compile(r"^([\s\-*]*):(?=:)|#(?=#(?:vso|teamcity)?\[)")
MARKDOWN_SYNTAX = re.compile(r"[\\`*_{}\[\]<>|#~&!$@]|(?<=:)/(?=/)|(?<=www)\.")


def visible(line: str) -> str:
    """One line with each invisible character spelt out, line breaks too."""
    if line.isascii() and line.isprintable():
        return line
    return visible_lines(line).replace("\n", "\\u{a}")


def visible_lines(text: str) -> str:
    """For HTML too, where escaping leaves direction changes and other invisible characters active."""
    # Dropping the ordinary characters first is several times quicker than searching among them.
    unusual = text.encode(errors="surrogatepass").translate(None, ORDINARY).decode(errors="surrogatepass")
    if not INVISIBLE.search(unusual):
        return text
    return INVISIBLE.sub(lambda match: f"\\u{{{ord(match[0]):x}}}", text)


def for_terminal(line: str) -> str:
    return WORKFLOW_COMMAND.sub(lambda match: f"{match[0]}\\", visible(line))


def for_markdown(text: str) -> str:
    """Inline text, also for a table cell: no markup, link or mention survives."""
    return for_terminal(MARKDOWN_SYNTAX.sub(r"\\\g<0>", visible(text)))


def markdown_code(text: str) -> str:
    """A code span, also for a table cell."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    padding = " " if "`" in text else ""
    escaped = for_terminal(text).replace("\\|", "\\\\|").replace("|", "\\|")
    return f"{fence}{padding}{escaped}{padding}{fence}"


def markdown_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """The cells must be safe already."""
    return "\n".join(f"| {' | '.join(map(str, cells))} |" for cells in (headings, ["---"] * len(headings), *rows))


def message_for_markdown(message: str) -> str:
    """One of our messages, whose backticks mark code."""
    return "".join(
        markdown_code(piece) if index % 2 else for_markdown(piece)
        for index, piece in enumerate(re.split(r"`([^`]+)`", message))
    )
