"""TOML, within the limits."""

import re
from typing import Any

from scopeatlas.model.limits import MAX_NESTING, PastLimitError

# The parser needs time and memory in the square of a dotted key's length.
LONG_DOTTED_KEY = re.compile(
    rf"""(?:^|[\[{{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){{{MAX_NESTING}}}""", re.M
)


def read_toml(text: str) -> dict[str, Any]:
    """Raises `ValueError` for malformed text."""
    import tomllib

    try:
        if not LONG_DOTTED_KEY.search(text):
            return tomllib.loads(text)
    except RecursionError:
        pass
    raise PastLimitError(f"it nests more than {MAX_NESTING} levels deep")
