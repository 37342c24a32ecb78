"""Which texts make claims about this repository."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from itertools import starmap

from msgspec.structs import replace

from scopeatlas.agents.globs import LEADING_FOLDERS, Globs
from scopeatlas.claims.examples import example_lines
from scopeatlas.claims.skill_origins import is_homegrown, is_installed, is_published, names_our_files
from scopeatlas.claims.stance import names_another_repository, sends_away
from scopeatlas.code.roles import role_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.idle_guides import governs_nothing
from scopeatlas.graph.places import leads_to_context
from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile
from scopeatlas.model.document import Block, Document, Fence, Span
from scopeatlas.parse.ranges import Ranges
from scopeatlas.parse.wrapped_text import unwrapped

# Records of the past and text meant for copying elsewhere are not statements about this tree.
NOT_ABOUT_NOW = re.compile(
    r"(?i)changelog|(?<![a-z])changes|(?-i:Changes)|history|backlog\.md|release.?notes|template|(?:^|/)(?:SOURCES|EXAMPLE|LEARNINGS)\.md"
    r"|(?-i:_LOG|JOURNAL)\.md|(?<!\d)20\d\d-[01]\d(?!\d)"
    r"|(?:^|/)(?:assets|(?:\w++-)?examples?|plans|adrs?|decisions|archive|specs/\d{3}-[\w-]++)/"
)
RECORD_OR_SAMPLES = re.compile(r"(?<!\d)20\d\d-?[01]\d-?[0-3]\d(?!\d)|-examples\.")
FOR_COPYING = re.compile(r"(?:^|/)(?:assets|_?templates?|_resources)/")
# Plans, logs and other notes of work lie in agents' folders too.
GUIDE_IN_A_DOT_FOLDER = re.compile(
    r"(?i)(?:^|/)(\.(?!github/|vscode/|config/)[\w-]++)/"
    r"(?!.*\b(?:readme|plans?|specs?|research|reports?|memory|tasks|todo|handoff|scratch\w*"
    r"|(?:work)?log|notes|progress)\b)"
    r"(?:(?:docs?|instructions|guide(?:line)?s|references?|conventions|standards|workflows)/.*|[^/]++)$"
)
INSTRUCTION_KINDS = ("entry", "rule", "command", "subagent")
MOST_SCOPES = 3
CODE_SPAN = re.compile(r"`([^`\s][^`]*+)`")


class Source:
    """A file that makes claims. One that `needs_history` may speak of other projects, so absence proves nothing.

    `scoped_to` are the folders in which a rule's globs start.
    """

    def __init__(
        self, file: ContextFile, document: Document, *, needs_history: bool = False, scoped_to: Sequence[str] = ()
    ) -> None:
        self.file = file
        self._scoped_to = scoped_to
        self.path = file.path
        self.document = unwrapped(document) if document.is_markdown else line_by_line(document)
        self.needs_history = needs_history or not document.is_markdown

    @cached_property
    def ranges(self) -> Ranges:
        return Ranges(self.path, self.document)

    @cached_property
    def lines(self) -> list[str]:
        return self.document.lines

    @cached_property
    def blocks(self) -> Sequence[Block]:
        """With a block for each heading, and for each line of the description."""
        return sorted((*self._description(), *self.document.blocks, *self._headings), key=first_line)

    def _description(self) -> list[Block]:
        """It is in context more often than the text is. One with examples tells of made-up requests."""
        header, text = self.document.frontmatter, self.document.header_text("description")
        if not (header and text) or self.needs_history or "xample" in text:
            return []
        first = self.document.header_line("description")
        end = min((line for line in header.key_lines.values() if line > first), default=header.end_line)
        return [_as_a_block(number, self.lines[number - 1]) for number in range(first, end)]

    @cached_property
    def _headings(self) -> Sequence[Block]:
        headings = self.document.headings
        return [Block("paragraph", one.text, (one.text,), one.line, one.line, one.spans) for one in headings]

    def heading_above(self, part: Block | Fence) -> Block | None:
        passed = bisect_left(self._headings, first_line(part), key=first_line)
        return self._headings[passed - 1] if passed else None

    @cached_property
    def entries(self) -> Collection[tuple[int, str]]:
        """The text of each list item and table row, after the number of its group."""
        return {(block.group, block.text) for block in self.document.blocks if block.group}

    @cached_property
    def heads(self) -> Collection[tuple[int, str]]:
        """Likewise, the code span with which each of them starts."""
        blocks = (block for block in self.document.blocks if block.group and block.spans)
        return {(block.group, block.spans[0].text) for block in blocks if block.spans[0].offset == 0}

    @cached_property
    def example_lines(self) -> Collection[int]:
        return example_lines(self.document)

    def is_away(self, part: Block | Fence) -> bool:
        """Whether its section has sent the reader to another repository."""
        line = first_line(part)
        return self._departures.get(part.section, line) < line or any(map(names_another_repository, part.section[1:]))

    @cached_property
    def _departures(self) -> dict[tuple[str, ...], int]:
        blocks = reversed(self.document.blocks)
        return {one.section: one.start_line for one in blocks if one.section and sends_away(one)}

    def narrowed_to(self, is_wanted: Callable[[str], bool]) -> "Source":
        """Only the blocks and code whose text is wanted. The others still give them their setting."""
        fences = tuple(fence for fence in self.document.fences if is_wanted(fence.text))
        source = Source(
            self.file, replace(self.document, fences=fences, html_lines=()), needs_history=self.needs_history
        )
        source.blocks = [block for block in self.blocks if is_wanted(block.text)]
        return source

    @cached_property
    def home(self) -> list[str]:
        """The folders from which the file's author may have counted, nearest first."""
        own = [self.file.skill] if self.file.skill else []
        above = (folder for name in self.file.names for folder in reversed(paths.lineage(paths.parent(name))))
        scoped = (folder for scope in self._scoped_to for folder in reversed(paths.lineage(scope)))
        return list(dict.fromkeys([paths.parent(self.path), *own, *above, *scoped]))

    @cached_property
    def subjects(self) -> Sequence[str]:
        """The folders that it is written for."""
        return self._scoped_to or [paths.governed(self.path)]

    @cached_property
    def is_instruction(self) -> bool:
        """A document that is merely linked draws no warning, unless its place shows that it is written for agents."""
        return self.file.standing != "linked" or _is_written_for_agents(self.path)


def _is_written_for_agents(path: str) -> bool:
    guide = GUIDE_IN_A_DOT_FOLDER.search(path)
    return guide is not None and leads_to_context(guide[1])


def first_line(part: Block | Fence) -> int:
    return part.line if isinstance(part, Fence) else part.start_line


def line_by_line(document: Document) -> Document:
    """Instructions in XML, TOML or plain text still mark code with backticks."""
    return replace(document, blocks=tuple(starmap(_as_a_block, enumerate(document.lines, 1))))


def _as_a_block(number: int, line: str) -> Block:
    spans = tuple(Span(code[1], number, code.start(1), False, code.start(1) + 1) for code in CODE_SPAN.finditer(line))
    return Block("paragraph", line, (), number, number, spans)


def sources(atlas: Atlas) -> Sequence[Source]:
    """Ask through `atlas.derive`."""
    return list(_sources(atlas))


def _sources(atlas: Atlas) -> Iterator[Source]:
    scopes = {rule.path: rule.globs for rule in atlas.scoping.glob_rules if rule.globs}
    for file, document in atlas.texts():
        if not (document.is_markdown or file.kind in INSTRUCTION_KINDS) or not _is_about_now(file):
            continue
        if is_installed(atlas, file):
            continue
        is_for_others = file.skill and (file.plugin or is_published(atlas, file.skill))
        if file.standing in ("project", "linked") and not is_for_others:
            is_idle = file.kind == "entry" and (is_for_copying(file) or governs_nothing(atlas, file.path))
            is_a_copy = is_idle or role_of(file.path) == "vendored"
            globs = next(filter(None, map(scopes.get, file.names)), None)
            yield Source(file, document, needs_history=is_a_copy, scoped_to=_starts(atlas, globs) if globs else ())
        # A skill from elsewhere may have been given a page on this repository.
        elif file.skill and (
            atlas.derive(is_homegrown, file.skill) or (file.standing == "project" and names_our_files(atlas, file.path))
        ):
            yield Source(file, document, needs_history=True)


def _starts(atlas: Atlas, globs: Globs) -> list[str]:
    """A rule that covers many places counts from none of them, but may count from the folder that holds them all."""
    leading = (LEADING_FOLDERS.match(pattern.removeprefix("**/").removeprefix("./")) for pattern in globs.written)
    folders = dict.fromkeys(paths.join(globs.base, found[0].rstrip("/")) for found in leading if found)
    starts = folders if len(folders) <= MOST_SCOPES else [paths.common_folder(folders)]
    return list(filter(atlas.tree.is_folder, starts))


def _is_about_now(file: ContextFile) -> bool:
    """Documents far down a trail of links are not instructions."""
    if file.standing == "linked":
        return file.hops == 1 and not NOT_ABOUT_NOW.search(file.path)
    if file.skill and file.kind != "skill" and NOT_ABOUT_NOW.search(paths.below(file.path, file.skill)):
        return False
    if file.kind == "subagent" and RECORD_OR_SAMPLES.search(paths.basename(file.path)):
        return False
    if file.skill:
        return file.kind != "entry" or not is_for_copying(file)
    return file.kind == "entry" or not is_for_copying(file)


def is_for_copying(file: ContextFile) -> bool:
    return bool(FOR_COPYING.search(file.path if file.kind == "entry" else f"{paths.governed(file.path)}/"))
