"""Finds every value of an `env` or `headers` table in any text, written as JSON, YAML or TOML."""

import re
from collections.abc import Iterator

from scopeatlas.model.needles import Needles
from scopeatlas.parse.credentials import Hit
from scopeatlas.parse.secret_names import is_value_table

STEMS = Needles([b"env", b"headers", b"secrets", b"credentials", b"passwords", b"keys"])
WORD = re.compile(r"\w{0,20}+", re.ASCII)
STRING = r""""(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
OPENS = r"""\\?["']?[ \t]*+[:=]\s{0,40}+"""
INLINE_TABLE = re.compile(rf"{OPENS}\{{((?:\\.|{STRING}|\$?\{{[^{{}}]*+\}}|[^}}`])*+)")
INLINE_LIST = re.compile(rf"{OPENS}\[((?:\\.|{STRING}|[^\]`\[])*+)")
INLINE_VALUE = re.compile(
    r"""[:=]\s{0,40}+(?:\\"([^"\\\n]*+)|"((?:[^"\\\n]|\\.)*+)"|'([^'\n]*+)'"""
    rf"""|([^\s,(){{}}"'][^\n,(){{}}"':=]*+)(?=[,\n]|$)|([^\s,(){{}}"']++)(?!\())|\\.|{STRING}"""
)
LIST_VALUE = re.compile(r"""["'](?:\w++=)?([^"'\n]*+)["']|\w++=([^\s,]++)|\w++""")
DOTTED_VALUE = re.compile(rf"\.[\w-]{{1,100}}+[ \t]*+=[ \t]*+({STRING})")
TOML_TABLE = re.compile(
    r"""["']?\][ \t]*+(?:#[^\n]*+)?\n((?:(?![ \t]*+(?:\[|```|~~~))(?:[^\n=]*+=[^\n]*+\n?|#[^\n]*+\n?|\n))*+)"""
)
YAML_TABLE = re.compile(r"""["']?:[ \t]*+(?:&[\w-]++[ \t]*+)?(?:#[^\n]*+)?\n""")
YAML_ENTRY = re.compile(r"""([ \t]*+)(- ++)?(["']?[\w.-]++["']?(?::(?:[ \t]++|$)|=(?!=*+$)))?([^\n]*+)\n?""", re.M)


def table_hits(text: str, folded: bytes) -> Iterator[Hit]:
    done = 0
    for stem in STEMS.starts(folded):
        if stem < done:
            continue
        before = text[max(stem - 200, 0) : stem].rpartition("\n")[2]
        start, end = stem - _word_length(before[::-1], 0), stem + _word_length(text, stem)
        if is_value_table(text[start:end]):
            done, hits = _table(text, before[: len(before) - (stem - start)], start, end)
            yield from hits


def _word_length(text: str, position: int) -> int:
    word = WORD.match(text, position)
    return len(word[0]) if word else 0


def _table(text: str, lead: str, start: int, end: int) -> tuple[int, list[Hit]]:
    """Where the table that is named at `start` ends, and its values. `lead` is the line up to the name."""
    table = INLINE_TABLE.match(text, end) or INLINE_LIST.match(text, end)
    if table is None and lead.lstrip().startswith("[") and lead.endswith((".", "[", '"', "'")):
        table = TOML_TABLE.match(text, end)
    if table:
        values = (LIST_VALUE if table.re is INLINE_LIST else INLINE_VALUE).finditer(text, *table.span(1))
        return table.end(), [Hit(*value.span(value.lastindex)) for value in values if value.lastindex]
    if dotted := DOTTED_VALUE.match(text, end):
        return dotted.end(), [Hit(dotted.start(1) + 1, dotted.end(1) - 1)]
    opening = YAML_TABLE.match(text, end) if text[start].islower() and not lead.strip(" \t-\"'") else None
    hits = list(indented_values(text, opening.end(), len(lead.rstrip("\"'")))) if opening else []
    return hits[-1].end if hits else end, hits


def indented_values(text: str, position: int, indent: int) -> Iterator[Hit]:
    """The values on the lines that belong to a YAML key, which stands at column `indent` of the line before."""
    while position < len(text) and (entry := YAML_ENTRY.match(text, position)):
        depth = len(entry[1])
        # YAML lets a list stand at its key's own depth; in Markdown such a list is mostly prose.
        is_item = depth == indent and entry[2] and entry[3]
        if entry[0].strip() and depth <= indent and not is_item:
            return
        yield Hit(*entry.span(4))
        position = entry.end()
