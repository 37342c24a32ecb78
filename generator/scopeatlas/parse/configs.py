"""Reads JSON (comments allowed) and TOML as they are. Nothing here is redacted."""

import json
import re
from contextlib import suppress
from typing import Any

from scopeatlas.model.limits import MAX_NESTING, PastLimitError

JSON_TOKEN = re.compile(
    r'"(?:[^"\\\n]|\\.)*+"?|//[^\n]*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?|[{}\[\]:,\n]|[^\s{}\[\]:,"/]++|/'
)
# The TOML parser needs time and memory in the square of a dotted key's length.
LONG_DOTTED_KEY = re.compile(
    rf"""(?:^|[\[{{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){{{MAX_NESTING}}}""", re.M
)


def without_comments(text: str) -> str:
    """Plain JSON at the same offsets: comments and trailing commas become blanks."""
    pieces, done, comma = [], 0, -1
    for token in JSON_TOKEN.finditer(text):
        word = token[0]
        if word.startswith(("//", "/*")):
            pieces += [text[done : token.start()], re.sub(r"[^\n]", " ", word)]
            done = token.end()
        elif word == ",":
            pieces += [text[done : token.start()], word]
            done, comma = token.end(), len(pieces) - 1
        elif word != "\n":
            if word in ("]", "}") and comma >= 0:
                pieces[comma] = " "
            comma = -1
    return "".join([*pieces, text[done:]])


def load_json(text: str) -> Any:
    """A manifest's data, or None when it is malformed."""
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    with suppress(ValueError, RecursionError):
        return json.loads(without_comments(text))
    return None


def load_toml(text: str) -> dict[str, Any]:
    """A manifest's data, empty when it is malformed or past a limit."""
    with suppress(ValueError, PastLimitError):
        return read_toml(text)
    return {}


def read_toml(text: str) -> dict[str, Any]:
    """Raises `ValueError` for malformed text."""
    import tomllib

    try:
        if not LONG_DOTTED_KEY.search(text):
            return tomllib.loads(text)
    except RecursionError:
        pass
    raise PastLimitError(f"it nests more than {MAX_NESTING} levels deep")
