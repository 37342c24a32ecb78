"""Reads a sentence as a subject with a value, as in "lines of at most 100 characters"."""

import re
from collections.abc import Iterator

from scopeatlas.rules.consistency.passages import content_words, words

LONGEST_SENTENCE = 200
# A project picks one of each.
CHOICES = {
    "package manager": "npm pnpm yarn bun",
    "Python package manager": "pip poetry uv pipenv",
    "test runner": "jest vitest mocha",
    "indentation": "tabs spaces",
    "quotes": "single double",
    "naming style": "camelcase pascalcase snake_case kebab-case",
    "branch": "main master develop",
    "day": "monday tuesday wednesday thursday friday saturday sunday",
}
CHOICE_OF = {word: subject for subject, options in CHOICES.items() for word in options.split()}
VALUE = re.compile(rf"(?<![\w./#-])(?:v?(?P<number>\d++(?:[.,:]\d++)*+)(?![/-]\d)|(?:{'|'.join(CHOICE_OF)})(?![\w/]))")
KNOWN_SUBJECTS = {
    "line length": re.compile(
        r"\bline[ -](?:length|width)\D{0,30}(\d{2,3})\b|\blines\D{0,40}(\d{2,3})[ -](?:char|col)"
    ),
    "indentation": re.compile(
        r"\b(\d)[ -]spaces? (?:for )?indent|\bindent\w* (?:with|using|by|is) (\d(?= space)|tabs)|\b(tabs) for indent"
    ),
    "coverage": re.compile(r"\bcoverage\D{0,40}(\d{2,3}) ?%|\b(\d{2,3}) ?% (?:\w+ )?coverage"),
    "package manager": re.compile(
        r"\b(npm|pnpm|yarn|bun) (?:as|is) (?:the|our) package manager|\bpackage manager(?::| is) (npm|pnpm|yarn|bun)\b"
    ),
}
NEGATION = re.compile(r"\b(?:not|never|avoid|instead|don.t|e\.g|example)\b")
HEDGES = content_words("use prefer keep max maximum limit most under set our".split())
NUMBERING = re.compile(r"\b(?:step|phase|part|note|rule|option|level|tier|section|chapter|day|week|item|case) $")


def statements(sentence: str) -> Iterator[tuple[str | frozenset[str], str]]:
    """Each subject with its value. A subject is a well-known one, or else the words that stand around the value."""
    text = sentence.lower()
    if len(text) > LONGEST_SENTENCE or text.endswith((":", "?")) or NEGATION.search(text):
        return
    values = list(VALUE.finditer(text))
    if not values:
        return
    for subject, pattern in KNOWN_SUBJECTS.items():
        if found := pattern.search(text):
            yield subject, found[found.lastindex or 0]
            # Tabs also stand against plain "spaces", which do not stand against a number of them.
            if "tabs" not in found[0]:
                return
    # In "4 spaces" the number is the value.
    values = [value for value in values if value["number"]] or values
    if len(values) == 1 and not NUMBERING.search(text[: values[0].start()]):
        value = values[0]
        around = content_words(words(f"{text[: value.start()]} {text[value.end() :]}"))
        subject_words = around - HEDGES
        if subject_words or (around and not value["number"]):
            yield subject_words | {f"<{CHOICE_OF.get(value[0], 'number')}>"}, (value["number"] or value[0])
