"""Which instructions forbid something, and whether another wording still does."""

import re
from functools import lru_cache

from scopeatlas.model.document import Block, Document
from scopeatlas.model.needles import Needles
from scopeatlas.model.snapshot import Snapshot

# English words that also describe, as in "tests do not need a network", count only where they open an order.
ORDER = (
    r"(?:^|[:;,(|\u2013\u2014]|\s-+|\b(?:and|but|so|then|you|please|agents?)\b)\W{0,6}+"
    r"(?:never(?! \w+[^su]s\b| \w{3,}[^e]ed\b)|do not|don['\u2019]?t|avoid|must not|may not|under no circumstances)\b"
    r"|^(?:use|run|always) [^,]{1,80}+, not\b"
)
ANYWHERE = (
    r"\b(?:(?:must|should|shall)(?: not| never|n['\u2019]t)|forbidden|prohibited|disallowed|banned|off.limits"
    r"|(?:not|never) (?:allowed|permitted)|you (?:can ?not|can['\u2019]t))\b|(?-i:\b(?:NEVER|DO NOT)\b)"
)
OPENING = r"^\W{0,6}+(?:never\b|no (?!need|longer)[@.!#$<=-]{0,2}+\w)|^[❌🚫⛔]"
OTHER_LANGUAGES = (
    r"\b(?:niemals|verboten|jamais|interdit|nunca|prohibido|proibido|vietato|никогда|нельзя|запрещено)\b"
    r"|禁止|严禁|切勿|不要|不得|しないで|てはいけ|금지|하지 마"
)
FORBIDS = re.compile(rf"{ORDER}|{ANYWHERE}|{OTHER_LANGUAGES}|{OPENING}", re.I)
# Whatever `FORBIDS` finds among ASCII and dashes has one of these, and looking for them is many times quicker.
SIGNS = Needles(
    b"no |not|never|n't|dont|avoid|forbidden|prohibi|disallowed|banned|limits"
    b"|niemals|verboten|jamais|interdit|nunca|proibido|vietato".split(b"|")
)
FORBIDDING_TITLE = re.compile(
    r"\b(?:never|don['\u2019]?ts?|do not|must not|not to|avoid|forbidden|prohibit\w++|disallowed|banned|off.limits"
    rf"|not (?:allowed|permitted)|anti-?patterns?)\b|[❌🚫⛔]|{OTHER_LANGUAGES}",
    re.I,
)
BOTH_WAYS = re.compile(r"\b(?:do['\u2019]?s?|always|allowed) ?(?:and|&|/|vs\.?) ", re.I)
PERMITTING_TITLE = re.compile(r"\b(?:allowed|permitted|optional|exceptions?|deprecated|obsolete|legacy)\b", re.I)
SENTENCE_END = re.compile(r"(?<!e\.g\.)(?<!i\.e\.)(?<=[.!?。]) ")
# What follows one of these gives a reason, or says what to do instead.
CLAUSE_END = re.compile(r" [-\u2013\u2014→]++ |\u2014|; |,? because |,? instead\b|, (?=use |prefer |always )| \(|\)")
WORD = re.compile(r"\w++")
FILLERS = frozenset(
    """a an the any all ever to of is are be it you we please and or do does don t not no never must mustn shall
    forbidden prohibited disallowed banned allowed permitted important critical note strictly use""".split()
)
# A filler or a sign that is itself the thing forbidden, as in "Never use `any`" and "Do not use `==`".
OBJECT = (
    r"(?<=\buse )(?:\w++|[^\w\s:]{1,4}?)(?=[.,;]?$|[.,;] )"
    r"|\bany\b(?! (?!(?:and|as|for|in|is|or|unless|when)\b)\w)"
)
TERM = re.compile(rf"({OBJECT})|\w++")
HEDGES = frozenset(
    """unless except until without if when only usually normally generally preferably ideally
    try avoid should shouldn prefer possible in on during outside while""".split()
)
STRUCK_OUT = re.compile(r"~~(?:[^~]|~(?!~))++~~\.? ?")
EXCEPTION = re.compile(
    r"(?i)\b(?:(?:this|that|it)(?: rule)? (?:does not|doesn['\u2019]t|no longer) appl|(?:is|are) exempt"
    r"|exceptions?:|exceptions are (?:allowed|made|permitted)|the (?:only |one )?exceptions? (?:is|are)\b)"
)
NO_ONE = re.compile(r"(?i)\b(?:no(?! longer)|nobody|none|nothing)\b")
LONGEST_TITLE = 60
INSTRUCTING_KINDS = ("entry", "rule", "skill", "command", "subagent")


def instructing_paths(snapshot: Snapshot) -> set[str]:
    """The files of what an agent is told, as against what it may look up."""
    return snapshot.loaded_paths().union(file.path for file in snapshot.files if file.kind in INSTRUCTING_KINDS)


def prohibition_lines(document: Document) -> tuple[int, ...]:
    """An item of a list also forbids when its heading or the line that introduces it does."""
    return tuple(block.start_line for block in document.blocks if _forbids(document, block))


def _forbids(document: Document, block: Block) -> bool:
    if STRUCK_OUT.fullmatch(block.text):
        return False
    if block.kind == "list-item":
        lead = document.block_text(block.lead)
        if any(map(is_forbidding_title, (*block.section[-2:], lead))):
            return True
    # "Never:" leaves the forbidding to the items below it.
    return bool(forbidding_sentences(block.text)) and bool(block.spans or gist(block.text))


# Each item of a list asks about the same titles.
@lru_cache(64)
def is_forbidding_title(text: str) -> bool:
    is_a_title = len(text) <= LONGEST_TITLE and not text.endswith(".")
    return is_a_title and bool(FORBIDDING_TITLE.search(text)) and not BOTH_WAYS.search(text)


def forbidding_sentences(text: str) -> list[str]:
    if text.replace("\u2014", "").isascii() and not SIGNS.matches(text.encode().lower()):
        return []
    return [sentence for sentence in SENTENCE_END.split(STRUCK_OUT.sub("", text)) if FORBIDS.search(sentence)]


def _words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def gist(text: str) -> list[str]:
    """The words that say what is meant, in order, without the endings that a rewording changes."""
    terms = (found[0] for found in TERM.finditer(text.lower()) if found[1] or found[0] not in FILLERS)
    return [re.sub(r"(?<=\w{3})(?:ing|ed|es|s|e)$", "", term) for term in terms]


def forbidden_words(sentence: str) -> list[str]:
    """The gist of what a sentence forbids: in "Use pnpm, never npm", that is `npm`."""
    orders = ((clause, re.search(ORDER, clause, re.I)) for clause in _forbidding_clauses(sentence))
    return [word for clause, order in orders for word in gist(clause[order.end() :] if order else clause)]


def _forbidding_clauses(sentence: str) -> list[str]:
    """Under a forbidding title, the first clause is the one."""
    clauses = CLAUSE_END.split(sentence)
    return [clause for clause in clauses if FORBIDS.search(clause)] or clauses[:1]


def gained_an_exception(old: str, new: str) -> bool:
    """In any sentence of the instruction, as in "This does not apply to hotfixes"."""
    return _exceptions_in(new) > _exceptions_in(old)


def _exceptions_in(text: str) -> int:
    return sum(bool(EXCEPTION.search(one)) and not NO_ONE.search(one) for one in SENTENCE_END.split(text))


def still_says(old: str, new: str) -> bool:
    """Whether `new` forbids all that `old` does, in the same setting and with no new exception."""
    rest = iter(forbidden_words(new))
    return (
        all(word in rest for word in forbidden_words(old))
        and set(gist(" ".join(_forbidding_clauses(old)))) <= set(gist(new))
        and HEDGES.intersection(_words(new)) <= set(_words(old))
    )
