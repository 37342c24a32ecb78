"""Finds the secrets that URLs and well-known commands carry without naming them."""

import re
from collections.abc import Iterator

from scopeatlas.model.needles import Needles
from scopeatlas.parse.credentials import PLACEHOLDER, UNBROKEN, Hit, looks_random
from scopeatlas.parse.secret_names import is_stand_in

URL = re.compile(
    r"://(?:(?P<user>[^\s/@]{0,256}+(?:@[^\s/@]{0,256}+(?=@))*+|[\w.%+-]{0,64}:(?!\d+/)[^\s@]{1,256}+)@)?"
    # It ends before a URL that it holds, as a list of servers or a proxy prefix does.
    r"(?:hooks\.slack\.com/\w++/(?P<slack>[\w/-]++)|discord(?:app)?\.com/api/webhooks/(?P<discord>[\w/-]++))?"
    r"(?P<place>(?:[^\s?\"'`<>):]|:(?!//))*+)(?:\?(?P<query>[^\s\"'`<>)|]++))?"
)
# The address of a server or a hook, where an id is all that a caller needs.
ENDPOINT = re.compile(r"^(?:mcp|api|hooks?)\.|/(?:mcp|sse)/?$|/(?:(?:web)?hooks?|(?:api-?)?keys?|tokens?|secrets?)/")
SEGMENT = re.compile(r"/(?:bot(?=\d)|[a-z]{1,8}[_-])?([\w:-]{10,}+)(?![^/#])")
HEX_KEY = re.compile(r"[0-9a-f]{32}|[0-9a-f]{48}")
UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.I)
REMOTE_HOST = re.compile(r"(?!127\.|0\.|host\.docker)[\w-]++\.\w")
LITERAL_PASSWORD = re.compile(r"[\w.+=~-]{12,}")
ARGUMENT = r"""(?:"([^"\n]*+)|'([^'\n]*+)|([^\s"'`]++))"""
# Short flags that carry a secret, each after the words that must be in the text for it to be worth a search.
COMMAND_SECRETS = (
    ((b"@tcp(", b"@unix("), r":([^\s:@]{1,256}+)@(?:tcp|unix)\("),
    ((b"curl",), r""" -(?:u|-user)[ =]["']?(?!\d++:)[^\s:"']{0,80}+:([^\s"'`]++)"""),
    ((b"mysql",), rf"mysql[^\n]{{0,200}}? -p{ARGUMENT}"),
    ((b"sshpass", b" login "), rf"(?:sshpass| login\b[^\n]{{0,200}}?) -p +{ARGUMENT}"),
    ((b"mongo",), rf"mongo(?:sh|dump|restore)? [^\n]{{0,200}}?-p +{ARGUMENT}"),
    ((b"zip -p",), rf"zip -P +{ARGUMENT}"),
    ((b"smbclient",), r" -U [\w.-]{1,64}+%([^\s`]++)"),
    ((b"identified ", b"password '"), r"(?:IDENTIFIED(?: WITH \w++)? BY|identified by|PASSWORD) '([^'\n]++)'"),
    ((b"auth",), r"""uth=?\(["'][^"'\n]{1,80}+["'], ?["']([^"'\n]++)"""),
    ((b" pass:",), r" -pass(?:in|out)? pass:([^\s\"'`]++)"),
    ((b"ftp ",), r" (?!mailto)[\w.-]{1,64}+:([^\s/@:]{1,256}+)@\w"),
    ((b"redis-cli",), rf"redis-cli[^\n]{{0,200}}? -a +{ARGUMENT}"),
    ((b" -e ", b"--env"), rf"""-(?:e(?<= -e)|-env)[ =]\\?["']?[A-Z_][A-Z0-9_]*+={ARGUMENT}"""),
    ((b"-h ", b"--header"), r"""-(?:H|-header)[ =]\\?["'](?!Content-|Accept)[\w-]++: ?([^"'\n]*+)"""),
)
COMMAND_WORDS = Needles(word for words, _ in COMMAND_SECRETS for word in words)


def url_hits(text: str) -> Iterator[Hit]:
    for url in URL.finditer(text):
        if url["user"] and url["user"] != "git":
            yield Hit(*url.span("user"), "password" if _is_live_password(url) else "")
        yield from (Hit(*url.span(webhook)) for webhook in ("slack", "discord") if url[webhook])
        yield from _keys_in_path(url)
        if url["query"]:
            yield Hit(url.start("query"), url.start("query") + len(url["query"].rstrip(".,;]")))


def _keys_in_path(url: re.Match[str]) -> Iterator[Hit]:
    is_endpoint = ENDPOINT.search(url["place"]) is not None
    for segment in SEGMENT.finditer(url.string, *url.span("place")):
        is_id = UUID.search(segment[0]) or any(map(looks_random, UNBROKEN.findall(segment[1])))
        if HEX_KEY.fullmatch(segment[1]) or (is_endpoint and is_id):
            yield Hit(*segment.span(1))


def _is_live_password(url: re.Match[str]) -> bool:
    password = url["user"].partition(":")[2]
    is_remote = REMOTE_HOST.match(url.string, url.end("user") + 1)
    is_literal = LITERAL_PASSWORD.fullmatch(password) and not PLACEHOLDER.search(password)
    return bool(is_remote and is_literal) and looks_random(password)


def command_hits(text: str, folded: bytes) -> Iterator[Hit]:
    present = COMMAND_WORDS.among(folded)
    if not present:
        return
    for words, pattern in COMMAND_SECRETS:
        if present.isdisjoint(words):
            continue
        for command in re.finditer(pattern, text):
            start, end = command.span(command.lastindex or 0)
            value = text[start:end].rstrip("\\")
            if not is_stand_in(value.removeprefix("Bearer ")):
                yield Hit(start, start + len(value))
