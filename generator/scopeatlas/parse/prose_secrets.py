"""Finds the secrets that a sentence, a label or a heading ties to their name, in English or another language."""

import re
from collections.abc import Iterator

from scopeatlas.model.needles import Needles
from scopeatlas.parse.credentials import Hit
from scopeatlas.parse.password_shapes import could_be_chosen, is_chosen
from scopeatlas.parse.secret_names import (
    FOREIGN_KEYS,
    FOREIGN_PASSWORDS,
    FOREIGN_STEMS,
    PASSWORD_WORD,
    is_secret_name,
    is_stand_in,
)

ENGLISH_STEMS = b"pass,pw,token,key,secret,cred,auth,admin,log,sign in,pin,recovery c,backup c".split(b",")
STEMS = Needles([*ENGLISH_STEMS, *FOREIGN_STEMS])
FOREIGN_WORDS = Needles(
    form.encode() for word in (*FOREIGN_PASSWORDS, *FOREIGN_KEYS) for form in (word, word.capitalize())
)
NAME = re.compile(
    rf"(?:(?<![a-z])|(?<=ht))(?:(?P<password>{PASSWORD_WORD.pattern}|pwd?|(?-i:PIN))"
    r"|(?P<login>credentials?|creds|auth|log ?in|sign in|admin(?=`? ?/))"
    r"|token|secret|pass|(?:recovery|backup) code)(?![a-z])"
    rf"|(?P<key>key)(?![a-z])|{'|'.join(FOREIGN_KEYS)}",
    re.I,
)
KIND_OF_KEY = re.compile(r"(?:api|access|secret|license|signing|encryption|master)[ _-]?$", re.I)
LONGEST_NAME, REACH = 20, 160
# Scripts without spaces end a word where the Latin, Greek or Cyrillic letters end.
WORD = re.compile(r"[A-Za-z0-9\u00c0-\u052f!#$%&*+.?@^~{}\\/_-]++")
SENTENCE_END = re.compile(r"[.?](?:\s|$)|。|\n[ \t]*+(?:[-*+#>\n]|\d+\.|```|~~~|[\w-]++ ?[:=])")
SENTENCE_OR_CELL_END = re.compile(rf"\||{SENTENCE_END.pattern}")
# A label or a heading, whose value may stand on a later line.
OPEN_LABEL = re.compile(r"(?:[^\n.]{0,40}:)?[* \t]*+\n(?:\s*+(?:```|~~~)\w*+\n)?\s*+[^\n]*+")
# Which one is meant: "(staging)", "for the staging database". The escapes are full-width brackets.
WHICH = (
    r" ?[(\[\uff08][^)\]\uff09\n]{1,40}+[)\]\uff09]"
    r"| (?:for|of|on|to|in|between|für|de|du|от|для)(?: [\w.@'`-]++){1,5}?"
)
COLON = r"(?P<colon> ?[:\uff1a\uff1d])\**+[ \t]*+"
IS = r" (?:is|was|(?P<to>to)|ist|lautet|es|est|é|[-\u2013—→=]):?\s++|[は是为為는은][:\uff1a]? ?"
QUOTED = r"""\**+`(?P<code>[^`\s]++)`|["“「](?P<double>[^"”」\n]++)["”」]|'(?P<single>[^'\n]++)'"""
BARE = r"""(?P<bare>[^\s`"'<|]++)"""
GIVES = re.compile(rf"""(?:[*`"]*+(?:{WHICH})?\**+(?:{COLON}|{IS})|(?P<beside> |(?=「)))(?:{QUOTED}|{BARE})""")
SETS = re.compile(r"\b(?:(?:re)?set|changed?)\b", re.I)
IDENTIFIER = re.compile(r"[a-z]++(?:[A-Z_][a-z]*+)++")
USER_AND_PASSWORD = re.compile(r"\**+:\**+ `?[\w.@-]++`? / `?([^\s`]++)`?[ \t]*+$", re.M)
IN_LATIN = re.compile(r"[!-~\u00c0-\u024f]++")
SHORT_HASH = re.compile(r"[0-9a-f]{7,12}")
IN_LINK_TARGET = re.compile(r"(?:\[\[[^\]|\n]*+|\]\([^)\s]*+)\Z")
COMMIT = re.compile(r"(?:commit|sha|hash|revision)\W{1,3}$", re.I)


def prose_hits(text: str, folded: bytes) -> Iterator[Hit]:
    searched = 0
    for name in _names(text, folded):
        yield from _given_value(text, name)
        start, end = _sentence(text, name)
        words = _chosen_words(text, max(start, searched), end)
        yield from (word for word in words if name["password"] or not SHORT_HASH.fullmatch(text, *word[:2]))
        searched = max(searched, end)


def _names(text: str, folded: bytes) -> Iterator[re.Match[str]]:
    foreign = () if text.isascii() else FOREIGN_WORDS.among(text.encode(errors="replace"))
    starts = (found.start() for word in foreign for found in re.finditer(word.decode(), text))
    for stem in sorted([*STEMS.starts(folded), *starts]):
        name = NAME.match(text, stem)
        if name and (not name["key"] or KIND_OF_KEY.search(text, max(stem - LONGEST_NAME, 0), stem)):
            yield name


def _given_value(text: str, name: re.Match[str]) -> Iterator[Hit]:
    """The word that the text gives as the secret. A password may be any word."""
    pair = USER_AND_PASSWORD.match(text, name.end(), name.end() + REACH) if name["login"] else None
    if pair and not is_stand_in(pair[1]):
        yield Hit(*pair.span(1))
    given = None if name["login"] else GIVES.match(text, name.end(), name.end() + REACH)
    if given is None:
        return
    group = given.lastgroup or "bare"
    start, value = given.start(group), given[group]
    if group == "bare":
        latin = IN_LATIN.match(value)
        value = latin[0].rstrip(".,;:)*") if latin else ""
    if not value or is_stand_in(value):
        return
    if _is_password(text, name, given, value) if name["password"] else _is_key(given, value):
        yield Hit(start, start + len(value))


def _is_key(given: re.Match[str], value: str) -> bool:
    """A token or a secret is as often a thing in the code, so a name in a code span is not taken for its value."""
    if given["beside"] is not None or given.string.startswith('"', given.start()):
        return False
    return bool(given["double"] and " " not in value) or (value.isalnum() and len(value) > 7 and could_be_chosen(value))


def _is_password(text: str, name: re.Match[str], given: re.Match[str], value: str) -> bool:
    if name[0] == "PIN":
        return value.isdigit() and len(value) >= 4
    if could_be_chosen(value):
        return True
    if given["bare"]:
        end = given.start("bare") + len(value)
        return bool(given["colon"]) and value.isalnum() and text[end : end + 1] in ("", "\n")
    if given["to"] and not SETS.search(text, max(name.start() - REACH // 4, 0), given.start("to")):
        return False
    is_in_code = given["beside"] and not text[max(name.start() - 1, 0)].isspace()
    return not (is_in_code or value.startswith("-") or (IDENTIFIER.fullmatch(value) and is_secret_name(value)))


def _sentence(text: str, name: re.Match[str]) -> tuple[int, int]:
    start, reach = max(name.start() - REACH // 2, 0), min(name.end() + REACH, len(text))
    start = max(start, text.rfind("\n", start, name.start()) + 1)
    start = max((stop.end() for stop in SENTENCE_END.finditer(text, start, name.start())), default=start)
    stop = OPEN_LABEL.match(text, name.end(), reach) or SENTENCE_OR_CELL_END.search(text, name.end(), reach)
    return start, (stop.end() if stop.re is OPEN_LABEL else stop.start() + 1) if stop else reach


def _chosen_words(text: str, start: int, end: int) -> Iterator[Hit]:
    for word in WORD.finditer(text, start, end + LONGEST_NAME):
        if word.start() >= end:
            return
        # What follows the last slash, so that `admin/secret` counts and a path of several folders does not.
        user, _, value = word[0].rstrip(".?*").rpartition("/")
        at = word.start() + len(user) + bool(user) + len(value) - len(value.lstrip("*"))
        value = value.lstrip("*")
        if "/" in user or "." in user or not is_chosen(value) or COMMIT.search(text[max(at - 12, 0) : at]):
            continue
        if not ("#" in value and IN_LINK_TARGET.search(text, max(at - REACH, 0), at)):
            yield Hit(at, at + len(value))
