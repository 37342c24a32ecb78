"""Finds the words that agents take for imports. Which of them an agent follows is that agent's business."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from scopeatlas.model.document import Import, ImportStyle
from scopeatlas.parse.wrapped_text import OPENS_NO_INSTRUCTION

AT_WORD = re.compile(r"""(?:(?<![^\s])|(?<=[("']))@((?:[^\s\\]|\\ )++)""")
RAW_AT_WORD = re.compile(r"@(?<!\S@)(\S++)")
KIRO_FILE = re.compile(r"#\[\[file:([^\]\n]{1,1000}+)\]\]")
INCLUDE = re.compile(r"@\[[^\]\n]{0,200}+\]\(([^)\n]{1,1000}+)\)")
LOOSE_AT_WORD = re.compile(r"""@(?<!\w@)([^\s"'`)>}]++)""")
TILDE_FENCE = re.compile(r"^ {0,3}~~~", re.M)
RAW_STYLES: dict[re.Pattern[str], ImportStyle] = {
    RAW_AT_WORD: "raw",
    LOOSE_AT_WORD: "loose",
    KIRO_FILE: "kiro",
    INCLUDE: "include",
}
BACKTICKS = re.compile(r"``*")


def text_imports(run: str, line: int) -> Iterator[Import]:
    """In one run of Markdown text, as Claude Code tokenises it."""
    for word in AT_WORD.finditer(run):
        if word.start() and not run[word.start() - 1].isspace():
            yield Import(re.split(r"""[)"']""", word[1])[0], line, "bracketed")
        else:
            yield Import(word[1].replace("\\ ", " "), line, "text")


def html_imports(block: str, first_line: int) -> Iterator[Import]:
    if "@" in block and not ("<!" in block or "```" in block or OPENS_NO_INSTRUCTION.match(block)):
        for number, line in enumerate(block.split("\n"), first_line):
            if word := RAW_AT_WORD.fullmatch(line.strip()):
                yield Import(word[1], number, "html")


def raw_imports(text: str) -> Iterator[Import]:
    """In the whole file, outside backticks: the styles that know no Markdown."""
    words = sorted((word for form in RAW_STYLES for word in form.finditer(text)), key=lambda word: word.start())
    edges = _backtick_edges(text) if words else []
    tildes = [fence.start() for fence in TILDE_FENCE.finditer(text)] if words and "~~~" in text else []
    line, counted = 1, 0
    for word in words:
        line, counted = line + text.count("\n", counted, word.start()), word.start()
        is_fenced = word.re is LOOSE_AT_WORD and bisect_right(tildes, word.start()) % 2
        if bisect_right(edges, word.start()) % 2 == 0 and not is_fenced:
            yield Import(word[1].strip(), line, RAW_STYLES[word.re])


def _backtick_edges(text: str) -> list[int]:
    """Where code starts and ends, alternately: a run of backticks pairs with the next run of its length."""
    runs = list(BACKTICKS.finditer(text))
    following: dict[int, int] = {}
    partners: dict[int, int | None] = {}
    for index in reversed(range(len(runs))):
        partners[index] = following.get(len(runs[index][0]))
        following[len(runs[index][0])] = index
    edges, index = [], 0
    while index < len(runs):
        partner = partners[index]
        if partner is not None:
            edges += [runs[index].start(), runs[partner].end()]
        index = (partner or index) + 1
    return edges
