"""Whether a sentence states that something exists. It reads English only; other text counts as stating."""

import re
from typing import Literal

from scopeatlas.model.document import Block, Document, Fence

# `denied`: said to be gone or not to be used. `created`: the reader is to make it. `tentative`: an example, or an if.
Stance = Literal["stated", "denied", "created", "tentative"]

SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)(?<!vs)[.!?;] | \| ")
DENIES_WHAT_FOLLOWS = re.compile(
    r"(?:\b(?:not|never|no|avoid|without|instead of|rather than|formerly|previously|former|legacy|old|deprecated|removed?"
    r"|delete[ds]?|replace[sd]?|(?:moved|renamed|migrated|extracted|ported|split) from|used to|was|were|wrong|bad|incorrect)\b"
    r"|n['\u2019]t\b|[❌✗🚫])"
)
DENIES_WHAT_PRECEDES = re.compile(
    r"\b(?:(?:was|were|been|is|are|got|now) (?:now |since )?(?:removed|deleted|gone|renamed|moved|replaced|retired|dropped|dead"
    r"|deprecated|obsolete|merged|superseded)|no longer|(?:not|n['\u2019]t) exist)\b|^\W*(?:removed|deleted|deprecated|legacy)\b"
)
CREATES = re.compile(
    r"\b(?:creat(?:e|es|ed|ing)|generat(?:e|es|ed|ing)|writ(?:e|es|ten|ing)|sav(?:e|es|ed|ing)|outputs?|emit(?:s|ted)?|produces?"
    r"|scaffolds?|new|add(?:ing)?(?= (?:an? |the )?(?:file |folder |directory )?$)|(?:put|place|store|copy|rename)\b.* (?:in|to|at|as)"
    r"|stored|lands?|cached|named?|call(?:ed| it)|touch|mkdir)\b"
)
CREATED_AFTER = re.compile(r"^\W*(?:(?:is|are|will be|gets?) )?(?:auto-?)?(?:generated|created|written|new)\b")
HEDGES = re.compile(
    r"\b(?:e\.g|eg|i\.e|for (?:example|instance)|examples?(?=\W*$|:)|such as|like|say|if|unless|whether|optional(?:ly)?|may|might|could"
    r"|would|typically|usually|etc|patterns?(?=\W*$)|look for|check for|any|good)\b"
)
HEDGED_AFTER = re.compile(
    r"\b(?:(?:if|when|where) (?:it |they |one )?(?:is |are )?(?:present|exists?|available|applicable|any|needed)|optional"
    r"|or similar|or equivalent|planned|todo|future)\b"
)
DENYING_HEADING = re.compile(
    r"(?i)\b(?:removed|deprecated|legacy|anti-?patterns?|don'?ts|changelog|history|migration|bad)\b"
)
HEDGING_HEADING = re.compile(
    r"(?i)^\W*examples?\b(?! categor)|\b(?:template|sample|output format|roadmap|planned|future|proposed)\b"
)


def prose_of(block: Block) -> str:
    """The block in lower case with its code masked, at the same offsets: `old.py` does not say that it is old."""
    pieces, done = [], 0
    for span in block.spans:
        length = len(" ".join(span.text.split()))
        pieces += [block.text[done : span.offset], "\x01" * length]
        done = span.offset + length
    return "".join([*pieces, block.text[done:]]).replace("İ", "i").lower()


def stance_at(document: Document, block: Block, offset: int, length: int) -> Stance:
    """What the text around these characters of a block says about them."""
    prose = prose_of(block)
    before = SENTENCE_END.split(prose[max(offset - 160, 0) : offset])[-1]
    after = SENTENCE_END.split(prose[offset + length : offset + length + 120])[0]
    if block.kind == "table-row":
        after = prose[offset + length : offset + length + 120]
    if DENIES_WHAT_FOLLOWS.search(before) or DENIES_WHAT_PRECEDES.search(after):
        return "denied"
    if CREATES.search(before[-80:]) or CREATED_AFTER.search(after):
        return "created"
    if HEDGES.search(before) or HEDGED_AFTER.search(after):
        return "tentative"
    return stance_of_setting(document, block)


def stance_of_setting(document: Document, part: Block | Fence) -> Stance:
    """What the sentence that introduces a list, table or code block says, and the heading above it."""
    lead = prose_of(document.blocks[part.lead]) if part.lead >= 0 else ""
    sentence = SENTENCE_END.split(lead[-160:])[-1] if lead.endswith(":") or len(lead) < 30 else ""
    heading = part.section[-1] if part.section else ""
    if DENIES_WHAT_FOLLOWS.search(sentence) or DENYING_HEADING.search(heading):
        return "denied"
    if CREATES.search(sentence) and not isinstance(part, Fence):
        return "created"
    return "tentative" if HEDGES.search(sentence) or HEDGING_HEADING.search(heading) else "stated"
