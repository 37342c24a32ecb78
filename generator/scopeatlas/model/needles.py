"""Fixed strings in a text: many in one pass, or one as a whole name."""

from collections.abc import Iterable

from ahocorasick_rs import BytesAhoCorasick, Implementation

# The quickest automaton takes a few kilobytes for each string.
MOST_FOR_A_TABLE = 5_000


class Needles:
    def __init__(self, words: Iterable[bytes]) -> None:
        self.words = sorted(set(words) - {b""})
        kind = Implementation.DFA if len(self.words) <= MOST_FOR_A_TABLE else Implementation.ContiguousNFA
        self._automaton = BytesAhoCorasick(self.words, implementation=kind)

    def matches(self, text: bytes) -> list[tuple[int, int, int]]:
        """For each place at which one stands: its index in `words`, its start and its end. They may overlap."""
        return self._automaton.find_matches_as_indexes(text, overlapping=True)

    def starts(self, text: bytes) -> list[int]:
        return sorted([start for _, start, _ in self.matches(text)])

    def among(self, text: bytes) -> set[bytes]:
        return {self.words[index] for index, _, _ in self.matches(text)}


def has_whole(text: str, part: str) -> bool:
    """Not as a piece of a longer name."""
    start = text.find(part)
    while start >= 0:
        end = start + len(part)
        runs_on = _is_in_name(part[-1:]) and _is_in_name(text[end : end + 1])
        if not runs_on and not (_is_in_name(part[:1]) and _is_in_name(text[start - 1 : start])):
            return True
        start = text.find(part, start + 1)
    return False


def _is_in_name(character: str) -> bool:
    return character.isascii() and (character.isalnum() or character == "_")
