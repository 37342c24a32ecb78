"""A manifest's entries as text, in any of their formats. One that differs only in its name was renamed."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, takewhile

from scopeatlas.code.definitions import indent_of
from scopeatlas.model.needles import has_whole

MOST_ENTRIES = 200
GIVES_A_VALUE = re.compile(r"""^\s*+(?:"[^"]++":|[\w-]++ =) ["'][^"']|\{ \w[^{}]*+\}$""")


def renamed_in_place(old: str, new: str, name: str, newcomers: frozenset[str]) -> str | None:
    """The one newcomer that stands in the place of `name` in an entry which is otherwise as it was."""
    before = _entries(old, frozenset([name])) - _entries(new, frozenset([name]))
    after = _entries(new, newcomers)
    telling = (entry for entry in before if "\n" in entry or GIVES_A_VALUE.search(entry))
    # The entry may repeat its own name, as in a message, or have that word for another reason.
    found = {one for entry in telling for one in newcomers if after & {entry.replace(name, one, n) for n in (1, -1)}}
    return min(found) if len(found) == 1 else None


@lru_cache(8)
def _entries(text: str, names: frozenset[str]) -> set[str]:
    """The lines that have one of the names, each with all that it heads."""
    if not any(has_whole(text, name) for name in names):
        return set()
    lines = [line.rstrip().removesuffix(",") for line in text.split("\n")]
    heads = (index for index, line in enumerate(lines) if any(has_whole(line, name) for name in names))
    return {"\n".join([lines[index], *_body(lines, index)]) for index in islice(heads, MOST_ENTRIES)}


def _body(lines: list[str], index: int) -> Iterator[str]:
    """What is indented under a line, or else the rest of its section."""
    head, following = lines[index], filter(None, islice(lines, index + 1, None))
    if head.startswith("["):
        return takewhile(lambda line: not line.startswith("["), following)
    return takewhile(lambda line: indent_of(line) > indent_of(head), following)
