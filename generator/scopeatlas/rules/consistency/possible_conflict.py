"""Two instructions, read together, of which one forbids what the other asks for."""

import re
from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.rules.consistency.passages import (
    Ages,
    Passage,
    fingerprint,
    loaded_passages,
    note_passages,
    quotes,
    words,
)
from scopeatlas.rules.rule import Fault, Rule

NEGATIVE = "do not|don t|must not|should not|never|avoid|forbid|disallow"
POSITIVE = "always|must|should|use|prefer|require|allow"
ADDRESS = "(?:(?:you|we|please) )?"
STANCE = re.compile(rf"{ADDRESS}(?:(?P<negative>{NEGATIVE})|{POSITIVE}) (?:(?:{POSITIVE}|using) )*+(?P<core>.+)")
OPENING = re.compile(rf"(?:^|[.!;] )\W{{0,8}}+{ADDRESS}(?:don|{NEGATIVE}|{POSITIVE})\b", re.I)
# Notes are prose: only their firmest sentences are taken for instructions.
NOTE_OPENING = re.compile(r"^(?:Always|Never|Do not|Don.t|Use|Prefer|Avoid) ")


def check(atlas: Atlas) -> Iterator[Fault]:
    ages = Ages(atlas)
    loaded = [passage for passage in atlas.derive(loaded_passages) if OPENING.search(passage.text)]
    for passages in (loaded, *note_passages(atlas, NOTE_OPENING)):
        for core, first, second in _conflicts(passages):
            reader = "One agent is told" if passages is loaded else "Notes of one vault say"
            yield Fault(
                f"{reader} both to do this and not to, here and at `{second.place}`.",
                [first.place, second.place],
                fingerprint(core),
                "Remove the one that no longer holds, or say where each applies.",
                [*quotes([first, second]), *ages.newer(first, second)],
            )


def _conflicts(passages: list[Passage]) -> Iterator[tuple[str, Passage, Passage]]:
    """For each thing asked, the first passages of either stance that are read together."""
    by_core: dict[str, list[tuple[bool, Passage]]] = {}
    for passage in passages:
        for part in dict.fromkeys([passage.text, *(sentence.text for sentence in passage.sentences())]):
            stance = STANCE.fullmatch(" ".join(words(part)))
            # "Do not use:" only introduces a list.
            if stance and stance["core"] not in POSITIVE.split("|") and not part.endswith(":"):
                by_core.setdefault(stance["core"], []).append((bool(stance["negative"]), passage))
    reported = set()
    for core, stances in by_core.items():
        for first, second in _opposed(stances):
            if (first.place, second.place) not in reported:
                reported.add((first.place, second.place))
                yield core, first, second


def _opposed(stances: list[tuple[bool, Passage]]) -> Iterator[tuple[Passage, Passage]]:
    company, settled = {True: 0, False: 0}, 0
    for is_negative, passage in stances:
        if shared := passage.company & company[not is_negative] & ~settled:
            settled |= passage.company
            yield next(other for stance, other in stances if stance != is_negative and other.company & shared), passage
        company[is_negative] |= passage.company


RULE = Rule("info", check)
