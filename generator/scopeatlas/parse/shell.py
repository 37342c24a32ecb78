"""Reads shell lines well enough to know what they run and where. Nothing is ever executed or expanded."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopeatlas.model import paths

TOKEN = re.compile(
    r"""(?P<comment>(?<!\S)\#[^\n]*+)
    | (?P<continuation>\\\n)
    | <<-?[ ]?["']?(?P<heredoc>[A-Za-z_]\w*+)["']?
    | (?P<redirect>\d?>>?&?|&>)
    # The patterns of a `case`, a test in double brackets and the items of an array are no commands.
    | (?P<separator>(?:case[ ][^\n;]{1,200}?[ ]in\s|;;)\s*+(?!esac)\(?[^()\n;]{1,200}+\)|&&|\|\||[;|&\n()])
    | (?P<word>\[\[[ ][^\n]{1,200}?[ ]\]\]
        |(?:"(?:[^"\\]|\\[\s\S])*+"|'[^'\n]*+'|\$\([^()\n]*+\)|=\([^()]*+\)|<[\w ./|-]++>|\\.|[^\s;|&()>\\])++)""",
    re.VERBOSE,
)
QUOTES = re.compile(r"""\"([^"]*)"|'([^']*)'""")
ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")
PREFIXES = frozenset({"$", "%", "!", "sudo", "time", "env", "exec", "nohup", "then", "do", "else", "{", "cross-env"})
# `pnpm exec tsx a.ts` runs what `tsx a.ts` runs.
LAUNCHERS = frozenset("npx bunx pnpx uvx pnpm yarn uv poetry pipenv bundle exec run dlx -y --yes".split())
INTERPRETERS = re.compile(r"(?:ba|z)?sh|source|\.|python[\d.]*|node|tsx|ts-node|deno|bun|ruby|perl|php|pwsh|pytest|go")
INLINE_FLAGS = frozenset({"-c", "-e", "-m", "-p", "-lc", "-ec", "--eval", "-Command"})
# The words of a command that runs the rest in the same folder, each with a line feed after it.
WRAPPER = re.compile(
    r"""(?:timeout|nice|xvfb-run|caffeinate|rtk)\n(?:(?:[-\d].*+|[A-Z]++)\n)*+ | env\n(?:\w++=.*+\n)*+
    | corepack\n(?=(?:p?npm|yarn)\n) | direnv\nexec\n.++\n
    | (?:mise\n(?:exec|x)|nix\n(?:develop|shell)|nix-shell|devenv\nshell|flox\nactivate|(?:npx\n|pnpm\n)?dotenvx?
        |(?:doppler|op|infisical)\nrun)\n(?:.*+\n)*?(?:--|-c|--command|--run)\n
    | (?:.*/)?(?:ba|z|da)?sh\n(?:-[abd-z]++\n|pipefail\n)*+-[a-z]*c\n""",
    re.VERBOSE,
)
MOST_WRAPPERS = 3
TAKES_A_SCRIPT = re.compile(r"-[a-z]*c|--run")
SCRIPT_SUFFIXES = frozenset(
    ".sh .bash .zsh .py .js .mjs .cjs .ts .mts .cts .tsx .rb .pl .php .ps1 .go .cmd .bat".split()
)


class Command(NamedTuple):
    """`words` are unquoted, without leading assignments. `line` counts from 0 within the text.

    `moves` are the `cd`s before it; `moved_here` says that the last surely holds for it: it is on the same line, or
    alone above it with no blank line or comment between. `writes` are its redirections.
    `starts` are the offsets of its words in the text.
    """

    words: tuple[str, ...]
    line: int
    moves: tuple[str, ...] = ()
    moved_here: bool = False
    writes: tuple[str, ...] = ()
    starts: tuple[int, ...] = ()


def split_commands(text: str) -> Iterator[Command]:
    moves: tuple[str, ...] = ()
    outer: list[tuple[str, ...]] = []
    moved_on, carries_on = -1, False
    for words, writes, starts, line, separator in _statements(text):
        start = next(
            (i for i, word in enumerate(words) if word not in PREFIXES and not ASSIGNMENT.match(word)), len(words)
        )
        if words := words[start:]:
            if carries_on and line == moved_on + 1:
                moved_on = line
            yield Command(tuple(words), line, moves, moved_on == line, tuple(writes), tuple(starts[start:]))
            if words[0] in ("cd", "pushd"):
                moves, moved_on = (*moves[-8:], words[1] if len(words) > 1 else "~"), line
                carries_on = separator == "\n"
        if separator == "(":
            outer.append(moves)
        elif separator == ")" and outer:
            moves, moved_on = outer.pop(), -1


def unwrapped_commands(text: str, depth: int = MOST_WRAPPERS) -> Iterator[Command]:
    """Like `split_commands`, with what `timeout 60` or `sh -c` runs as commands of their own."""
    return (each for command in split_commands(text) for each in _unwrapped(text, command, depth))


def _unwrapped(text: str, command: Command, depth: int) -> Iterator[Command]:
    words, starts = command.words, command.starts
    wrapper = WRAPPER.match("".join(word.replace("\n", " ") + "\n" for word in words)) if words[1:] and depth else None
    taken = wrapper[0].count("\n") if wrapper else len(words)
    if not words[taken:]:
        yield command
        return
    yield command._replace(words=words[:taken], starts=starts[:taken])
    if text.startswith(("'", '"'), starts[taken]) and TAKES_A_SCRIPT.fullmatch(words[taken - 1]):
        yield from (_within(command, starts[taken] + 1, inner) for inner in unwrapped_commands(words[taken], depth - 1))
    else:
        yield from _unwrapped(text, command._replace(words=words[taken:], starts=starts[taken:]), depth - 1)


def _within(outer: Command, start: int, inner: Command) -> Command:
    return inner._replace(
        line=outer.line + inner.line,
        moves=outer.moves + inner.moves,
        moved_here=outer.moved_here or inner.moved_here,
        starts=tuple(start + offset for offset in inner.starts),
    )


def _statements(text: str) -> Iterator[tuple[list[str], list[str], list[int], int, str]]:
    words: list[str] = []
    writes: list[str] = []
    starts: list[int] = []
    line = first_line = position = 0
    redirected, heredoc = False, None
    while token := TOKEN.search(text, position):
        position = token.end()
        if token.lastgroup == "word":
            first_line = first_line if words else line
            (writes if redirected else words).append(QUOTES.sub(lambda quoted: quoted[1] or quoted[2] or "", token[0]))
            if not redirected:
                starts.append(token.start())
        elif token.lastgroup == "separator":
            yield words, writes, starts, first_line, token[0]
            words, writes, starts = [], [], []
        redirected, heredoc = token.lastgroup == "redirect", token["heredoc"] or heredoc
        if heredoc and token[0] == "\n":
            end = re.compile(rf"^[ \t]*+{heredoc}$", re.M).search(text, position)
            position, heredoc = end.end() if end else len(text), None
        line += text.count("\n", token.start(), position)
    yield words, writes, starts, first_line, ""


def script_run(words: Sequence[str]) -> str | None:
    """The file that a command runs, as written: `./x.sh`, `python tools/x.py`, `pnpm exec tsx src/x.ts`."""
    rest = list(words)
    while rest and rest[0] in LAUNCHERS:
        rest.pop(0)
    if not rest or "://" in rest[0]:
        return None
    if INTERPRETERS.fullmatch(paths.basename(rest[0])):
        for word in rest[1:]:
            if word in INLINE_FLAGS:
                return None
            if not word.startswith("-") and word not in ("run", "watch"):
                script = word.partition("::")[0]
                is_path = paths.suffix(script) in SCRIPT_SUFFIXES or script.startswith(("./", "$"))
                return script if is_path and "://" not in script else None
        return None
    return rest[0] if "/" in rest[0] and not rest[0].startswith(("@", "-")) else None
