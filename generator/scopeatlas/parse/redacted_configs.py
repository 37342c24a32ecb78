"""JSON (comments allowed), TOML and dotenv files: redacted text, data and the line of each value."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from scopeatlas.model.document import Problem, Secret, pointer
from scopeatlas.model.limits import MAX_CONFIG_VALUES, MAX_NESTING, PastLimitError
from scopeatlas.parse.configs import JSON_TOKEN, load_json, load_toml, read_toml, without_comments
from scopeatlas.parse.credentials import Hit, looks_live
from scopeatlas.parse.redact import redact, redacted
from scopeatlas.parse.secret_names import is_secret_name, is_value_table
from scopeatlas.parse.values import Cleaner, hidden_part, hides_value

TOML_TOKEN = re.compile(
    r'''"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}|\'\'\'(?:[^']|'(?!''))*+'{0,5}|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?'''
    r"""|#[^\n]*+|(?<==)[ \t]*+[^\s"'\[{#][^\n#,}]*+"""
)
TOML_KEY = re.compile(r"""^[ \t]*+(?:\[\[?([^\]\n]++)\]|([\w."'-]++)[ \t]*+=)""", re.M)
ANY_VALUE = re.compile(r"""^[\w #./-]*+[=:][ \t]*+("[^"]*+"|'[^']*+'|[^\n]*+)|^[ \t]*+([^\s#\[][^\n]*+)""", re.M)
COMMENTED_SETTING = re.compile(r"^[ \t]*+#[ \t]*+[\w.-]++[ \t]*+=[ \t]*+([^\n]++)", re.M)
# A key, a colon, a value, a comma and a line end.
TOKENS_PER_VALUE = 5
QUOTED = re.compile(r""""((?:[^"\\\n]|\\.)*+)"(\s*+:)?""")


class Config(NamedTuple):
    text: str
    secrets: tuple[Secret, ...]
    data: Any = None
    value_lines: dict[str, int] | None = None
    problem: Problem | None = None


def parse_json(text: str) -> Config:
    value_lines: dict[str, int] = {}
    hits = list(_json_hits(text, value_lines))
    try:
        data = Cleaner().clean(json.loads(without_comments(text))) if text.strip() else None
    except ValueError as error:
        cause, line = (error.msg, error.lineno) if isinstance(error, json.JSONDecodeError) else ("Number too long", 1)
        cause = cause.removesuffix(" at").removesuffix(" starting")
        # Without a structure to trust, any value may be a secret.
        values = [Hit(*token.span()) for token in _json_values(text)]
        return Config(*redact(text, [*hits, *values]), problem=Problem("syntax", f"invalid JSON: {cause}", line))
    return Config(*redact(text, hits), data, value_lines)


def _json_values(text: str) -> Iterator[re.Match[str]]:
    tokens = [token for token in JSON_TOKEN.finditer(text) if token[0] != "\n"]
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        is_key = after and after[0] == ":" and before and before[0] in ("{", ",") and token[0].startswith('"')
        if not is_key and token[0] not in "{}[]:,":
            yield token


def _json_hits(text: str, value_lines: dict[str, int]) -> Iterator[Hit]:
    """Walks the tokens once, noting the line of each value and which values their place makes secret."""
    keys: list[str | int] = []
    line, previous, expects_key = 1, "", False
    for number, token in enumerate(JSON_TOKEN.finditer(text)):
        word = token[0]
        if number > TOKENS_PER_VALUE * MAX_CONFIG_VALUES:
            raise PastLimitError(f"it holds more than {MAX_CONFIG_VALUES:,} values")
        if word == "\n" or word.startswith(("//", "/*")):
            line += word.count("\n")
            # A setting that was commented out is as secret as it was before.
            quoted = QUOTED.finditer(text, *token.span())
            yield from (Hit(*string.span(1)) for string in quoted if not string[2])
        elif word in ("}", "]"):
            del keys[-1:]
        elif word in (",", ":"):
            expects_key = word == "," and bool(keys) and isinstance(keys[-1], str)
            if word == "," and keys and isinstance(keys[-1], int):
                keys[-1] += 1
        elif expects_key and keys and word not in ("{", "["):
            keys[-1] = redacted(_decoded(word))[:200]
            _note_line(value_lines, keys, line)
        else:
            if keys and isinstance(keys[-1], int):
                _note_line(value_lines, keys, line)
            if word in ("{", "["):
                keys.append("" if word == "{" else 0)
                previous, expects_key = "", word == "{"
                if len(keys) > MAX_NESTING:
                    raise PastLimitError(f"it nests more than {MAX_NESTING} levels deep")
            elif word not in ("true", "false", "null"):
                yield from _json_value_hits(token, keys, previous)
                previous = word.strip('"')


def _decoded(string: str) -> str:
    return str(load_json(string)).encode(errors="replace").decode() if "\\" in string else string.strip('"')


def _note_line(value_lines: dict[str, int], keys: Sequence[str | int], line: int) -> None:
    """A value with a very long address gets the line of what holds it."""
    if len(keys) <= 12 and len(address := pointer(*keys)) <= 300:
        value_lines.setdefault(address, line)


def _json_value_hits(token: re.Match[str], keys: list[str | int], previous: str) -> Iterator[Hit]:
    quote = int(token[0].startswith('"'))
    value = token[0][quote : len(token[0]) - quote]
    names = [key for key in keys if isinstance(key, str)]
    name = names[-1] if names else ""
    offset = hidden_part(previous, value) if keys and isinstance(keys[-1], int) else None
    is_named = offset == 0 or is_secret_name(name)
    if hides_value(name) or any(map(is_value_table, names)):
        offset = 0
    elif "\\" in value and redacted(decoded := _decoded(token[0])) != decoded:
        offset = 0  # Escapes can hide a secret from a search of the text.
    if offset is not None:
        is_live = is_named and "/" not in value[:2] and "$" not in value and looks_live(value.removeprefix("Bearer "))
        yield Hit(token.start() + quote + offset, token.end() - quote, "credential" if is_live else "")


def parse_toml(text: str) -> Config:
    cleaner, literals = Cleaner(), [token for token in TOML_TOKEN.finditer(text) if not token[0].startswith("#")]
    try:
        data = cleaner.clean(read_toml(text))
    except ValueError as error:
        place = re.search(r"\(at line (\d+)", str(error))
        # Only the messages that say what was expected are sure not to quote the file.
        cause = re.split(r" \(at " if str(error).startswith("Expected") else r" ?[('\"]", str(error))[0]
        problem = Problem("syntax", f"invalid TOML: {cause}", int(place[1]) if place else text.rstrip().count("\n") + 1)
        return Config(*redact(text, [*_all_values(text), *(Hit(*token.span()) for token in literals)]), problem=problem)
    values = ((token, str(load_toml(f"value = {token[0]}").get("value"))) for token in literals)
    hits = [
        Hit(token.start() + 1, token.end() - token[0].endswith(("'", '"')))
        for token, value in values
        if value in cleaner.hidden or ("\\" in token[0] and "\n" not in token[0] and redacted(value) != value)
    ]
    # A setting that was commented out is as secret as it was before.
    hits += [Hit(*setting.span(1)) for setting in COMMENTED_SETTING.finditer(text)]
    return Config(*redact(text, hits), data, _toml_lines(text))


def _toml_lines(text: str) -> dict[str, int]:
    lines: dict[str, int] = {}
    table: list[str] = []
    line, counted = 1, 0
    for match in TOML_KEY.finditer(text):
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        keys = [key.strip(" \"'") for key in redacted(match[1] or match[2])[:200].split(".")]
        table = keys if match[1] else table
        _note_line(lines, keys if match[1] else [*table, *keys], line)
    return lines


def parse_dotenv(text: str) -> Config:
    return Config(*redact(text, _all_values(text)))


def _all_values(text: str) -> list[Hit]:
    """All but the names in a file of `NAME=value` lines, its table headers and its comments in prose."""
    return [Hit(*line.span(line.lastindex)) for line in ANY_VALUE.finditer(text) if line.lastindex]
