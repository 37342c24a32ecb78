"""Comments, strings, numbers and common keywords by one pattern: plainer than a lexer, and many times quicker."""

import re
from functools import cache

HASH = r"#(?<![^\s]#)[^\n]*+"
SLASHES = r"/(?<![:\\]/)(?:/[^\n]*+|\*(?:[^*]|\*(?!/))*+(?:\*/)?)"
DASHES = r"--[^\n]*+"
QUOTED = r""""(?:[^"\\\n]|\\.)*+"|'(?<!\w')(?:[^'\\\n]|\\.)*+'"""
LONG_STRINGS = {
    "python": r'"""(?:[^"]|"(?!""))*+(?:""")?',
    **dict.fromkeys(("javascript", "jsx", "typescript", "tsx", "go"), r"`(?:[^`\\]|\\.)*+`"),
}
COMMENTS = {
    **dict.fromkeys("bash docker elixir graphql ini make powershell python ruby terraform toml yaml".split(), HASH),
    **dict.fromkeys("c cpp csharp css go java javascript json jsx kotlin php".split(), SLASHES),
    **dict.fromkeys("rust scala solidity swift tsx typescript".split(), SLASHES),
    **dict.fromkeys(("sql", "lua"), DASHES),
}
CONSTANTS = "true false null"
KEYWORDS = {
    **dict.fromkeys(("css", "graphql", "ini", "json", "make", "terraform", "toml", "yaml"), CONSTANTS),
    "bash": "case do done elif else esac fi for function if then while",
    "docker": "ARG CMD COPY ENTRYPOINT ENV EXPOSE FROM HEALTHCHECK RUN USER WORKDIR",
    "python": """and as assert async await break class continue def del elif else except False finally for from if
        import in is lambda None not or pass raise return True try while with yield""",
    "sql": """ALTER AND AS BY CREATE DELETE DROP FROM GROUP HAVING INDEX INSERT INTO JOIN LIMIT NOT NULL ON OR ORDER
        SELECT SET TABLE UPDATE VALUES WHERE WITH""",
}
USUAL_KEYWORDS = f"""{CONSTANTS} async await break case catch class const continue def else enum export extends finally
    fn for from fun func function if impl implements import interface let namespace new package private protected pub
    public return static struct switch throw try using var void while"""


def knows(language: str) -> bool:
    return language in COMMENTS


@cache
def token_pattern(language: str) -> re.Pattern[str]:
    """The group that matches is named for the token's class. It serves for HTML-escaped code too."""
    strings = "|".join(filter(None, (LONG_STRINGS.get(language), QUOTED)))
    keywords = KEYWORDS.get(language, USUAL_KEYWORDS).split()
    words = rf"\b(?<![.-])(?:(?P<k>{'|'.join(keywords)})|(?P<n>\d[\d_.]*+))\b(?!-)"
    # One look at the first character spares most places the trial of each branch.
    start = rf"""(?=[{"".join(word[0] for word in keywords)}\d#/"'`-])"""
    return re.compile(rf"{start}(?:(?P<c>{COMMENTS[language]})|(?P<s>{strings})|{words})")
