"""Which kind of tool could enforce an instruction, judged by its English wording. Nothing checks that one does."""

import re

FORBIDS = r"\b(?:never|not|don['\u2019]t|no|avoid)\b"
# The first that fits is the answer.
MEANS = {
    "a hook": r"\b(?:run|pass)\w*\b.{0,80}\b(?:before (?:\w+ ){0,2}(?:commit|push|finish|submit|open)|after (?:\w+ ){0,2}"
    r"(?:chang|edit|modif))|\bbefore (?:commit|push)\w*.{0,40}\brun\b",
    "a permission rule": rf"{FORBIDS} (?:\w+ ){{0,2}}(?:edit|modify|hand-edit|touch|run|read|delete|push|force.push) "
    rf"(?:\w+ ){{0,3}}(?:\x01|generated|files?\b|main\b|master\b)|{FORBIDS}.{{0,30}}(?:force.push|--no-verify|\bnpm\b|\byarn\b)",
    "a commit hook": r"conventional commit|commit (?:message|subject|title)s? (?:must|should|follow|use|format)|sign.off",
    "a secret scanner": rf"{FORBIDS} (?:\w+ )?(?:commit|hard.?code)\b.{{0,40}}(?:secret|credential|api key|token|password)",
    "a formatter": r"\b(?:semicolons?|(?:single|double) quotes|trailing (?:commas?|whitespace)|line (?:length|width)"
    r"|(?:\d|two|four).spaces?|tabs (?:for|not|over|instead)|indentation|(?:sort|order|group)\w* imports|import (?:order|sort)\w*)\b",
    "a type checker": r"\btype (?:hints|annotations)\b|\bstrict (?:mode|typ)|\breturn types?\b|@ts-ignore|type: ignore",
    "a lint rule": rf"(?:{FORBIDS} (?:use |using |import |call )?|instead of |prefer \x01++ over )\x01"
    rf"|{FORBIDS}.{{0,30}}\b(?:default exports?|(?:wildcard|star|relative|circular|unused) \w+|console\.log|non-null|bare except"
    r"|floating promises?|barrel)|\b(?:camel|pascal|snake|kebab)[_ -]?case\b|\bnamed exports\b",
}
PATTERNS = {means: re.compile(pattern) for means, pattern in MEANS.items()}
LONGEST_READ = 600


def means_of_enforcing(prose: str) -> str:
    """`prose` is in lower case with its code masked, as `prose_of` gives it. Empty when nothing fits."""
    return next((means for means, pattern in PATTERNS.items() if pattern.search(prose, 0, LONGEST_READ)), "")
