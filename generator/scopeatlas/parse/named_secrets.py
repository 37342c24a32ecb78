"""Finds the values that a flag, an assignment, a header or the next word names as secret."""

import re
from collections.abc import Iterator

from scopeatlas.model.needles import Needles
from scopeatlas.parse.credentials import Hit, looks_live
from scopeatlas.parse.paired_secrets import paired_hits
from scopeatlas.parse.secret_names import NAME_STEMS, is_password_like, is_secret_name, is_stand_in, is_strong_name
from scopeatlas.parse.value_tables import indented_values

STEMS = Needles(NAME_STEMS)
# A value is judged by its start, so that a line of many names costs no more than its length.
JUDGED_CHARACTERS = 300
NAME_TAIL = re.compile(r"[\w-]{1,70}+", re.ASCII)
REVERSED_HEAD = re.compile(r" (?:ipa|ssecca|terces|etavirp|esnecil)\b|[\w-]*+", re.ASCII | re.I)
VALUE = (
    r"""(?:\\"(?P<escaped>(?:[^"\\\n]|\\[^"\n])*+)|[fbr]?"(?P<double>(?:[^"\\\n]|\\.)*+)|'(?P<single>[^'\n]*+)"""
    r"""|`(?P<code>\w[^`\s]*+)(?=`)|(?P<bare>[^\s"'`]++(?:'\w[^\s"'`]*+)*+))"""
)
SCHEME = r"(?i:(?:bearer|basic|token|apikey|bot|digest|negotiate)[ \t]++)?"
AFTER_FLAG = re.compile(rf"""(?:=|["']?(?:,\s{{0,80}}+|[ \t]*+\n[ \t]*+-[ \t]++)|[ \t]++(?:\\\n[ \t]*+)?){VALUE}""")
AFTER_NAME = re.compile(
    r"""(?:\\?["']\]?|`|\*\*)?(?::[ ]?\w{3,6}(?=[ ]=))?"""
    rf"""(?P<sign>=(?!>)|[ \t]*+(?::=|=>(?=[ ]?["'])|=(?![=>])|:(?!:))(?:\*\*)?[ \t]*+"""
    r"""(?:\n[ \t]*+(?="[^"\n]*+",?$))?)"""
    rf"{SCHEME}{VALUE}",
    re.M,
)
AFTER_BEARER = re.compile(r"[ \t]++(?P<bare>[\w.~+/=-]++)")
IN_ELEMENT = re.compile(r">([^<\n]{1,500}+)</")
IN_SENTENCE = re.compile(r"""[`*"']{0,3}+:?\s{1,40}+(?:(?:is|to|as|was|of):?\s)?[`*"']{0,3}+([^\s`*"'|]{6,200}+)""")
REST_OF_QUOTE = re.compile(r'(?:\n[^"`\n]*+){1,100}+(?="$)', re.M)
COOKIES = re.compile(r""":[ \t]*+([\w.-]{1,100}+=[^\n"'`]*+)""")
YAML_VALUE = re.compile(r""":(?:[ \t]++(?:[|>][+-]?[ \t]*+$|(?P<plain>[^\s"'`{\[(][^\n]*+))|[ \t]*+$)""", re.M)
CALL = re.compile(r"[A-Za-z_][A-Za-z_.:]*[(\[<]")
LOOKUP = re.compile(r"(?:process|os|env|self|this|import|config|req|request)\.[A-Za-z_.]+(?:!?$|[(\[])|[(\[|>]")
CAMEL_CASE = re.compile(r"[A-Za-z][a-z]++(?:[A-Z][a-z]++)++")
LITERAL = re.compile(r"[\w+/=-]{20,200}")
# Narrower than what is redacted: a `pageToken` or a publishable key is random too, and opens nothing.
ISSUED_NAME = re.compile(
    r"(?i:api[_ -]?key|secret|password|bearer|authorization|(?:access|auth|api)[_-]?token)|_TOKEN$"
)
PUBLIC = re.compile(r"(?i)public|publishable|anon|[_-]id$")
# In `<add key="Timeout" value="30"/>`, the key is only a name.
XML_KEY = re.compile(r"""key=["'][\w.:-]{1,100}+["'](?:\s{1,40}+value=|>)""")
# What follows the name in a task such as `token:build`.
TASK_TAIL = re.compile(r"(?::[a-z]++(?:[_-][a-z]++)*+)++(?![\w@!#$%^&+=/}])")
RUNNER = re.compile(r"\b(?:run|yarn|pnpm|bun|turbo|nx|make|just|task|rake|rails|artisan|composer|gradlew?) [\w:-]*$")


def named_hits(text: str, folded: bytes) -> Iterator[Hit]:
    done = 0
    for stem in STEMS.starts(folded):
        if stem < done or not (tail := NAME_TAIL.match(text, stem)):
            continue
        head = REVERSED_HEAD.match(text[max(stem - 80, 0) : stem][::-1])
        start, done = stem - (head.end() if head else 0), tail.end()
        if is_secret_name(text[start:done]) and not _is_task(text, start, done) and not XML_KEY.match(text, start):
            for hit in _values_of(text, start, tail.end()):
                done = max(done, hit.end)
                yield hit


def _is_task(text: str, start: int, end: int) -> bool:
    """A password can be a plain word, so `password:reset` is a task only where something runs it."""
    if not text.startswith(":", end) or text[end + 1 : end + 2].isspace():
        return False
    is_run = RUNNER.search(text, max(start - 60, 0), start) is not None
    return is_run or ("pass" not in text[start:end].lower() and TASK_TAIL.match(text, end) is not None)


def _values_of(text: str, start: int, end: int) -> list[Hit]:
    name = text[start:end]
    if name.lower().endswith("cookie"):
        cookies = COOKIES.match(text, end)
        return [Hit(*cookies.span(1))] if cookies else []
    is_strong = is_strong_name(name)
    hits = [*(_yaml_value(text, start, end) if is_strong else ()), *_adjacent_value(text, name, end)]
    if is_strong:
        hits += paired_hits(text, start, end)
    if hits or not is_strong:
        return hits
    if text[start - 1 : start] == "<" and (element := IN_ELEMENT.match(text, end)):
        return [Hit(*element.span(1))]
    word = IN_SENTENCE.match(text, end)
    value = word[1].rstrip(".,;:)") if word else ""
    return [Hit(word.start(1), word.start(1) + len(value))] if word and is_password_like(value) else []


def _yaml_value(text: str, start: int, end: int) -> Iterator[Hit]:
    """After a key that starts its line, the value runs to the end of the line and over those indented below it."""
    lead = text[max(start - 80, 0) : start].rpartition("\n")[2]
    value = None if lead.strip(" \t") or text[start:end].istitle() else YAML_VALUE.match(text, end)
    if value is None:
        return
    if plain := value["plain"]:
        first = plain.split(maxsplit=1)[0].rstrip(",;") if plain.strip() else ""
        if is_stand_in(first) or CALL.match(first) or LOOKUP.match(first) or plain.endswith((",", ";", "{")):
            return
        yield Hit(*value.span("plain"))
    yield from indented_values(text, value.end() + 1, len(lead))


def _adjacent_value(text: str, name: str, end: int) -> Iterator[Hit]:
    form = AFTER_FLAG if name.startswith("-") else AFTER_NAME
    match = form.match(text, end, end + JUDGED_CHARACTERS)
    if match is None and name.lower() == "bearer":
        match = AFTER_BEARER.match(text, end, end + JUDGED_CHARACTERS)
    if match is None or not _is_secret_value(name, match):
        return
    match = match.re.match(text, end) or match
    start, stop = match.span(match.lastgroup or 0)
    if match.lastgroup == "double" and (rest := REST_OF_QUOTE.match(text, stop)):
        stop = rest.end()
    stop = start + len(_value(match)) if match.lastgroup == "bare" else stop
    is_whole = not text.startswith(("...", "…"), stop)
    yield Hit(start, stop, "credential" if is_whole and _is_live(name, text[start:stop]) else "")


def _is_live(name: str, value: str) -> bool:
    return bool(LITERAL.fullmatch(value) and ISSUED_NAME.search(name) and not PUBLIC.search(name)) and looks_live(value)


def _value(match: re.Match[str]) -> str:
    value = match[match.lastgroup or 0]
    return value.rstrip(".,;:)]}\\") if match.lastgroup == "bare" and not value.startswith("$") else value


def _is_secret_value(name: str, match: re.Match[str]) -> bool:
    value, is_bare = _value(match), match.lastgroup == "bare"
    is_variable = match.re is AFTER_NAME and match["sign"] == "=" and name.isupper()
    is_code = value == name or LOOKUP.match(value) or (CALL.match(value) and not is_variable)
    if not value or is_stand_in(value) or (is_bare and is_code):
        return False
    if match.lastgroup == "code" and "pass" not in name.lower() and CAMEL_CASE.fullmatch(value):
        return not is_secret_name(value)
    if match.re is AFTER_FLAG:
        return not value.startswith("-")
    is_word = value.isalpha() and value[1:].islower()
    if match.re is AFTER_BEARER:
        return not is_word or len(value) >= 16
    if match["sign"] == "=":
        return True
    if is_strong_name(name):
        ends_line = match.string[match.end() : match.end() + 1] in ("", "\n", '"', "'", "`")
        return not (is_bare and is_word) or ends_line
    return len(value) >= 8 and value.isalnum() and not value.isalpha()
