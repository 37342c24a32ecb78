"""What must stay at the root when a section moves, and when that keeps the whole section there."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scopeatlas.compare.prohibitions import SENTENCE_END, forbidding_sentences
from scopeatlas.model.document import Block
from scopeatlas.model.sections import Section
from scopeatlas.trim.guide import Guide
from scopeatlas.trim.tasks import STAGE, STEP

MOST_STAYING = 3
# An order for every change, or a prohibition in other words.
STANDING = re.compile(
    r"(?i)\b(?:(?:every|all|each|any) (?:new )?(?:changes?|prs?|pull requests?|commits?|features?|tasks?)|mandatory"
    r"|before (?:you )?(?:commit|push|submit|merg|finish|open)\w*|directly"
    r"|by hand|(?:only|unless) (?:\w+ ){0,3}(?:asked|approv\w+|permission))\b"
)
ALTERNATIVE = re.compile(r"(?i)\b(?:rather than|instead of) \w+ing\b")
LEANS = re.compile(r"(?i)\b(?:this|these|those|it|them|here|then|otherwise)\b|\b(?:that|so)\W*$")
QUALIFIES = re.compile(r"(?i)\b(?:unless|except\w*|instead|however|but|only)\b")
WRITTEN_SENTENCE_END = re.compile(rf"{SENTENCE_END.pattern}|(?<=[.!?]\*\*) ")


class Kept(NamedTuple):
    """`lines` stay in the place of the block: its own, or some of its sentences."""

    block: Block
    lines: Sequence[str]


def staying_in(guide: Guide, section: Section) -> list[Kept] | None:
    """None where what has to stay would make no sense without the rest."""
    orders = []
    for block in guide.blocks_in(section.lines):
        # A table describes things: its "directly" or "instead of" is no order.
        is_an_order = block.kind != "table-row" and any(map(_is_standing, SENTENCE_END.split(block.text)))
        if block.start_line in guide.prohibitions or is_an_order:
            if not (lines := _by_itself(guide, block)):
                return None
            orders.append(Kept(block, lines))
    return orders if len(orders) <= MOST_STAYING else None


def _is_standing(sentence: str) -> bool:
    return bool(forbidding_sentences(sentence) or STANDING.search(sentence) or ALTERNATIVE.search(sentence))


def _by_itself(guide: Guide, block: Block) -> Sequence[str]:
    """The orders of a block, with the opening that names their subject and with their exceptions, if that can stand."""
    # A plain order for every change marks a section that every task needs.
    is_general = block.start_line not in guide.prohibitions and not block.spans and STANDING.search(block.text)
    sentences = SENTENCE_END.split(block.text)
    wanted = [
        number for number, each in enumerate(sentences) if not number or _is_standing(each) or QUALIFIES.search(each)
    ]
    if is_general or not _is_loose(guide, block) or any(_leans(block, sentences[number]) for number in wanted):
        return ()
    whole = guide.written(block)
    written = WRITTEN_SENTENCE_END.split(" ".join(line.strip() for line in whole))
    # Without a sentence that forbids, it is the heading that does, and for all of them.
    if len(written) != len(sentences) or len(wanted) == len(sentences) or not any(map(_is_standing, sentences)):
        return whole
    return [" ".join(written[number] for number in wanted)] if all(map(_has_whole_markup, written)) else whole


def _leans(block: Block, sentence: str) -> bool:
    """An "it" after a name in the same sentence means that name."""
    return any(
        found[0] not in ("it", "them") or not any(span.text in sentence[: found.start()] for span in block.spans)
        for found in LEANS.finditer(sentence)
    )


def _has_whole_markup(text: str) -> bool:
    is_closed = all(text.count(opening) == text.count(closing) for opening, closing in ("[]", "()"))
    return is_closed and not any(text.count(mark) % 2 for mark in ("`", "**", "*", '"'))


def _is_loose(guide: Guide, block: Block) -> bool:
    """No table row, no step or part of one, and no lead-in or item of one."""
    lead = guide.document.blocks[block.lead].start_line if block.lead >= 0 else 0
    # A colon that opens a block of code does not also open the list after it.
    if lead and guide.fences_in(range(lead, block.start_line)):
        lead = 0
    line = guide.lines[block.start_line - 1]
    return (
        block.kind != "table-row"
        and guide.introductions.isdisjoint((block.start_line, lead))
        and not (STEP.match(line) or line.startswith(("  ", "\t")) or any(map(STAGE.match, block.section)))
    )
