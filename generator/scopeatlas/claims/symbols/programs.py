"""The subcommands and flags that instructions give to the repository's own programs and scripts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopeatlas.claims.commands.calls import answer_to, calls_in
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.shells import Shell, every_shell, folders_reached, routes_of
from scopeatlas.claims.symbols.mentions import Name
from scopeatlas.ecosystems import node
from scopeatlas.ecosystems.ecosystem import Arguments
from scopeatlas.ecosystems.registry import BY_TOOL, programs_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.data import mapping
from scopeatlas.parse.shell import LAUNCHERS, script_run, split_commands

SUBCOMMAND = re.compile(r"[a-z]{2,}+(?:[-:][a-z0-9]++)*+")
LONG_FLAG = re.compile(r"--(?!help|version)[a-z]{2,}+(?:-[a-z0-9]++)*+")
MOST_SUBCOMMANDS = 2
BUILT_PROGRAM = re.compile(r"\./|(?:bin|build|dist|target)/")


class Program(NamedTuple):
    """The words after `position` are its arguments. Its code is in `home`, and starts in `script` if that is known."""

    position: int
    name: str
    home: str
    script: str = ""


def arguments_of_own_programs(atlas: Atlas) -> Iterator[Name]:
    """Each has the program as its `owner`."""
    for shell in every_shell(atlas):
        words = shell.command.words
        first = next((index for index, word in enumerate(words) if word not in LAUNCHERS), None)
        if first is not None and first < len(words) - 1:
            found = (find(atlas, shell, first) for find in (_installed, _script, _from_source, _module, _in_a_task))
            if program := next(filter(None, found), None):
                yield from _arguments(shell, program)


def _installed(atlas: Atlas, shell: Shell, first: int) -> Program | None:
    """`cargo xtask` is by custom an alias for the program of that name."""
    words, programs = shell.command.words, atlas.derive(Projects).today.derive(programs_of)
    position = first + (words[first : first + 2] == ("cargo", "xtask"))
    # A program that was just built is run by a path that no checkout has.
    is_built = BUILT_PROGRAM.match(words[position]) and not _file(atlas, _bases(atlas, shell), words[position])
    name = paths.basename(words[position]) if is_built else words[position]
    return Program(position, name, programs[name]) if name in programs else None


def _script(atlas: Atlas, shell: Shell, _: int) -> Program | None:
    words = shell.command.words
    script = script_run(words)
    # A wrapper such as `gradlew` hands its arguments to that tool.
    is_own = script and script in words and paths.basename(script) not in BY_TOOL
    path = _file(atlas, _bases(atlas, shell), script) if script and is_own else None
    return Program(words.index(script), script, paths.parent(path), path) if script and path else None


def _from_source(atlas: Atlas, shell: Shell, first: int) -> Program | None:
    words = shell.command.words
    if words[:2] == ("cargo", "run") and "--" in words:
        arguments = Arguments(words, ("-p", "--package", "--bin"))
        name = arguments.value("--bin") or arguments.value("-p", "--package") or "cargo run --"
        return None if arguments.has("--example") else Program(words.index("--"), name, paths.ROOT)
    is_a_package = words[:2] == ("go", "run") and words[2:] and words[2].startswith(".")
    return Program(2, f"go run {words[2]}", paths.ROOT) if is_a_package else None


def _module(atlas: Atlas, shell: Shell, first: int) -> Program | None:
    words = shell.command.words[first:]
    if not (words[0].startswith("python") and words[1] == "-m" and words[2:]):
        return None
    stem = words[2].replace(".", "/")
    files = (f"{top}{stem}{ending}" for top in ("", "src/") for ending in (".py", "/__main__.py"))
    path = next(filter(None, (_file(atlas, _bases(atlas, shell), file) for file in files)), None)
    return Program(first + 2, words[2], paths.parent(path), path) if path else None


def _in_a_task(atlas: Atlas, shell: Shell, _: int) -> Program | None:
    """A script of `package.json` hands its arguments to its last command. npm needs `--` for that."""
    project, words = atlas.derive(Projects).today, shell.command.words
    call = next((call for call in calls_in(project, shell) if call.need.noun == node.SCRIPT), None)
    answer = call and answer_to(project, call)
    if not (call and answer and answer.defined and call.seen.text in words):
        return None
    manifest, position = answer.defined.path, words.index(call.seen.text)
    is_separated = words[position + 1 : position + 2] == ("--",)
    commands = list(split_commands(str(mapping(project.json(manifest).get("scripts")).get(call.seen.text))))
    script = script_run(commands[-1].words) if commands and (is_separated or call.tool != "npm") else None
    path = script and _file(atlas, [paths.parent(manifest)], script)
    return Program(position + is_separated, call.seen.text, paths.parent(path), path) if path else None


def _bases(atlas: Atlas, shell: Shell) -> list[str]:
    home = shell.code.source.home
    return [*folders_reached(atlas.tree, home, routes_of(shell.command.moves)), *home]


def _file(atlas: Atlas, bases: Sequence[str], script: str) -> str | None:
    tried = (paths.normalize(base, script) for base in bases)
    # The flags after a test are its runner's.
    return next((path for path in tried if path and atlas.tree.is_file(path) and not paths.speaks_of_tests(path)), None)


def _arguments(shell: Shell, program: Program) -> Iterator[Name]:
    words, start, is_leading = shell.command.words, program.position, True
    for index in range(start + 1, len(words)):
        word = words[index].partition("=")[0]
        is_leading = is_leading and index <= start + MOST_SUBCOMMANDS and bool(SUBCOMMAND.fullmatch(words[index]))
        if word == "--":
            return
        if is_leading or LONG_FLAG.fullmatch(word):
            # A single word is in any code, and a second operand is as often a value as a subcommand.
            is_distinct = "-" in word.lstrip("-") and (not is_leading or index == start + 1)
            name = Name(shell.word(index, word), "command", "argument", is_distinct, program.name, program.home)
            yield name._replace(spellings=_spellings(word), script=program.script)


def _spellings(word: str) -> tuple[str, ...]:
    """As argument parsers declare it: as it is typed, in quotes, or as the name of a parameter, field or function."""
    bare = word.removeprefix("--").removeprefix("no-") if word.startswith("--") else word
    first, *others = re.split("[-:]", bare)
    camel = first + "".join(map(str.title, others))
    return tuple(dict.fromkeys((word, bare, "_".join((first, *others)), camel, camel[0].upper() + camel[1:])))
