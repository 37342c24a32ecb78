"""Finds where known names are defined in a file of any language, from the look of its lines alone."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

LONGEST_PREAMBLE = 120
MODIFIERS = (
    r"(?:(?:export|default|declare|pub(?:\(\w++\))?|public|private|protected|internal|static|abstract|final|async) )"
)
KEYWORD = r"(?:def|class|function\*?|func(?: \([^()\n]*+\))?|fn|fun|interface|struct|enum|trait|record|macro_rules!)"
SHAPES = (
    rf"[ \t]*+{MODIFIERS}*+{KEYWORD} (\w++)",
    rf"{MODIFIERS}*+(?:const|let|var|type) (\w++)",
    r"(\w++)(?: =|:) ",  # a constant in Python
    r"[ \t]++(\w++)(?:\?:|\([^\n]{0,300}\{\r?$)",  # an optional member or a method in TypeScript
    rf"[ \t]*+{MODIFIERS}++(?:[\w<>\[\],.?]++ ){{0,6}}(\w++)[(<]",  # a method in Java or C#
)
DEFINITION = re.compile(f"^(?:{'|'.join(SHAPES)})", re.M)
PREAMBLE_STARTS = ("/*", "*", "//", "#", "@", "[", ")")
MARKER = re.compile(r"@(?:\w+\.)?[Dd]eprecated\b|#\[deprecated\b|\[Obsolete\b|// Deprecated:")
DOCSTRING_MARKER = re.compile(r'\s*+r?"""(?:\s*+Deprecated[.:,;]|(?:[^"\n]*+\n){0,3}?[ \t]*+\.\. deprecated::)')


class Definition(NamedTuple):
    """`deprecated_at` is the line of its marker, or 0."""

    name: str
    deprecated_at: int


def definitions(text: str, names: Collection[str]) -> Iterator[Definition]:
    lines = text.split("\n")
    index, counted = 0, 0
    for match in DEFINITION.finditer(text):
        if (name := match[match.lastindex or 0]) in names:
            index, counted = index + text.count("\n", counted, match.start()), match.start()
            in_docstring = DOCSTRING_MARKER.match("\n".join(lines[index + 1 : index + 6]))
            yield Definition(
                name, index + 2 + in_docstring[0].count("\n") if in_docstring else _marker_above(lines, index)
            )


def _marker_above(lines: list[str], index: int) -> int:
    """In the comments and decorators that lead up to a definition. A decorator's arguments are indented further."""
    deeper = " " * (len(lines[index]) - len(lines[index].lstrip()) + 2)
    in_arguments = False
    for above in range(index - 1, max(index - LONGEST_PREAMBLE, -1), -1):
        line = lines[above].strip()
        is_argument = in_arguments and lines[above].startswith(deeper)
        if not (line.startswith(PREAMBLE_STARTS) or is_argument):
            break
        if MARKER.search(line):
            return above + 1
        in_arguments = is_argument or line in (")", ")]")
    return 0
