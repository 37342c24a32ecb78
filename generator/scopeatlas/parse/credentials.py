"""Recognises credentials by their own shape, whatever stands around them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

LONG_RUN = re.compile(r"[A-Za-z0-9_+/-]{14,}")
# The same runs are found several times quicker in a copy of the text that holds only `x` and blanks.
RUN_MASK = bytes(b"x"[0] if LONG_RUN.match(chr(byte) * 14) else b" "[0] for byte in range(256))
MASKED_RUN = re.compile(b"x" * 14 + b"x*+")
VENDOR_TOKEN = re.compile(
    r"""(?<![A-Za-z0-9])(?:
      (?P<GitHub>gh[pousr]_[A-Za-z0-9]{16,}|github_pat_\w{20,})
    | (?P<GitLab>glpat-[\w-]{16,})
    | (?P<AWS>(?:AKIA|ASIA)[A-Z0-9]{16})
    | (?P<Anthropic>sk-ant-[\w-]{12,})
    | (?P<OpenAI>sk-(?:proj|svcacct|admin|or-v1)-[\w-]{16,}|sk-[A-Za-z0-9]{16,})
    | (?P<Stripe>[sr]k_(?:live|test)_[A-Za-z0-9]{10,}|whsec_[A-Za-z0-9]{16,})
    | (?P<Slack>x(?:ox[abeprs]|app)-[A-Za-z0-9-]{10,}|T[A-Z0-9]{8,12}/B[A-Z0-9]{8,12}/[A-Za-z0-9]{20,})
    | (?P<Google>AIza[\w-]{30,}|GOCSPX-[\w-]{20,})
    | (?P<npm>npm_[A-Za-z0-9]{30,})
    | (?P<PyPI>pypi-AgE[\w-]{30,})
    | (?P<HuggingFace>hf_[A-Za-z0-9]{30,})
    | (?P<service>(?:figd|ntn|sbp|lin_api|sntry[su]|shpat|dop_v1|gsk|tvly|xai|pplx|ctx7sk)[_-][\w-]{24,})
    )""",
    re.VERBOSE | re.ASCII,
)
JWT = re.compile(r"eyJ(?<![\w-]eyJ)[\w-]++\.[\w-]++\.[\w-]*")
PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
    r"((?:[^`-]|-(?!----)){1,20000}+(?=-----END)|(?:(?:[\s>]|\\n)++[A-Za-z0-9+/=]{8,}+(?![ \t]+\w))*+)"
)
FRAGMENT = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
UNBROKEN = re.compile(r"[A-Za-z0-9]{10,}")
HEX = re.compile(r"[0-9a-fA-F]+")
DIGIT = re.compile(r"[0-9]")
EXTENSION = re.compile(r"\.[a-z][a-z0-9]{0,9}\b")
FILE_PATH = re.compile(r"/[^/]*\.[a-z][a-z0-9]{0,9}$")
LEADING_WORDS = re.compile(r"(?:[a-z_-]*/)*")
PLACEHOLDER = re.compile(r"example|sample|dummy|fake|your|test|redacted|placeholder|(.)\1{4}|12345|abcde", re.I)
COMMIT_HASH_LENGTHS = (40, 64)


class Hit(NamedTuple):
    """A stretch of text to redact. `kind` names it when it is very likely a live credential."""

    start: int
    end: int
    kind: str = ""


def looks_random(text: str) -> bool:
    """Words and identifiers break into fragments of four or more characters; random text into shorter ones."""
    fragments = FRAGMENT.findall(text)
    return len(fragments) >= 6 and sum(map(len, fragments)) < 3.2 * len(fragments)


def looks_live(value: str) -> bool:
    """A path or an identifier can break into short fragments too, but has no long piece that is random."""
    if len(value) < 20 or " " in value or PLACEHOLDER.search(value) or FILE_PATH.search(value[-300:]):
        return False
    return looks_random(value) and any(map(looks_random, UNBROKEN.findall(value)))


def credential_hits(text: str, folded: bytes) -> Iterator[Hit]:
    for key in PRIVATE_KEY.finditer(text):
        material = "".join(LONG_RUN.findall(key[1]))
        yield Hit(*key.span(1), "private key" if len(material) >= 60 and looks_random(material) else "")
    yield from (Hit(*token.span()) for token in JWT.finditer(text))
    for run in MASKED_RUN.finditer(folded.translate(RUN_MASK)):
        word = text[run.start() : run.end()]
        for token in VENDOR_TOKEN.finditer(word):
            kind = f"{token.lastgroup} token" if _is_issued(token[0]) else ""
            yield Hit(run.start() + token.start(), run.start() + token.end(), kind)
        if len(word) > 20 and DIGIT.search(word) and not EXTENSION.match(text, run.end()) and _is_opaque(word):
            folders = LEADING_WORDS.match(word)
            yield Hit(run.start() + (folders.end() if folders else 0), run.end())


def _is_issued(token: str) -> bool:
    is_key_id = token.startswith(("AKIA", "ASIA"))
    return not PLACEHOLDER.search(token) and (is_key_id or looks_live(token))


def _is_opaque(word: str) -> bool:
    pieces = [piece for piece in UNBROKEN.findall(word) if looks_random(piece)]
    if all(HEX.fullmatch(piece) for piece in pieces):
        return "/" not in word and any(len(piece) > 20 and len(piece) not in COMMIT_HASH_LENGTHS for piece in pieces)
    return max(map(len, pieces)) > 20 or looks_random(word)
