"""The failures that are the input's fault, not ours."""

from collections.abc import Iterable


class ScopeatlasError(Exception):
    """Bad usage or unusable input. The message is one line that says what to do; commands exit with 2."""


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in sorted(choices)}
    found = get_close_matches(word.casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[found[0]] if found else None


def unknown_name(what: str, word: str, choices: Iterable[str]) -> ScopeatlasError:
    return ScopeatlasError(f"unknown {what} '{word}'; the nearest valid name is '{nearest(word, choices, cutoff=0)}'")
