"""Removes secrets from any text. Line numbers are kept."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from scopeatlas.model.document import REDACTED, Secret

if TYPE_CHECKING:
    from scopeatlas.parse.credentials import Hit


def redact(text: str, more: Iterable["Hit"] = ()) -> tuple[str, tuple[Secret, ...]]:
    """The text without its secrets, and those of them that look live. `more` adds what a format's parser found."""
    hits = _find(text, more)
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


# The keys and values of configs repeat a lot.
@lru_cache(4096)
def redacted(text: str) -> str:
    return redact(text)[0]


def _find(text: str, more: Iterable["Hit"]) -> list["Hit"]:
    # Imported late: compiling their patterns is wasted on a run that finds every document in the cache.
    from scopeatlas.parse.credentials import credential_hits
    from scopeatlas.parse.inline_secrets import command_hits, url_hits
    from scopeatlas.parse.named_secrets import named_hits
    from scopeatlas.parse.prose_secrets import prose_hits
    from scopeatlas.parse.table_secrets import cell_hits
    from scopeatlas.parse.value_tables import table_hits
    from scopeatlas.parse.yaml_secrets import alias_hits, escaped_key_hits

    # One byte per character keeps offsets valid, which `str.lower` does not.
    folded = text.encode("ascii", "replace").lower()
    hits = [*more, *url_hits(text), *cell_hits(text), *escaped_key_hits(text)]
    for find in (credential_hits, named_hits, prose_hits, table_hits, command_hits):
        hits += find(text, folded)
    return [*hits, *alias_hits(text, hits)]


def _blank(secret: str) -> str:
    return "\n".join(
        line[: len(line) - len(line.lstrip())] + (REDACTED if line.strip() else "") for line in secret.split("\n")
    )
