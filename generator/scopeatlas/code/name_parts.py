"""The words of which a name is made, and what they tell of a rename."""

import re
from collections.abc import Iterable
from itertools import product

PART = re.compile(r"[A-Z]?[a-z]++|[A-Z]+(?![a-z])")
NEGATIVE = frozenset("no not disable disabled skip hide hidden exclude deny without off".split())
POSITIVE = frozenset("enable enabled use run require show visible include allow with on".split())
SCALES = ({"min", "max"}, {"ms", "seconds", "minutes", "hours", "days"}, {"bytes", "kb", "mb", "gb"})


def changes_its_sense(old: str, new: str) -> bool:
    """Whether a value for `old` would say something else for `new`, as for `SKIP_AUTH` and `USE_AUTH`."""
    differing = _parts(old) ^ _parts(new)
    is_inverted = len(differing & NEGATIVE) == 1 and differing <= NEGATIVE | POSITIVE
    return is_inverted or any(len(differing) == 2 and differing <= scale for scale in SCALES)


def dashed(name: str) -> str:
    """As a parser of arguments spells `sync_data` and `SyncData`."""
    return re.sub(r"(?<=[a-z\d])(?=[A-Z])|_", "-", name).lower()


def _parts(name: str) -> set[str]:
    return set(map(str.lower, PART.findall(name)))


def closest(name: str, others: Iterable[str]) -> str | None:
    """Of those that lack at most one of its words and add no more than they keep, the one that keeps the most."""
    own = _parts(name)
    kept = {other: len(own & _parts(other)) for other in others if _is_close(own, _parts(other))}
    best = [other for other, words in kept.items() if words == max(kept.values())]
    return best[0] if len(best) == 1 else None


def _is_close(own: set[str], theirs: set[str]) -> bool:
    return len(own - theirs) <= 1 and len(own & theirs) >= max(len(theirs - own), 1)


def is_unlike(old: str, new: str) -> bool:
    """Whether they have no word in common, as `typecheck` and `check-types` have."""
    pairs = (sorted(pair, key=len) for pair in product(_parts(old), _parts(new)))
    return not any(short == long or (len(short) > 2 and short in long) for short, long in pairs)
