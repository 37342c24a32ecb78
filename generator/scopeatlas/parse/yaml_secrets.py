"""Finds what YAML's own syntax takes away from a secret's name: a key with escapes, and a value behind an alias."""

import re
from collections.abc import Iterator, Sequence

from scopeatlas.parse.credentials import Hit
from scopeatlas.parse.secret_names import is_secret_name, is_value_table
from scopeatlas.parse.value_tables import indented_values

ESCAPE = re.compile(r"\\(?:x[0-9A-Fa-f]{2}|u00[0-9A-Fa-f]{2}|U000000[0-9A-Fa-f]{2})")
ESCAPED_KEY = re.compile(rf'"((?:[\w-]|{ESCAPE.pattern}){{1,100}}+)":[ \t]*+([^\n]*+)')
ALIAS = re.compile(r"\*(?<=[ \[,]\*)([\w-]{1,100}+)(?=[ \t]*+(?:[,\]}#]|$))", re.M)
ANCHOR = re.compile(r"&(?<=[ \[,]&)([\w-]{1,100}+)(?:[ \t]++|$)([^\n]{0,2000}+)", re.M)
KEY_BEFORE = re.compile(r"""([\w-]++)["']?: ++$""")


def escaped_key_hits(text: str) -> Iterator[Hit]:
    if not ESCAPE.search(text):
        return
    for entry in ESCAPED_KEY.finditer(text):
        key = ESCAPE.sub(lambda escape: chr(int(escape[0][2:], 16)), entry[1])
        if key != entry[1] and (is_secret_name(key) or is_value_table(key)):
            yield from _whole_value(text, entry)


def alias_hits(text: str, found: Sequence[Hit]) -> Iterator[Hit]:
    """The values that an alias repeats where `found` has a secret, or as a table of them."""
    anchors = list(ANCHOR.finditer(text)) if " &" in text else []
    if not anchors:
        return
    hidden = bytearray(len(text))
    for hit in found:
        hidden[hit.start : hit.end] = b"x" * len(hidden[hit.start : hit.end])
    names = set()
    for alias in ALIAS.finditer(text):
        key = KEY_BEFORE.search(text, max(alias.start() - 60, 0), alias.start())
        if hidden[alias.start()] or (key and is_value_table(key[1])):
            names.add(alias[1])
    done = 0
    for anchor in anchors:
        if anchor[1] in names and anchor.start() >= done:
            hits = list(_whole_value(text, anchor))
            done = hits[-1].end
            yield from hits


def _whole_value(text: str, entry: re.Match[str]) -> Iterator[Hit]:
    """The rest of the entry's line, which is its second group, and the lines indented below."""
    line = text[max(entry.start() - 200, 0) : entry.start()].rpartition("\n")[2]
    yield Hit(*entry.span(2))
    yield from indented_values(text, entry.end() + 1, len(line) - len(line.lstrip(" -")))
