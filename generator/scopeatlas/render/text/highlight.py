"""Syntax colours. A language is taken from a fence's label or a file's extension, and never guessed."""

from collections.abc import Iterator
from functools import cache
from html import escape
from itertools import groupby

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Token, _TokenType

from scopeatlas.render.text.quick_highlight import knows, token_pattern

# Lexers are regular expressions, and some are slow on long input; past these sizes code is shown plain.
MOST_CHARACTERS = 30_000
MOST_LINE_CHARACTERS = 500
LANGUAGES = frozenset(
    "bash c cpp csharp css diff docker elixir go graphql html ini java javascript json jsx kotlin lua make php "
    "powershell python ruby rust scala solidity sql swift terraform toml tsx typescript xml yaml".split()
)
ALIASES = {
    "cjs": "javascript",
    "cs": "csharp",
    "dockerfile": "docker",
    "hcl": "terraform",
    "js": "javascript",
    "jsonc": "json",
    "kt": "kotlin",
    "makefile": "make",
    "mjs": "javascript",
    "ps1": "powershell",
    "py": "python",
    "rb": "ruby",
    "rs": "rust",
    "sh": "bash",
    "shell": "bash",
    "tf": "terraform",
    "ts": "typescript",
    "yml": "yaml",
    "zsh": "bash",
}
# The first that fits a token gives its class.
CLASSES = (
    (Token.Comment, "c"),
    (Token.String, "s"),
    (Token.Generic.Inserted, "s"),
    (Token.Keyword, "k"),
    (Token.Name.Tag, "k"),
    (Token.Number, "n"),
    (Token.Generic.Deleted, "n"),
    (Token.Name.Function, "f"),
    (Token.Name.Class, "f"),
)


def highlighted(code: str, language: str, *, quick: bool = False) -> str:
    """Escaped HTML with the same lines as `code`; no element crosses a line.

    A catalogue ships megabytes of code, on which Pygments would take half of a build; that is coloured `quick`.
    """
    language = ALIASES.get(language, language)
    if language not in LANGUAGES or not _is_small(code):
        return escape(code, quote=False)
    if quick and knows(language):
        return token_pattern(language).sub(lambda token: _marked(token.lastgroup, token[0]), escape(code, quote=False))
    runs = _lexed_runs(f"{code}\n", language)
    return "".join([_marked(name, escape(text, quote=False)) for name, text in runs]).removesuffix("\n")


def _is_small(code: str) -> bool:
    return len(code) <= MOST_CHARACTERS and max(map(len, code.split("\n"))) <= MOST_LINE_CHARACTERS


def _lexed_runs(code: str, language: str) -> Iterator[tuple[str, str]]:
    tokens = [(_class_of(kind), text) for _, kind, text in _lexer(language).get_tokens_unprocessed(code)]
    return ((name, "".join([text for _, text in run])) for name, run in groupby(tokens, lambda token: token[0]))


def _marked(name: str | None, text: str) -> str:
    if not name:
        return text
    if text and "\n" not in text:
        return f"<i class={name}>{text}</i>"
    return "\n".join([line and f"<i class={name}>{line}</i>" for line in text.split("\n")])


@cache
def _lexer(language: str) -> Lexer:
    return get_lexer_by_name(language)


@cache
def _class_of(kind: _TokenType) -> str:
    return next((name for family, name in CLASSES if kind[: len(family)] == family), "")
