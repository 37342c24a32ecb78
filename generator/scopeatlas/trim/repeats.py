"""Text that an agent is given twice, or that the README has too."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rapidfuzz import fuzz, process

from scopeatlas.model import paths
from scopeatlas.model.document import REDACTED, Document
from scopeatlas.model.sections import size_of
from scopeatlas.rules.consistency.passages import words
from scopeatlas.trim.guide import Guide, lines_of
from scopeatlas.trim.proposal import Proposal
from scopeatlas.trim.tasks import STEP

LEAST_WORDS = 5
LEAST_COPIED_PASSAGES = 10
# A file that loads at some paths costs nothing at the start, and a line less may leave it lopsided.
LEAST_LATER_BYTES = 150
# The pointer costs a read of the README whenever the text is needed.
LEAST_README_BYTES = 300
README_LIKENESS = 92
MOST_COMPARED = 2_000


class Passage(NamedTuple):
    """`key` is its text without letter case and spacing. Code keeps its punctuation."""

    key: str
    lines: range
    section: tuple[str, ...]
    is_code: bool = False


def _passages(guide: Guide) -> list[Passage]:
    """Those that can go by themselves: no table row, and nothing that introduces or is introduced."""
    blocks, found = guide.document.blocks, []
    for block in blocks:
        is_led = block.lead >= 0 and blocks[block.lead].start_line in guide.introductions
        if block.kind != "table-row" and block.start_line not in guide.introductions and not is_led:
            key = " ".join([*words(block.text), *(span.text for span in block.spans)])
            found.append(Passage(key, lines_of(block), block.section))
    for index, block in enumerate(blocks):
        if block.kind == "paragraph" and block.start_line in guide.introductions:
            found += _introduced(guide, index)
    for fence in guide.document.fences:
        if fence.lead < 0 or blocks[fence.lead].start_line not in guide.introductions:
            found.append(Passage(" ".join(fence.text.split()), guide.fence_lines(fence), fence.section, True))
    usable = (each for each in found if each.key.count(" ") >= LEAST_WORDS - 1 and not _is_redacted(guide, each))
    return sorted(usable, key=lambda passage: passage.lines.start)


def _is_redacted(guide: Guide, passage: Passage) -> bool:
    """Two secrets look the same."""
    return any(REDACTED in guide.lines[number - 1] for number in passage.lines)


def _introduced(guide: Guide, index: int) -> list[Passage]:
    """A paragraph that ends in a colon, as one passage with its list or code."""
    lead = guide.document.blocks[index]
    after = range(lead.end_line + 1, guide.sections_over(lead.start_line)[-1].end_line + 1)
    ends = [guide.fence_lines(fence).stop for fence in guide.fences_in(after)[:1] if fence.lead == index]
    for block in guide.blocks_in(after):
        if block.kind == "paragraph":
            break
        ends.append(block.end_line + 1)
    lines = range(lead.start_line, max(ends, default=lead.end_line + 1))
    return [
        Passage(" ".join(" ".join(guide.lines[lines.start - 1 : lines.stop - 1]).split()), lines, lead.section, True)
    ]


def duplicates(always: Sequence[Guide], later: Sequence[Guide]) -> Iterator[Proposal]:
    """A copy goes only where each of its readers always has the other. `later` files load at some paths."""
    first: dict[str, list[tuple[Guide, Passage]]] = {}
    for guide in (*sorted(always, key=lambda guide: -len(guide.readers)), *later):
        passages, copies = _passages(guide), []
        for passage in passages:
            if original := next((pair for pair in first.get(passage.key, ()) if _covers(*pair, guide, passage)), None):
                copies.append((original, passage))
            elif guide in always:
                first.setdefault(passage.key, []).append((guide, passage))
        if whole := _near_copy(guide, copies, len(passages)):
            yield whole
            continue
        repeated = {passage.lines.start for _, passage in copies}
        loose = (copy for copy in copies if _can_go(guide, copy[1], repeated) and not _is_a_safeguard(guide, *copy))
        for _, run in groupby(loose, lambda copy: (copy[0][0].path, copy[1].section)):
            group = list(run)
            (other, there), gone = group[0][0], [number for _, passage in group for number in passage.lines]
            place = f"`{other.path}:{there.lines.start}`"
            reason = f"This repeats {place}, which is loaded with it."
            outcome = "still always loads that copy"
            proposal = guide.deleting("duplicate", gone, reason, f"The copy at {place}.", outcome)
            if guide in always or proposal.saved >= LEAST_LATER_BYTES:
                yield proposal


def _can_go(guide: Guide, passage: Passage, repeated: set[int]) -> bool:
    """A step or a fragment says something of its own list, unless all of that list is a copy."""
    if STEP.match(guide.lines[passage.lines.start - 1]):
        return False
    item = next((block for block in guide.blocks_in(passage.lines[:1]) if block.kind == "list-item"), None)
    if item is None or item.text.endswith((".", "!", "。")):
        return True
    return all(block.start_line in repeated for block in guide.document.blocks if block.group == item.group)


def _is_a_safeguard(guide: Guide, original: tuple[Guide, Passage], copy: Passage) -> bool:
    """A prohibition in an agent's own file should not come to depend on its reading another's."""
    is_anothers = paths.parent(original[0].path) != paths.parent(guide.path)
    return is_anothers and not guide.prohibitions.isdisjoint(copy.lines)


def _near_copy(guide: Guide, copies: Sequence[tuple[tuple[Guide, Passage], Passage]], total: int) -> Proposal | None:
    """Taking the repeats out of a file that is mostly another would leave scraps."""
    origins = Counter(other.path for (other, _), _ in copies if other is not guide)
    for path, repeated in origins.most_common(1):
        if repeated >= LEAST_COPIED_PASSAGES and 2 * repeated > total:
            reason = f"{repeated:,} of this file's {total:,} passages repeat `{path}`, which is loaded with it."
            saved = sum(size_of(guide.document, copy.lines) for (other, _), copy in copies if other.path == path)
            outcomes = dict.fromkeys(guide.readers, "still always loads that file")
            lines = range(1, guide.document.line_count + 1)
            return Proposal("duplicate", guide.path, lines, reason, f"`{path}`, with what differs.", saved, outcomes)
    return None


def _covers(other: Guide, original: Passage, guide: Guide, copy: Passage) -> bool:
    """The same words under two headings of one file are said of two things."""
    is_same_matter = other is not guide or original.section == copy.section
    is_as_strict = guide.prohibitions.isdisjoint(copy.lines) or not other.prohibitions.isdisjoint(original.lines)
    return is_same_matter and is_as_strict and set(guide.readers) <= set(other.readers)


def readme_repeats(guide: Guide) -> Iterator[Proposal]:
    atlas = guide.atlas
    readme = atlas.tree.real_file("README.md")
    if readme is None or readme in atlas.loaded_by:
        return
    known = {passage.key: passage for passage in _passages(Guide(atlas, readme, ()))[:MOST_COMPARED]}
    free = (passage for passage in _passages(guide)[:MOST_COMPARED] if guide.prohibitions.isdisjoint(passage.lines))
    copies = ((passage, twin) for passage in free if (twin := _twin(passage, known)))
    for _, run in groupby(copies, lambda copy: copy[0].section):
        group = list(run)
        gone, twin = [number for passage, _ in group for number in passage.lines], group[0][1]
        reason, put = (
            f"This repeats `README.md:{twin.lines.start}`.",
            {gone[0]: [_pointer(atlas.documents[readme], twin), ""]},
        )
        outcome = "is told by that line where to read it"
        proposal = guide.deleting("readme", gone, reason, "One line that points to `README.md`.", outcome, put)
        if proposal.saved >= LEAST_README_BYTES:
            yield proposal


def _twin(passage: Passage, known: dict[str, Passage]) -> Passage | None:
    if passage.is_code or passage.key in known:
        return known.get(passage.key)
    like = process.extractOne(passage.key, list(known), scorer=fuzz.ratio, score_cutoff=README_LIKENESS)
    return known[like[0]] if like else None


def _pointer(readme: Document, twin: Passage) -> str:
    if len(twin.section) > 1 or (twin.section and readme.headings[0].text != twin.section[0]):
        return f'For this, read "{twin.section[-1]}" in `README.md`.'
    return "For what this project is, read the start of `README.md`."
