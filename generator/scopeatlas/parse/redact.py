"""Removes secrets from any text. Line numbers are kept."""

import re
from collections.abc import Iterable, Iterator

from scopeatlas.model.document import REDACTED, Secret
from scopeatlas.parse.credentials import Hit, credential_hits
from scopeatlas.parse.named_secrets import cell_hits, named_hits
from scopeatlas.parse.secret_names import is_stand_in
from scopeatlas.parse.value_tables import table_hits

URL = re.compile(
    r"://(?:(?P<user>[^\s/@]{0,256}+(?:@[^\s/@]{0,256}+(?=@))*+|[\w.%+-]{0,64}:(?!\d+/)[^\s@]{1,256}+)@)?"
    # It ends before a URL that it holds, as a list of servers or a proxy prefix does.
    r"(?:hooks\.slack\.com/\w++/(?P<slack>[\w/-]++)|discord(?:app)?\.com/api/webhooks/(?P<discord>[\w/-]++))?"
    r"(?:[^\s?\"'`<>):]|:(?!//))*+(?:\?(?P<query>[^\s\"'`<>)|]++))?"
)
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


def redact(text: str, more: Iterable[Hit] = ()) -> tuple[str, tuple[Secret, ...]]:
    """The text without its secrets, and those of them that look live. `more` adds what a format's parser found."""
    # One byte per character keeps offsets valid, which `str.lower` does not.
    folded = text.encode("ascii", "replace").lower()
    hits = [*more, *_url_hits(text), *cell_hits(text)]
    for find in (credential_hits, named_hits, table_hits, _command_hits):
        hits += find(text, folded)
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
    for url in URL.finditer(text):
        if url["user"] and url["user"] != "git":
            yield Hit(*url.span("user"))
        yield from (Hit(*url.span(webhook)) for webhook in ("slack", "discord") if url[webhook])
        if url["query"]:
            yield Hit(url.start("query"), url.start("query") + len(url["query"].rstrip(".,;]")))


def _command_hits(text: str, folded: bytes) -> Iterator[Hit]:
    for words, pattern in COMMAND_SECRETS:
        for command in re.finditer(pattern, text) if any(word in folded for word in words) else ():
            start, end = command.span(command.lastindex or 0)
            value = text[start:end].rstrip("\\")
            if not is_stand_in(value.removeprefix("Bearer ")):
                yield Hit(start, start + len(value))
