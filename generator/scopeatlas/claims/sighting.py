"""A piece of an instruction that may be a claim: where it stands, and what its sentence says of it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from operator import attrgetter

from scopeatlas.claims.claim import Claim, Kind
from scopeatlas.claims.history import Past
from scopeatlas.claims.sources import Source
from scopeatlas.claims.stance import Stance, prose_of, speaks_of_the_past, stance_at, stance_in_fence
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import Location
from scopeatlas.model.document import Block, Fence, Span
from scopeatlas.model.history import Commit
from scopeatlas.model.needles import has_whole

AFTER_AN_ARROW = re.compile(r"(?:\(\)|/)? ?(?:→|[-=]>) ?(\S{1,300})")
IF_IT_IS_LACKING = re.compile(r"if \x01++ (?:is missing[,:]|does(?: not|n.t) (?:yet |already )?exist)")
SAID_TO_BE_GONE = "The text itself says that it is gone or elsewhere, or shows it as a mistake."


class Sighting:
    """`text` stands at `offset` in the text of `part`."""

    def __init__(self, source: Source, part: Block | Fence, offset: int, text: str) -> None:
        self.source = source
        self.part = part
        self.offset = offset
        self.text = text

    def piece(self, text: str, start: int = 0) -> "Sighting":
        """The first `text` in this one, from `start` on."""
        found = self.text.find(text, start)
        return Sighting(self.source, self.part, self.offset + (start if found < 0 else found), text)

    def prose(self, start: int, end: int) -> str:
        """`prose_of` its block, counted from where it starts. A code block has none."""
        return prose_of(self.part, self.offset + start, self.offset + end) if isinstance(self.part, Block) else ""

    @cached_property
    def stance(self) -> Stance:
        document, part = self.source.document, self.part
        if isinstance(part, Fence):
            stance = stance_in_fence(document, part, self.offset)
        else:
            whole = self.span or self
            stance = stance_at(document, part, whole.offset, len(whole.text))
        return "tentative" if stance in ("stated", "created") and self.source.is_away(part) else stance

    @property
    def span(self) -> Span | None:
        """The code span that holds it."""
        spans = self.part.spans if isinstance(self.part, Block) else ()
        passed = bisect_right(spans, self.offset, key=attrgetter("offset"))
        span = spans[passed - 1] if passed else None
        return span if span and self.offset < span.offset + len(span.text) else None

    @cached_property
    def place(self) -> Location:
        return self.source.ranges.in_part(self.part, self.offset, self.text)

    @property
    def is_illustration(self) -> bool:
        """Set off as an example, or one in a skill's references. Those seldom describe this repository."""
        if self.place.start_line in self.source.example_lines:
            return True
        is_shown = (
            self.stance == "tentative" or isinstance(self.part, Fence) or self.source.path.endswith("examples.md")
        )
        return self.source.file.kind == "bundled" and is_shown

    @property
    def is_stated(self) -> bool:
        """Whether absence alone can speak against it."""
        return self.stance == "stated" and not self.source.needs_history

    @property
    def is_to_be_made(self) -> bool:
        return self.stance == "created" or bool(IF_IT_IS_LACKING.match(self.prose(-3, len(self.text) + 30)))

    @property
    def may_tell_of_its_loss(self) -> bool:
        """Such a line counts only if it is older than the loss."""
        is_a_story = isinstance(self.part, Block) and speaks_of_the_past(self.part, self.offset)
        return is_a_story or self._leads_to_its_like or self.stance in ("denied", "unread")

    @property
    def _leads_to_its_like(self) -> bool:
        """As in "`src/spi/` → `src/plugins/`", which may list a rename."""
        folder = self.text.rstrip("/").rpartition("/")[0]
        return bool(folder) and self.after_an_arrow.startswith(f"{folder}/")

    @property
    def after_an_arrow(self) -> str:
        following = AFTER_AN_ARROW.match(self.part.text, self.offset + len(self.text))
        return following[1] if following else ""

    def leads_to(self, name: str) -> bool:
        """Whether an arrow leads from it to that name, or the next cell is that name, as in a list of renames."""
        cells = self.part.text[self.offset : self.offset + 300].split(" | ")
        return has_whole(self.after_an_arrow, name) or (name != self.text and cells[:2] == [self.text, name])

    def witnesses(self, atlas: Atlas, *, by_line: bool = False) -> Sequence[Commit]:
        """The commits at which it should have held, oldest first. Text that is too common is dated `by_line`."""
        if self.stance == "gone":
            return ()
        line = self.source.lines[self.place.start_line - 1].strip()
        text = line if by_line or self.may_tell_of_its_loss or not has_whole(line, self.text) else self.text
        return atlas.derive(Past).witnesses(self.source.path, text)

    def witness_of(self, atlas: Atlas, path: str) -> Commit | None:
        """The oldest of its `witnesses` that had the path."""
        return next((one for one in self.witnesses(atlas) if atlas.derive(Past).tree(one).exists(path)), None)

    def claim(self, kind: Kind, name: str = "") -> Claim:
        return Claim(kind, self.text, name or self.text, self.place)


def code_spans(source: Source) -> Iterator[Sighting]:
    for block in source.blocks:
        for span in block.spans:
            text = span.text if block.text.startswith(span.text, span.offset) else " ".join(span.text.split())
            yield Sighting(source, block, span.offset, text)
