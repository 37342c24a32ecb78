"""One subject with two values, in passages that are read together."""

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
    read_together,
)
from scopeatlas.rules.consistency.values import statements
from scopeatlas.rules.rule import Fault, Rule

# More values than this make a series, such as a field that each note fills in for itself.
MOST_VALUES = 3
# Notes are about many things, so a subject needs this many words, its kind included, to be the same one.
LEAST_NOTE_WORDS = 3
NOTE_CANDIDATE = re.compile(r"\d|day\b")

Subject = str | frozenset[str]


def check(atlas: Atlas) -> Iterator[Fault]:
    ages = Ages(atlas)
    for subject, values in _by_subject(atlas.derive(loaded_passages)).items():
        for first, second in _disagreements(values):
            yield _fault(ages, subject, first, second, "One agent is told")
    for passages in note_passages(atlas, NOTE_CANDIDATE):
        for subject, values in _by_subject(passages).items():
            if isinstance(subject, frozenset) and len(subject) >= LEAST_NOTE_WORDS:
                pairs = (pair for pair in _disagreements(values) if _are_rival_notes(*pair, len(values)))
                yield from (_fault(ages, subject, *pair, "Notes of one vault give") for pair in pairs)


def _by_subject(passages: list[Passage]) -> dict[Subject, dict[Passage, str]]:
    subjects: dict[Subject, dict[Passage, str]] = {}
    for passage in passages:
        for sentence in passage.sentences():
            for subject, value in statements(sentence.text):
                subjects.setdefault(subject, {})[sentence] = value
    return {subject: values for subject, values in subjects.items() if len(values) > 1}


def _disagreements(values: dict[Passage, str]) -> Iterator[tuple[Passage, Passage]]:
    for first, *others in read_together(list(values)):
        rivals = [other for other in others if values[other] != values[first]]
        if len({values[rival] for rival in rivals}) < MOST_VALUES:
            yield from [(first, rival) for rival in rivals if not _are_alternatives(first, rival)][:1]


def _are_alternatives(one: Passage, other: Passage) -> bool:
    """Within one file, list items under different headings or lead-ins are about different things."""
    first, second = one.block, other.block
    is_apart = first.group and second.group and (first.section, first.lead) != (second.section, second.lead)
    return one.path == other.path and bool(first is second or is_apart)


def _are_rival_notes(one: Passage, other: Passage, mentions: int) -> bool:
    """Not a field of a form, which notes made from one template share."""
    return one.path != other.path and mentions <= MOST_VALUES and all(each.text.endswith(".") for each in (one, other))


def _fault(ages: Ages, subject: Subject, first: Passage, second: Passage, reader: str) -> Fault:
    name = f"the {subject}" if isinstance(subject, str) else "the same thing"
    return Fault(
        f"{reader} two values for {name}, here and at `{second.place}`.",
        [first.place, second.place],
        fingerprint(subject if isinstance(subject, str) else " ".join(sorted(subject))),
        "Keep the value that holds, or say where each applies.",
        [*quotes([first, second]), *ages.newer(first, second)],
    )


RULE = Rule("info", check)
