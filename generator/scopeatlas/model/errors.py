"""The failures that are the input's fault, not ours."""

from collections.abc import Iterable

LEAST_LIKENESS = 0.5
MOST_LISTED = 30


class ScopeatlasError(Exception):
    """Bad usage or unusable input. The message is one line that says what to do; commands exit with 2."""


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        word, sorted(choices), scorer=fuzz.ratio, processor=str.casefold, score_cutoff=100 * cutoff
    )
    return found[0] if found else None


def unknown_name(what: str, word: str, choices: Iterable[str]) -> ScopeatlasError:
    valid = sorted(choices)
    if near := nearest(word, valid, LEAST_LIKENESS):
        return ScopeatlasError(f"unknown {what} '{word}'; the nearest valid name is '{near}'")
    listed = f"; the valid names are {', '.join(valid)}" if len(valid) <= MOST_LISTED else ""
    return ScopeatlasError(f"unknown {what} '{word}'{listed}")
