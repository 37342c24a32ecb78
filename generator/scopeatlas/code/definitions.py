"""Finds where known names are defined in a file of any language, from the look of its lines alone."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

LONGEST_PREAMBLE = 120
MODIFIERS = (
    r"(?:(?:export|default|declare|pub(?:\(\w++\))?|public|private|protected|internal|static|abstract|final|async"
    r"|sealed|data|open|override|suspend|inline|partial|virtual|readonly|unsafe|const(?= val)) )"
)
KEYWORD = (
    r"(?:defp?|defmodule|(?:enum |record |annotation |value |case )?(?:class|struct)|(?:fun )?interface|function\*?"
    r"|func(?: \([^()\n]*+\))?|fn|fun|enum|trait|record|local function"
    r"|macro_rules!|object|module|model|protocol|typealias|theorem|lemma|proc)"
)
SHAPES = (
    rf"[ \t]*+{MODIFIERS}*+{KEYWORD} (?:<[^<>]*+> )?(?:\w++(?:<[^<>]*+>)?\??[.:](?=\w))?(\w++)",
    r"(?!return |else |await |new |extern |type )(?:[\w:<>*&]++ ){0,5}[*&]?(?:\w++::)?(\w++)"
    r"\((?:void\)|(?!new |await |not )[\w:]++[ *&<]++\w++[ ,)>]|\)(?: const| async)? \{)",  # in C or a shell
    r"(?:void|int|bool|char|double|auto) \*?(\w++)\(\)",
    rf"{MODIFIERS}*+(?:const|let|var|val|type) (\w++)",
    r"# *+define (\w++)\(",  # a macro in C
    r"(\w++)(?: =|:) ",  # a constant in Python
    r"[ \t]++(\w++)\?:",  # an optional member in TypeScript
    r"[ \t]++([a-z_]\w*+)\([^\n]{0,300}\{\r?$",  # a method there; in Kotlin and Swift, `Name(...) {` is a call
    rf"[ \t]*+{MODIFIERS}++(?:[\w<>\[\],.?]++ ){{0,6}}(\w++)[(<]",  # a method in Java or C#
    rf"[ \t]*+{MODIFIERS}++(?:[\w<>\[\],.?]++ ){{1,6}}(\w++)(?: \{{| =|;|\r?$)",  # a field or property there
    r"(?:module\.)?exports\.(\w++) =",
    r"[ \t]++scope :(\w++),",  # in Rails
    r"[ \t]*+(?:rpc (\w++) ?\(|(?:message|service) (\w++) \{)",  # in Protocol Buffers
    r'(?:variable|output) "(\w++)" \{',  # in Terraform
    r'(?i:create (?:or replace )?(?:table|view|function|type) (?:if not exists )?)(?:"?\w++"?\.)?["`]?(\w++)',
    r"\.([a-z][\w-]*+)(?: ?\{|,\r?$)",  # a class in CSS
)
DEFINITION = re.compile("|".join(SHAPES))
PREAMBLE_STARTS = ("/*", "*", "//", "#", "@", "[", ")")
HOLDS_MEMBERS = re.compile(
    rf"[ \t]*+{MODIFIERS}*+(?:typedef )?(?:(?:enum|interface|struct|class|type) \w|enum |const \()"
)
MEMBER = re.compile(
    r"[ \t]++(?:case (\w++)|(\w++)(?:[,({:]| [={]|\r?$)|(?:[\w<>\[\],.?*&@]++(?:\(set\))? ){1,4}(\w++)(?:[(;:]| =))"
)
MARKER = re.compile(
    r"@(?:\w+\.)?[Dd]eprecated\b|[#[]\[deprecated\b|\[Obsolete\b|// Deprecated:|@available\(\*, deprecated\b"
)
DOCSTRING_MARKER = re.compile(r'\s*+r?"""(?:\s*+Deprecated[.:,;]|(?:[^"\n]*+\n){0,3}?[ \t]*+\.\. deprecated::)')
# A helper that warns of other things gets or builds its text.
WARNS_AT_ONCE = re.compile(r'\s*+(?:"""[^"\n]*+"""\s*+)?warnings\.warn\((?=\s*+["\'][^;]*?DeprecationWarning)')


class Definition(NamedTuple):
    """`deprecated_at` is the line of its marker, or 0."""

    name: str
    deprecated_at: int


def definitions(text: str, names: Iterable[str]) -> Iterator[Definition]:
    lines = text.split("\n")
    for name in names:
        for index in _lines_with(text, name):
            if defines(lines[index], name):
                yield Definition(name, _marker_in_body(lines, index) or _marker_above(lines, index))


def _lines_with(text: str, name: str) -> Iterator[int]:
    index, done = 0, 0
    while (start := text.find(name, done)) >= 0:
        index += text.count("\n", done, start)
        yield index
        done = text.find("\n", start)
        if done < 0:
            return


def defines(line: str, name: str) -> bool:
    match = DEFINITION.match(line)
    return match is not None and match[match.lastindex or 0] == name


def lists_as_a_member(text: str, name: str) -> bool:
    """Of an enum, interface or class. Only the line that it is indented under tells such a one from a use."""
    lines = text.split("\n")
    for index in islice(_lines_with(text, name), LONGEST_PREAMBLE):
        if (member := MEMBER.match(lines[index])) and name in member.groups():
            depth = indent_of(lines[index])
            outer = (line for line in reversed(lines[:index]) if line.strip(" \t\r{") and indent_of(line) < depth)
            if HOLDS_MEMBERS.match(next(outer, "")):
                return True
    return False


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def _marker_in_body(lines: list[str], index: int) -> int:
    """Only near its start: a later note or warning is about one parameter."""
    opening = "\n".join(lines[index + 1 : index + 6])
    match = DOCSTRING_MARKER.match(opening) or WARNS_AT_ONCE.match(opening)
    return index + 2 + match[0].count("\n") if match else 0


def _marker_above(lines: list[str], index: int) -> int:
    """In the comments and decorators that lead up to a definition. A decorator's arguments are indented further."""
    deeper = " " * (indent_of(lines[index]) + 2)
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
