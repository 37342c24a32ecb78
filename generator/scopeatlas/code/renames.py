"""Which name took the place of which between two versions of a file, in any language."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from scopeatlas.code.name_parts import is_unlike

IDENTIFIER = re.compile(r"\w+")
# Tasks, flags, packages and CSS properties: `db:fill`, `check-types`.
DASHED = re.compile(r"\w++(?:[:-]\w++)*+")
DOTTED = re.compile(r"\w++(?:[.-]\w++)*+")
WORDS_BEFORE, WORDS_AFTER = 3, 6
CONTEXT = 300


def differing_part(old: str, new: str) -> tuple[str, str]:
    """Both texts without most of what they begin and end with alike."""
    from rapidfuzz.distance import Postfix, Prefix

    start = old.rfind("\n", 0, max(Prefix.similarity(old, new) - CONTEXT, 0)) + 1
    same_end = max(Postfix.similarity(old[start:], new[start:]) - 2 * CONTEXT, 0)
    return old[start : len(old) - same_end], new[start : len(new) - same_end]


def renames(old: str, new: str, word: re.Pattern[str] = IDENTIFIER) -> dict[str, str]:
    """A name is renamed when it is gone and one new name, which replaces no other, stands among its neighbours."""
    before, after = word.findall(old), word.findall(new)
    gone, come = set(before).difference(after), set(after).difference(before)
    newcomers = defaultdict(set)
    for name, neighbours, _ in _surroundings(after, come):
        newcomers[neighbours].add(name)
    successors: dict[str, set[str]] = defaultdict(set)
    predecessors = defaultdict(set)
    # Where its neighbours changed too, a name may have been replaced by something else. Then most places must agree,
    # and for a variable one place is enough only if it keeps a word of its name, or the rest of its line.
    votes, certain = Counter[str](), set[str]()
    for name, neighbours, is_clean in _surroundings(before, gone):
        # A run of names that all changed could be any of its like.
        if len(found := newcomers.get(neighbours, set())) == 1:
            successors[name] |= found
            predecessors[min(found)].add(name)
            certain.update([name] if is_clean else ())
        votes[name] += 1 if len(found) == 1 else -1
    single = {
        name: min(found) for name, found in successors.items() if len(found) == 1 == len(predecessors[min(found)])
    }
    values = (name for name in single if word is IDENTIFIER and f"{name}(" not in old)
    unlike = {name: single[name] for name in values if is_unlike(name, single[name])}
    doubtful = unlike.keys() - _keeping_their_line(old, new, unlike)
    return {name: other for name, other in single.items() if name in certain or votes[name] > (name in doubtful)}


def _keeping_their_line(old: str, new: str, successors: dict[str, str]) -> Iterator[str]:
    lines = set(new.split("\n"))
    if successors:
        for line in set(old.split("\n")) - lines:
            names = successors.keys() & IDENTIFIER.findall(line[:CONTEXT])
            yield from (name for name in names if line.replace(name, successors[name]) in lines)


def _surroundings(words: list[str], changed: Collection[str]) -> Iterator[tuple[str, tuple[str, ...], bool]]:
    """Each changed word with its neighbours, and whether none of those changed but itself."""
    masked = ["" if word in changed else word for word in words]
    for index, word in enumerate(words):
        if word in changed:
            neighbours = (
                *masked[max(index - WORDS_BEFORE, 0) : index],
                "*",
                *masked[index + 1 : index + 1 + WORDS_AFTER],
            )
            # A file that holds one constant has only its value to show.
            if sum(map(bool, neighbours)) > (1 if index == 0 and len(words) == 2 else 2):
                near = words[max(index - WORDS_BEFORE, 0) : index + 1 + WORDS_AFTER]
                yield word, neighbours, all(other == word or other not in changed for other in near)
