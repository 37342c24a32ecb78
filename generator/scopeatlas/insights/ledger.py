"""The rule ledger: each rule of the instruction files, and the claims that it makes."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from scopeatlas.claims.claim import Claim
from scopeatlas.claims.registry import claims_by_file
from scopeatlas.claims.stance import prose_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.enforcement import means_of_enforcing
from scopeatlas.model.document import Block, Document

Specificity = Literal["specific", "distinctive", "worded"]

DIRECTIVE = re.compile(
    r"\b(?:must|should|never|always|do not|don['\u2019]t|avoid|prefer|ensure|make sure|required?|forbidden)\b"
    r"|(?:^|[.:;,|] |[-\u2013\u2014] )\W{0,3}(?:use|run|add|keep|write|follow|put|place|check|update|create|include"
    r"|import|call|return|test|read|see|treat|name|define|handle|validate|document|commit|no|only|be)\s"
)
# A number, or a capital letter that starts no sentence, is a sign of a particular tool or limit.
PARTICULAR = re.compile(r"\d|[a-z,] [A-Z][a-z]|[a-z][A-Z]")


class LedgerEntry(NamedTuple):
    """`enforceable_by` is a kind of tool that could enforce the rule, or empty."""

    path: str
    block: Block
    claims: Sequence[Claim]
    specificity: Specificity
    enforceable_by: str

    @property
    def is_stale(self) -> bool:
        return any(claim.verdict == "stale" for claim in self.claims)


def ledger(atlas: Atlas) -> list[LedgerEntry]:
    """A rule is a block of an entry point, rule file or import that gives an order or names something."""
    claims = atlas.derive(claims_by_file)
    return [
        entry
        for file, document in atlas.texts()
        if document.is_markdown and file.standing == "project" and file.kind in ("entry", "rule", "document")
        for entry in _entries(file.path, document, claims.get(file.path, ()))
    ]


def _entries(path: str, document: Document, claims: Sequence[Claim]) -> Iterator[LedgerEntry]:
    lines = [claim.place.start_line for claim in claims]
    for block in document.blocks:
        within = claims[bisect_left(lines, block.start_line) : bisect_right(lines, block.end_line)]
        own = list({(claim.name, claim.verdict): claim for claim in within}.values())
        prose = prose_of(block)
        is_specific = any(claim.verdict != "unchecked" for claim in own)
        if is_specific or DIRECTIVE.search(prose):
            yield LedgerEntry(
                path, block, own, "specific" if is_specific else _wording(block), means_of_enforcing(prose)
            )


def _wording(block: Block) -> Specificity:
    return "distinctive" if block.spans or PARTICULAR.search(block.text) else "worded"
