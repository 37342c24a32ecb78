"""Finds the secrets that URLs and well-known commands carry without naming them."""

import re
from collections.abc import Iterator

from scopeatlas.parse.credentials import PLACEHOLDER, Hit, looks_random
from scopeatlas.parse.secret_names import is_stand_in

URL = re.compile(
    r"://(?:(?P<user>[^\s/@]{0,256}+(?:@[^\s/@]{0,256}+(?=@))*+|[\w.%+-]{0,64}:(?!\d+/)[^\s@]{1,256}+)@)?"
    # It ends before a URL that it holds, as a list of servers or a proxy prefix does.
    r"(?:hooks\.slack\.com/\w++/(?P<slack>[\w/-]++)|discord(?:app)?\.com/api/webhooks/(?P<discord>[\w/-]++))?"
    r"(?:[^\s?\"'`<>):]|:(?!//))*+(?:\?(?P<query>[^\s\"'`<>)|]++))?"
)
REMOTE_HOST = re.compile(r"(?!127\.|0\.|host\.docker)[\w-]++\.\w")
LITERAL_PASSWORD = re.compile(r"[\w.+=~-]{12,}")
ARGUMENT = r"""(?:"([^"\n]*+)|'([^'\n]*+)|([^\s"'`]++))"""
# Short flags that carry a secret, each after the words that must be in the text for it to be worth a search.
COMMAND_SECRETS = (
    ((b"@tcp(", b"@unix("), r":([^\s:@]{1,256}+)@(?:tcp|unix)\("),
    ((b"curl",), r""" -(?:u|-user)[ =]["']?(?!\d++:)[^\s:"']{0,80}+:([^\s"'`]++)"""),
    ((b"mysql",), rf"mysql[^\n]{{0,200}}? -p{ARGUMENT}"),
    ((b"sshpass", b" login "), rf"(?:sshpass| login\b[^\n]{{0,200}}?) -p +{ARGUMENT}"),
    ((b"redis-cli",), rf"redis-cli[^\n]{{0,200}}? -a +{ARGUMENT}"),
    ((b" -e ", b"--env"), rf"""-(?:e(?<= -e)|-env)[ =]\\?["']?[A-Z_][A-Z0-9_]*+={ARGUMENT}"""),
    ((b"-h ", b"--header"), r"""-(?:H|-header)[ =]\\?["'](?!Content-|Accept)[\w-]++: ?([^"'\n]*+)"""),
)


def url_hits(text: str) -> Iterator[Hit]:
    for url in URL.finditer(text):
        if url["user"] and url["user"] != "git":
            yield Hit(*url.span("user"), "password" if _is_live_password(url) else "")
        yield from (Hit(*url.span(webhook)) for webhook in ("slack", "discord") if url[webhook])
        if url["query"]:
            yield Hit(url.start("query"), url.start("query") + len(url["query"].rstrip(".,;]")))


def _is_live_password(url: re.Match[str]) -> bool:
    password = url["user"].partition(":")[2]
    is_remote = REMOTE_HOST.match(url.string, url.end("user") + 1)
    is_literal = LITERAL_PASSWORD.fullmatch(password) and not PLACEHOLDER.search(password)
    return bool(is_remote and is_literal) and looks_random(password)


def command_hits(text: str, folded: bytes) -> Iterator[Hit]:
    for words, pattern in COMMAND_SECRETS:
        for command in re.finditer(pattern, text) if any(word in folded for word in words) else ():
            start, end = command.span(command.lastindex or 0)
            value = text[start:end].rstrip("\\")
            if not is_stand_in(value.removeprefix("Bearer ")):
                yield Hit(start, start + len(value))
