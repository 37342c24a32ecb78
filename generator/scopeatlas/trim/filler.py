"""Bytes that say nothing: the spaces that line up a table, and the sentence with which a generator opens a file."""

import re
from collections.abc import Iterator
from itertools import groupby

from scopeatlas.trim.guide import Guide
from scopeatlas.trim.proposal import Proposal
from scopeatlas.trim.settings import pads_tables

LEAST_SAVED_BYTES = 400
KEEP_AS_WRITTEN = "<!-- prettier-ignore -->"
# Spaces within a code span are its text.
PADDING = re.compile(r"(`++).*?\1|(?<=\|) {2,}+|(?<! ) {2,}+(?=\|)")
RULER = re.compile(r"[\s|:-]++")
GREETING = re.compile(
    r"This file provides guidance (?:to|for) [\w ]{1,40}(?:\([\w./]++\) )?when working (?:with|in|on) "
    r"(?:code in )?this repository\.(?: |$)"
)


def greetings(guide: Guide) -> Iterator[Proposal]:
    for block in guide.document.blocks[:1]:
        line = guide.lines[block.start_line - 1]
        if found := GREETING.match(line):
            rest = line[found.end() :]
            reason = "This sentence tells an agent that the file which it is reading is meant for agents."
            put = {block.start_line: [rest]} if rest else None
            yield guide.deleting("filler", [block.start_line], reason, "Nothing.", "has all the rest", put)


def padded_tables(guide: Guide) -> Iterator[Proposal]:
    rows = (block for block in guide.document.blocks if block.kind == "table-row")
    for _, members in groupby(rows, lambda block: block.group):
        table = list(members)
        lines = range(table[0].start_line, table[-1].end_line + 1)
        if not guide.lines[lines.start - 1].startswith("|"):
            continue
        put = {number: [_unpadded(guide.lines[number - 1])] for number in lines}
        replacement = "The same table without them. A tokenizer merges spaces, so it saves less than estimated."
        if pads_tables(guide.atlas, guide.path) and guide.lines[lines.start - 2].strip() != KEEP_AS_WRITTEN:
            put[lines.start].insert(0, KEEP_AS_WRITTEN)
            replacement += " A comment keeps the formatter from padding it again."
        reason = "Spaces and dashes line up the columns of this table, and tell an agent nothing."
        proposal = guide.deleting("filler", lines, reason, replacement, "has the same table", put)
        if proposal.saved >= LEAST_SAVED_BYTES:
            yield proposal


def _unpadded(row: str) -> str:
    if RULER.fullmatch(row):
        row = re.sub("-{4,}", "---", row)
    return PADDING.sub(lambda found: found[0] if found[1] else " ", row)
