"""Removes secrets from any text. Line numbers are kept."""

import re
from collections.abc import Iterable, Iterator

from scopeatlas.model.document import REDACTED, Secret
from scopeatlas.parse.credentials import Hit, credential_hits

SECRET_WORD = r"token|key|secret|passw|passphrase|pwd|bearer|auth|credential"
# Words that merely contain one of those, and names whose value is known not to be the secret itself.
HARMLESS = re.compile(
    r"author(?!i[sz])|key(?:board|word|frame|map|bind|stroke|down|up|press|code)|(?:mon|hot|tur)key|tokeni[sz]"
    r"|(?:max|input|output|total|prompt|completion|budget|num)\w{0,12}tokens"
    r"|^.*[_-](?:file|path|dir|env[_-]var)$"
)
# A name that makes its value a secret even after a colon, where `key` or `auth` alone are mostly prose or code.
STRONG_NAME = re.compile(
    r"(?:passw(?:or)?d|passphrase|pwd|secret|token|authorization|credentials?"
    r"|(?:api|access|secret|private|signing|license|encryption|master|auth|account)[_-]?key|x-auth[\w-]*)$"
)
NAME_END = re.compile(rf"(?:{SECRET_WORD})[\w-]{{0,60}}+".encode())
NAME_START = re.compile(rb"[\w-]{0,80}$")
VALUE = (
    r"""(?:(?:\\|[fbr])?"(?P<double>(?:[^"\\\n]|\\[^"\n]|\\"(?=\w))*+)|'(?P<single>[^'\n]*+)|(?P<bare>[^\s"'`]++))"""
)
SCHEME = r"(?:(?:[Bb]earer|[Bb]asic|[Tt]oken)[ \t]++)?"
AFTER_FLAG = re.compile(rf"""(?:=|["']?(?:,\s{{0,80}}+|[ \t]*+\n[ \t]*+-[ \t]++)|[ \t]++(?:\\\n[ \t]*+)?){VALUE}""")
AFTER_NAME = re.compile(
    rf"""(?:\\?["']|`|\*\*)?(?P<sign>=|[ \t]*+(?::=|=(?![=>])|:)(?:\*\*)?[ \t]*+)(?P<code>`(?=\w))?{SCHEME}{VALUE}"""
)
AFTER_BEARER = re.compile(r"[ \t]++(?P<bare>[\w.~+/=-]++)")
# A variable, template or placeholder, which stands for a secret and is not one.
REFERENCE = re.compile(r"\$\{?[A-Z_][A-Z0-9_]*\}?$|\$\{\{|\$\(|\{|<[^>]*(?:>|$)|\.\.\.|\*+$|\[REDACTED|=")
CODE = re.compile(
    r"[A-Za-z_][A-Za-z_.:]*[(\[<]|(?:process|os|env|self|this|import|config|req|request)\.[A-Za-z_.]+!?$|[(\[|>]"
)
PLAIN_WORDS = frozenset(
    """a an and any are as async auth authentication await bool boolean bytes false flag for from if in int is lambda
    new nil none not null number of on option optional or required scheme str string the to token tokens true
    undefined when with""".split()
)
URL = re.compile(
    r"://(?:(?P<user>[^\s/@]{0,256}+(?:@[^\s/@]{0,256}+(?=@))*+|[\w.%+-]{0,64}:(?!\d+/)[^\s@]{1,256}+)@)?"
    r"[^\s?\"'`<>)]*+(?:\?(?P<query>[^\s\"'`<>)|]++))?"
)
CURL_USER = re.compile(r"""curl\b[^\n]{0,300}? (?:-u|--user)[ =]["']?[^\s:"']{0,80}:([^\s"'`]++)""")
VALUE_TABLES = frozenset({"env", "environment", "headers", "http_headers"})
TABLE_NAME = re.compile(rb"env(?:ironment)?\b|headers\b")
INLINE_TABLE = re.compile(
    r"""["']?[ \t]*+[:=]\s{0,40}+\{((?:"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|\$?\{[^{}]*+\}|[^}`])*+)"""
)
INLINE_VALUE = re.compile(
    r"""[:=]\s{0,40}+(?:"((?:[^"\\\n]|\\.)*+)"|'([^'\n]*+)'|([^\s,(){}"']++)(?=[ \t]*(?:[,\n]|$)))"""
    r"""|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
)
TOML_TABLE = re.compile(r"\][ \t]*\n((?:(?![ \t]*(?:\[|```|~~~))[^\n]++(?:\n|$))*+)")
YAML_TABLE = re.compile(r"""["']?:[ \t]*(?:#[^\n]*)?\n""")
YAML_ENTRY = re.compile(r"""([ \t]*+)(?:- ++)?(?:["']?[\w.-]++["']?(?::(?:[ \t]++|$)|=))?([^\n]*+)\n?""", re.M)


def is_secret_name(name: str) -> bool:
    return re.search(SECRET_WORD, HARMLESS.sub("", name[-200:].lower())) is not None


def redact(text: str, more: Iterable[Hit] = ()) -> tuple[str, tuple[Secret, ...]]:
    """The text without its secrets, and those of them that look live. `more` adds what a format's parser found."""
    # One byte per character keeps offsets valid, which `str.lower` does not.
    folded = text.encode("ascii", "replace").lower()
    hits = [*more, *credential_hits(text), *_url_hits(text), *_named_hits(text, folded), *_table_hits(text, folded)]
    pieces: list[str] = []
    secrets: dict[int, Secret] = {}
    done, line, counted = 0, 1, 0
    for start, end, kind in sorted((hit for hit in hits if hit.end > hit.start), key=lambda hit: (hit.start, -hit.end)):
        if kind:
            line, counted = line + text.count("\n", counted, start), start
            secrets.setdefault(line, Secret(kind, line))
        if start >= done:
            pieces += [text[done:start], _blank(text[start:end])]
        elif end > done:
            pieces.append("\n" * text.count("\n", done, end))
        done = max(done, end)
    return "".join([*pieces, text[done:]]), tuple(secrets.values())


def redacted(text: str) -> str:
    return redact(text)[0]


def _blank(secret: str) -> str:
    return "\n".join(
        line[: len(line) - len(line.lstrip())] + REDACTED * bool(line.strip()) for line in secret.split("\n")
    )


def _url_hits(text: str) -> Iterator[Hit]:
    position = 0
    while url := URL.search(text, position):
        if url["user"] and url["user"] != "git":
            yield Hit(*url.span("user"))
        if url["query"]:
            yield Hit(url.start("query"), url.start("query") + len(url["query"].rstrip(".,;]")))
        # A URL can hold another, as a list of servers or a proxy prefix does.
        inner = text.find("://", url.start() + 3, url.end())
        position = inner if inner >= 0 and url.end() - url.start() < 2000 else url.end()
    yield from (Hit(*command.span(1)) for command in CURL_USER.finditer(text))


def _named_hits(text: str, folded: bytes) -> Iterator[Hit]:
    """Values that a flag, an assignment or a header names as secret."""
    done = 0
    for tail in NAME_END.finditer(folded):
        if tail.start() < done:
            continue
        is_joined = folded[tail.start() - 1 : tail.start()] not in (b" ", b"\n")
        head = NAME_START.search(folded[max(tail.start() - 80, 0) : tail.start()]) if is_joined else None
        name = ((head[0] if head else b"") + tail[0]).decode()
        is_flag = name.startswith("-")
        match = (AFTER_FLAG if is_flag else AFTER_NAME).match(text, tail.end())
        if match is None and name == "bearer":
            match = AFTER_BEARER.match(text, tail.end())
        if match and match.lastgroup and is_secret_name(name):
            value = match[match.lastgroup]
            value = value.rstrip(".,;:)]}") if match.lastgroup == "bare" and not value.startswith("$") else value
            if _is_secret_value(name, value, match):
                done = match.start(match.lastgroup) + len(value)
                yield Hit(match.start(match.lastgroup), done)


def _is_secret_value(name: str, value: str, match: re.Match[str]) -> bool:
    is_bare = match.lastgroup == "bare"
    if REFERENCE.match(value) or value.lower() in PLAIN_WORDS or (is_bare and (value == name or CODE.match(value))):
        return False
    if match.re is AFTER_FLAG:
        return not value.startswith("-")
    is_word = value.isalpha() and value[1:].islower()
    if match.re is AFTER_BEARER:
        return not is_word or len(value) >= 16
    if match["sign"] == "=":
        return True
    if STRONG_NAME.search(name) or re.search(r"[_-]key$", name):
        ends_line = match.string[match.end() : match.end() + 1] in ("", "\n", '"', "'", "`")
        return not (is_bare and is_word) or ends_line
    return len(value) >= 8 and value.isalnum() and not value.isalpha()


def _table_hits(text: str, folded: bytes) -> Iterator[Hit]:
    """Every value of an `env` or `headers` table, written as JSON, YAML or TOML."""
    done = 0
    for name in TABLE_NAME.finditer(folded):
        if name.start() < done or text[name.start() - 1 : name.start()].isalnum():
            continue
        lead = text[max(name.start() - 200, 0) : name.start()].rpartition("\n")[2]
        table = INLINE_TABLE.match(text, name.end())
        if table is None and lead.lstrip().startswith("[") and lead.endswith((".", "[", "_")):
            table = TOML_TABLE.match(text, name.end())
        if table:
            values = INLINE_VALUE.finditer(text, table.start(1), done := table.end(1))
            yield from (Hit(*value.span(value.lastindex)) for value in values if value.lastindex)
        elif text[name.start()].islower() and not lead.removesuffix("http_").strip(" \t-\"'"):
            opening = YAML_TABLE.match(text, name.end())
            for entry in _yaml_entries(text, opening.end(), len(lead.rstrip("\"'htp_"))) if opening else ():
                done = entry.end()
                yield Hit(*entry.span(2))


def _yaml_entries(text: str, position: int, indent: int) -> Iterator[re.Match[str]]:
    while position < len(text) and (entry := YAML_ENTRY.match(text, position)):
        is_item = len(entry[1]) == indent and re.match(r"- ++[\w.-]++=", entry[0].lstrip())
        if entry[0].strip() and len(entry[1]) <= indent and not is_item:
            return
        yield entry
        position = entry.end()
