"""The shell commands in the instructions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from scopeatlas.claims.sighting import Sighting, code_spans
from scopeatlas.claims.sources import Source, sources
from scopeatlas.claims.stance import prose_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Block, Fence
from scopeatlas.parse.shell import Command, unwrapped_commands
from scopeatlas.repo.tree import Tree

SHELLS = frozenset({"", "sh", "bash", "zsh", "shell", "console", "shell-session", "terminal", "fish", "powershell"})
# Of all commands, only this one can be told from prose without backticks.
UNMARKED_SCRIPT = re.compile(
    r"(?:\brun |\bwith |: |>)((?:p?npm|yarn|bun) run [\w:-]*\w)(?=$|[.,;)<]| (?:before|after|to)\b)"
)
COMMENTED_OUT = re.compile(r"^ *+# ((?:p?npm|yarn|bun) run [\w:-]*\w)(?= {2}|$| #| --)", re.M)
# Commands that call a makefile are often marked as one.
CALL_OF_MAKE = re.compile(r"^(make [^\n:]++)$", re.M)
COMMIT_SUBJECT = re.compile(r"(?:feat|fix|docs|style|refactor|perf|test|build|ci|chore)(?:\([^()]*+\))?!?: ")
NAMES_A_PLACE = re.compile(r"(?:^|\brun\b[^.]* |\()(?:from|in|inside|within) (?:the )?$")
PLACE_IN_A_COMMENT = re.compile(
    r"(?:.{0,80}?(?:\(|\b[Rr]un |\bbe ))?(?i:from|in|inside) (?:the )?"
    r"`?(?=[\w.-]*+(?:/|`? (?:directory|folder)))([\w./-]++)`?(?: directory| folder)?\)?:?"
)
MOST_SPANS = 20
LONGEST_PARAGRAPH = 1_000


class Shell(NamedTuple):
    """A command, and the code span or block that holds it."""

    command: Command
    code: Sighting

    def word(self, index: int, text: str = "") -> Sighting:
        """One of its words, or the `text` in that word."""
        return self.code.piece(text or self.command.words[index], self.command.starts[index])

    @property
    def may_be_prose(self) -> bool:
        return isinstance(self.code.part, Fence) and not self.code.part.language


def shells(atlas: Atlas) -> dict[Source, Sequence[Shell]]:
    """Ask through `atlas.derive`."""
    return {source: [_led(atlas.tree, shell) for shell in shells_in(source)] for source in atlas.derive(sources)}


def _led(tree: Tree, shell: Shell) -> Shell:
    """A comment, the sentence that gives a command or leads up to its block, or the heading may say where to run it."""
    part, source = shell.code.part, shell.code.source
    if folders_reached(tree, source.home, named := _place_in_a_comment(shell)):
        return shell._replace(command=shell.command._replace(moves=named))
    block = part if isinstance(part, Block) else source.document.blocks[part.lead] if part.lead >= 0 else None
    heading = None if block and " root" in block.text else source.heading_above(part)
    blocks = () if shell.command.moves else filter(None, (block, heading))
    place = next((place for one in blocks for place in places_named(tree, source, one)), None)
    return shell._replace(command=shell.command._replace(moves=place[:1])) if place else shell


def _place_in_a_comment(shell: Shell) -> tuple[str, ...]:
    """It holds as far as the next comment or blank line. A bare word, as in "in docker", is no folder."""
    if shell.command.moves:
        return ()
    start = shell.command.starts[0]
    above = shell.code.text[max(start - LONGEST_PARAGRAPH, 0) : start].rpartition("\n\n")[2]
    _, is_commented, rest = f"\n{above}".rpartition("\n# ")
    place = PLACE_IN_A_COMMENT.fullmatch(rest.partition("\n")[0].rstrip()) if is_commented else None
    return (place[1],) if place else ()


def places_named(tree: Tree, source: Source, block: Block) -> Iterator[tuple[str, str]]:
    """Each folder in which a block says to run something: as it is written, and its path."""
    if len(block.spans) > MOST_SPANS:
        return
    for span in block.spans:
        is_its_subject = block.section == (block.text,) and ("/" in span.text or span.text == block.text)
        is_a_place = is_its_subject or NAMES_A_PLACE.search(prose_of(block, span.offset - 60, span.offset))
        if " " not in span.text and is_a_place:
            yield from ((span.text, folder) for folder in folders_reached(tree, source.home, [span.text]))


def every_shell(atlas: Atlas) -> Iterator[Shell]:
    return (shell for found in atlas.derive(shells).values() for shell in found)


def files_written(atlas: Atlas, source: Source) -> set[str]:
    """What the commands of a file write or copy into the repository. Ask through `atlas.derive`."""
    commands = [shell.command for shell in atlas.derive(shells).get(source, ())]
    copies = (command.words[-1] for command in commands if command.words[0] == "cp")
    return {path.removeprefix("./") for path in chain(copies, *(command.writes for command in commands))}


def is_installed_by(atlas: Atlas, source: Source, path: str) -> bool:
    """Whether a skill or a slash command writes that file."""
    return source.file.kind not in ("entry", "rule") and path in atlas.derive(files_written, source)


def shells_in(source: Source) -> list[Shell]:
    found = (Shell(command, code) for code in _code(source) for command in unwrapped_commands(code.text))
    return [_without_its_description(shell) for shell in found]


def _without_its_description(shell: Shell) -> Shell:
    """A list of commands often explains each in a second column, with no `#`."""
    command, text = shell.command, shell.code.text
    if not shell.may_be_prose or command.words[0] not in ("make", "just"):
        return shell
    gaps = (index for index, start in enumerate(command.starts) if index > 1 and _opens_a_column(text, start))
    end = next(gaps, None)
    return shell._replace(command=command._replace(words=command.words[:end], starts=command.starts[:end]))


def _opens_a_column(text: str, start: int) -> bool:
    return text.endswith("   ", 0, start) and bool(text[text.rfind("\n", 0, start) + 1 : start].strip())


def _code(source: Source) -> Iterator[Sighting]:
    spans = (span for span in code_spans(source) if " " in span.text and not COMMIT_SUBJECT.match(span.text))
    yield from (span for span in spans if not (span.span and span.span.in_link))
    for block in source.blocks:
        if " run " in block.text:
            for match in UNMARKED_SCRIPT.finditer(prose_of(block)):
                yield Sighting(source, block, match.start(1), block.text[match.start(1) : match.end(1)])
    for fence in source.document.fences:
        if fence.language in SHELLS:
            yield Sighting(source, fence, 0, fence.text)
            yield from (Sighting(source, fence, one.start(1), one[1]) for one in COMMENTED_OUT.finditer(fence.text))
        elif fence.language in ("make", "makefile"):
            yield from (Sighting(source, fence, one.start(1), one[1]) for one in CALL_OF_MAKE.finditer(fence.text))


def routes_of(moves: Sequence[str]) -> tuple[str, ...]:
    """Authors write each `cd` from the start as often as from the last one."""
    return ("/".join(moves), moves[-1]) if moves else ()


def folders_reached(tree: Tree, home: Sequence[str], routes: Iterable[str]) -> list[str]:
    reached = (paths.normalize(base, route) for route in routes for base in home)
    return [folder for folder in reached if folder and tree.is_folder(folder)]
