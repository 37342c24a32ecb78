"""Which kind of tool could enforce an instruction, judged by its English wording. Nothing checks that one does."""

import re

FORBIDS = r"\b(?:never|not|don['\u2019]t|no|avoid)\b"
TOUCHES = r"(?:edit|modify|hand-edit|touch|run|read|delete|push)"
# The first kind of which a wording fits is the answer.
WORDINGS = {
    "a hook": (
        r"\b(?:run|pass)\w*\b.{0,80}\bbefore (?:\w+ ){0,2}(?:commit|push|finish|submit|open)",
        r"\brun\w*\b.{0,80}\bafter (?:\w+ ){0,2}(?:chang|edit|modif)",
        r"\bbefore (?:commit|push)\w*.{0,40}\brun\b",
    ),
    "a permission rule": (
        rf"{FORBIDS} (?:\w+ ){{0,2}}{TOUCHES} (?:\w+ ){{0,3}}(?:\x01|generated|files?\b|main\b|master\b)",
        rf"{FORBIDS}.{{0,30}}(?:force.push|--no-verify|\bnpm\b|\byarn\b)",
    ),
    "a commit hook": (
        r"conventional commit|signed.off",
        r"commit (?:message|subject|title)s? (?:must|should|follow|use|format)",
    ),
    "a secret scanner": (
        rf"{FORBIDS} (?:\w+ )?(?:commit|hard.?code)\b.{{0,40}}(?:secret|credential|api key|password)",
    ),
    "a formatter setting": (
        r"\b(?:semicolons?|(?:single|double) quotes|trailing (?:commas?|whitespace)|line (?:length|width))\b",
        r"\b(?:(?:\d|two|four).spaces?|tabs (?:for|not|over|instead)|indentation)\b",
        r"\b(?:(?:sort|order|group)\w* imports|import (?:order|sort))",
    ),
    "a type check": (r"\btype (?:hints|annotations)\b|\bstrict (?:mode|typ)|\bexplicit return types?\b",),
    "a lint rule": (
        rf"(?:{FORBIDS} (?:use |using |import |call )|\b(?:never|avoid|instead of) |^no |prefer \x01++ over )\x01",
        rf"{FORBIDS}.{{0,30}}\b(?:default exports?|(?:wildcard|star|relative|circular|unused) (?:import|var))",
        rf"{FORBIDS}.{{0,30}}\b(?:console\.log|non-null|bare except|floating promises?|barrel)",
        r"\b(?:camel|pascal|snake|kebab)[_ -]?case\b|\buse named exports\b",
    ),
}
PATTERNS = {means: re.compile("|".join(wordings)) for means, wordings in WORDINGS.items()}
LONGEST_READ = 600


def means_of_enforcing(prose: str) -> str:
    """`prose` is in lower case with its code masked, as `prose_of` gives it. Empty when nothing fits."""
    return next((means for means, pattern in PATTERNS.items() if pattern.search(prose, 0, LONGEST_READ)), "")
