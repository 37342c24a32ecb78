"""Rendered text has no lines. A tracer is a private-use character that carries a place of the source into it."""

import re
from urllib.parse import unquote

FIRST = 0x100000
MOST_TRACERS = 0xFFFE
TRACER = re.compile(f"[{chr(FIRST)}-{chr(FIRST + MOST_TRACERS - 1)}]")
PERCENT_ENCODED = re.compile(r"%F4%8[0-9A-F]%[89AB][0-9A-F]%[89AB][0-9A-F]")


def tracer(number: int) -> str:
    return chr(FIRST + number)


def number_of(character: str) -> int:
    return ord(character) - FIRST


def split_address(address: str) -> tuple[str, str]:
    """A link's target without its tracers, and the first of them."""
    plain = PERCENT_ENCODED.sub(lambda encoded: unquote(encoded[0]), address)
    return TRACER.sub("", plain), "".join(TRACER.findall(plain)[:1])
