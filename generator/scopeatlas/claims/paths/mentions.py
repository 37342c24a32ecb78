"""Finds what looks like a path in instructions: in code spans, plain text, commands, code blocks and diagrams."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from scopeatlas.agents.globs import expand_braces
from scopeatlas.claims.paths.diagrams import (
    entries_of,
    is_indented_listing,
)
from scopeatlas.claims.shells import SHELLS, Shell
from scopeatlas.claims.sighting import Sighting, code_spans
from scopeatlas.claims.sources import Source
from scopeatlas.claims.stance import prose_of
from scopeatlas.model import paths
from scopeatlas.model.document import Block, Fence
from scopeatlas.model.limits import MAX_PATHS_PER_FILE
from scopeatlas.parse.shell import script_run

# A `loose` path is a guess at what the text means, so only history can show it to be stale. A `module` is a loose one
# that an example imports, and a `glob` is the folder in which a pattern starts.
Form = Literal["span", "loose", "module", "glob", "text", "script", "argument", "diagram"]

# Brackets and parentheses may wrap a whole segment, as in the route `app/(shop)/[id]/page.tsx`.
SEGMENT = r"(?:(?:[\w.+@-]|(?<=/)\$(?=[a-z]))[\w.+@$-]*+|\([\w-]++\)|\[{1,2}[\w.-]++\]{1,2}(?:\.[\w-]++)*+)"
PATH = re.compile(
    rf"(/?{SEGMENT}(?:/{SEGMENT})*+/?)(?:(?::|#L)(?P<line>\d{{1,7}})(?:[:-]L?\d+)?|::?[A-Za-z_][\w.:]*(?:\(\))?|#[\w-]+)?"
)
# `docs/release plan.md`, which cannot be told from a command by its shape.
SPACED_PATH = re.compile(r"(?:[\w.-]++/)++\w[\w-]*+(?: \w[\w-]*+/?)++[\w/-]*+\.\w{1,5}")
# `src/main/java/.../shop/Cart.java`, of which the end says enough.
ELIDED = re.compile(r"(?:[\w.-]+/)*(?:\.\.\.|…)/((?:[\w-]++/)*+[\w-]++\.[\w.:]++)")
FOLDER_OF_GLOB = re.compile(rf"(?:{SEGMENT}/)++(?=\S*?[*{{<]\S*+$)")
# Only Latin letters, since Chinese and Japanese set no blank around a path.
LATIN = r"\w\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f"
IN_TEXT = re.compile(
    rf"(?<![{LATIN}./@:~$<>{{}}*\\\x01-])@?((?:[{LATIN}.-]++|\([\w-]++\)(?=/))"
    rf"(?:/(?:[{LATIN}.-]++|\([\w-]++\)|\[[\w.-]++\]))*+/?)(?![<{{\x01@]|:/)",
    re.A,
)
IN_A_TAG = re.compile(r"<([\w-]++)>([^\s<>]{3,200}+)</\1>")
# A first slash mostly begins a route or a path in a container, unless it stands in a remark's brackets.
IN_CODE = re.compile(
    r"""(?<![^\s"'`(=])((?:[@~]/|(?<=[^]]\()/(?=src/|packages/|crates/))?"""
    r"""[\w.-]++(?:/[\w.()\[\]-]++){1,40}+/?)(?=[\s"'`,;:*]|$)""",
    re.A,
)
AROUND_A_LABEL = re.compile(r"(?<=\w)\[|\](?![/.])|[<>|]")
IMPORTING = re.compile(r"""(?:from |import |import\(|require\(|mock\()['"]$""")
VARIABLE_BASE = re.compile(r"\$?\{?(?:CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT|PROJECT_DIR)|SKILL_DIR|baseDir)\}?/")
ALIASES = ("@/", "~/")
PLACEHOLDER = re.compile(
    r"(?:^|[/_.-])(?:foo|foobar|bar|baz|acme|xxx+|xyz|my(?:app|new|project|module|feature|service|file)?|new(?:feature|module|service|package)|your[a-z]*+|some|yyyy|nnn+|name|path|file|specific|filename|example|sample|feature-name)(?:$|[/_.-])|(?:^|/)(?:(?:My|Your)[A-Z]|(?:Foo|Bar|Baz)\.|[A-Z]{4,}\.(?:rs|py|go|[jt]sx?)$)"
    r"|(?:^|/)(?:an)?other[-_]|path/to|\.\.\.|YYYY|X\.Y|XX|NN|Xyz|NAME|(?:^|/)[XN](?:$|[/.])|ComponentName|FeatureName|\[|/\$|-(?:[12]|v[NVX])\."
    r"|[a-z]X\.\w++$|\bv\d[a-z]*+N\b|\bvN(?![a-zA-Z])|/([a-z]++)\d++-\1\d++(?:/|$)"
    r"|[a-z]/(?:TEMPLATE|THEME|PLUGIN|MODULE|PACKAGE|PROJECT|SERVICE|LANG|VERSION)/|/\d{4}-\d\d-\d\d\.md$"
)
# It starts with a variable's name or holds one, is cut off after a dot, is a version such as `1.1.0.Final`, or a range.
NO_PATH = re.compile(r"^[A-Z_]+_(?:DIR|ROOT|HOME|PATH)/|\$(?:[A-Z]{2}|\d)|\w\.$|^\d++\.\d++\.\d++\.[A-Z]\w*+$|\d\.\.\d")
# `internal/logs.Clean` names a function, and the folder of its package.
GO_MEMBER = re.compile(r"(/[a-z][a-z\d]*+)\.(?!Dockerfile|Rmd|Rproj)[A-Z]\w*[a-z]\w*+(?:\.[A-Z]\w*+)?$")
# So does `shop/cart._add_tax`, with its module.
PYTHON_MEMBER = re.compile(r"(/_?[a-z]\w*+)\.[a-z]*+_\w++$")
# And `lib/cart.addTax` may.
MEMBER = re.compile(r"\.([a-z]++[A-Z]\w*+)$")
BARE_NAME = re.compile(r".+\.[A-Za-z]\w{0,9}|\.[\w.-]+|Makefile|Dockerfile|[Jj]ustfile")
# Their arguments are what they make or unmake, or are not files of this machine.
MAKERS = frozenset("mkdir touch cp mv rm tee echo printf curl wget git gh docker kubectl ln tar".split())


class Mention(NamedTuple):
    """`written` is the whole path, of which a diagram shows only the end. `moves` are the `cd`s before a command.

    `pattern` is the rest of a glob, and `line` the one that `file:line` names.
    """

    seen: Sighting
    written: str
    form: Form
    moves: tuple[str, ...] = ()
    pattern: str = ""
    line: int = 0

    def may_mean(self, path: str) -> bool:
        """Of a path that ends like it. With a closing slash, it is no module without its extension."""
        return path.endswith(self.tail) or not self.written.endswith("/")

    @property
    def tail(self) -> str:
        """The path without what ties it to a folder."""
        return _tail(self.written)


@lru_cache(4096)
def _tail(written: str) -> str:
    return "/".join(step for step in written.split("/") if step not in ("", ".", ".."))


@lru_cache(4096)
def as_path(text: str) -> str | None:
    """The path in a piece of text, without a line or symbol after it; None for anything else."""
    if variable := VARIABLE_BASE.match(text):
        text = f"./{text[variable.end() :]}"
    match = PATH.fullmatch(text) if len(text) < 300 else None
    if not match:
        return None
    path = match[1].removeprefix("@") if paths.suffix(match[1]) in (".md", ".mdc") else match[1]
    path = PYTHON_MEMBER.sub(r"\1", GO_MEMBER.sub(r"\1", path))
    if path.startswith(("@", "-")) or not path.strip("./") or NO_PATH.search(path):
        return None
    return path if "/" in path or BARE_NAME.fullmatch(path) else None


def mentions(source: Source, shells: Sequence[Shell]) -> list[Mention]:
    found = [mention for span in code_spans(source) for mention in _in_span(span)]
    found += islice(_in_plain_text(source), MAX_PATHS_PER_FILE + 1)
    listings = set()
    for fence in source.document.fences:
        code = Sighting(source, fence, 0, fence.text)
        if (entries := list(_in_diagram(code))) or is_indented_listing(fence):
            listings.add(id(fence))
            taken = {one.seen.place.start_line: one.seen.offset for one in entries}
            found += entries
            found += (one for one in _in_code(code) if one.seen.offset > taken.get(one.seen.place.start_line, 0))
        elif fence.language not in SHELLS - {""}:
            found += _in_code(code)
    found[:0] = _in_commands([shell for shell in shells if id(shell.code.part) not in listings])
    distinct: dict[tuple[int, int, str], Mention] = {}
    for one in found:
        distinct.setdefault((id(one.seen.part), one.seen.offset, one.written), one)
    return sorted(distinct.values(), key=lambda one: (one.seen.place, one.written))


def _named(seen: Sighting, path: str) -> Sighting:
    """The part of a word that a repair replaces."""
    return seen.piece(path if path in seen.text else path.removeprefix("./").rstrip("/"))


def _in_span(span: Sighting) -> Iterator[Mention]:
    text = span.text
    if ("/" not in text and "." not in text and not text.endswith("file")) or (span.span and span.span.in_link):
        return
    if text.startswith(ALIASES):
        if "/" in text[2:] and not text.startswith("~/.") and (path := as_path(text[2:])):
            yield Mention(span.piece(path), path, "module")
    elif (elided := ELIDED.fullmatch(text)) and (path := as_path(elided[1])):
        yield Mention(span.piece(path, elided.start(1)), path, "loose")
    elif path := as_path(text):
        match = PATH.fullmatch(text)
        yield Mention(_named(span, path), path, "span", line=int(match["line"] or 0) if match else 0)
    elif SPACED_PATH.fullmatch(text):
        yield Mention(span, text, "loose")
    else:
        yield from _in_glob(span)


def _in_glob(seen: Sighting, moves: tuple[str, ...] = ()) -> Iterator[Mention]:
    folder = FOLDER_OF_GLOB.match(seen.text) if len(seen.text) < 300 else None
    if folder and as_path(folder[0]):
        yield Mention(seen.piece(folder[0]), folder[0], "glob", moves, seen.text[folder.end() :])
    if "," in seen.text and "{" in seen.text and " " not in seen.text:
        for path in filter(None, map(as_path, expand_braces(seen.text)[:20])):
            yield Mention(seen, path, "loose", moves)


def _in_plain_text(source: Source) -> Iterator[Mention]:
    labels = {(link.line, word) for link in source.document.links for word in link.label.split()}
    for block in source.blocks:
        yield from _in_tags(Sighting(source, block, 0, block.text)) if "</" in block.text else ()
        if "/" not in block.text and not re.search(r"\w\.[A-Za-z]", block.text):
            continue
        # Outside code, Markdown takes the underscores of `shop/__init__.py` for bold, and a glob's stars for emphasis.
        raw = "\n".join(source.lines[block.start_line - 1 : block.end_line]).replace("\\", "")
        for match in IN_TEXT.finditer(prose_of(block)):
            written = block.text[match.start(1) : match.end(1)].rstrip(".")
            if ("/" not in written and "." not in written) or not as_path(written):
                continue
            seen = Sighting(source, block, match.start(1), written)
            is_a_label = labels and (seen.place.start_line, written) in labels
            if not is_a_label and written in raw:
                yield Mention(seen, written, _form_in_text(block, written, block.text[match.end() : match.end() + 1]))


def _form_in_text(block: Block, written: str, following: str) -> Form:
    if following == "*":
        return "glob" if written.endswith("/") else "loose"
    is_path = "/" in written and (paths.suffix(written) or written.endswith("/"))
    is_heading = block.section == (block.text,)
    return "text" if is_path and not is_heading else "loose"


def _in_commands(shells: Sequence[Shell]) -> Iterator[Mention]:
    made: set[str] = set()
    for shell in shells:
        words, moves = shell.command.words, shell.command.moves
        made.update(paths.basename(word.rstrip("/")) for word in shell.command.writes)
        yield from _workflows(shell) if words[0] == "gh" else ()
        if words[0] in MAKERS:
            yield from _copied(shell, made) if words[0] == "cp" else ()
            yield from _tracked(shell) if words[0] == "git" else ()
            made.update(paths.basename(word.rstrip("/")).removesuffix(".git") for word in words[1:])
            continue
        script = script_run(words)
        # A path that stands alone, or starts a line of an unlabelled block, is a list entry more often than a command.
        if script == words[0] and not script.startswith("./"):
            script = None if shell.may_be_prose or (len(words) == 1 and paths.suffix(script) != ".sh") else script
        for index, (before, word) in enumerate(zip(("", *words), words, strict=False)):
            operand = word.partition("::")[0].removesuffix("...")
            operand = operand.partition("=")[2] if operand.startswith("--") else operand
            path = as_path(f"{operand.rstrip('/')}/" if before == "cd" else operand)
            if before.startswith(("-o", "--out")) or word.startswith("--out") or made.intersection(moves):
                continue
            # The command's own claim covers the name of a target or a script.
            is_a_script = index == 2 and " ".join(words[:2]) in ("npm run", "pnpm run") and not paths.suffix(word)
            if (is_a_script or words[0] == before == "make") and not word.startswith("-"):
                continue
            if path is None:
                yield from _in_glob(shell.word(index), moves) if "*" in word or before == "cd" else ()
            elif made.isdisjoint(path.split("/")):
                form: Form = "script" if operand == script else "argument" if "/" in path else "loose"
                yield Mention(_named(shell.word(index), path), path, form, moves)


def _copied(shell: Shell, made: set[str]) -> Iterator[Mention]:
    for index, word in enumerate(shell.command.words[1:-1], 1):
        if (path := as_path(word)) and made.isdisjoint((*path.split("/"), *shell.command.moves)):
            yield Mention(_named(shell.word(index), path), path, "argument", shell.command.moves)


def _tracked(shell: Shell) -> Iterator[Mention]:
    """Only after `--` can a branch such as `docs/intro` be told from a path. A revision before it has its own files."""
    words = shell.command.words
    first = 2 if words[1:2] == ("add",) else words.index("--") + 1 if "--" in words else len(words)
    if not all(word.startswith("-") for word in words[2:first]):
        return
    for index, word in enumerate(words[first:], first):
        if "/" in word and (path := as_path(word)):
            yield Mention(_named(shell.word(index), path), path, "loose", shell.command.moves)


def _workflows(shell: Shell) -> Iterator[Mention]:
    """`gh` knows a workflow by the name of its file."""
    words = shell.command.words
    if any(word.startswith(("-R", "--repo")) for word in words):
        return
    for index, word in enumerate(words):
        name = word.removeprefix("--workflow=")
        is_named = name != word or words[index - 1] in ("--workflow", "-w") or (index == 3 and words[1] == "workflow")
        if is_named and name.endswith((".yml", ".yaml")) and "/" not in name and as_path(name):
            yield Mention(shell.word(index, name), name, "argument", (".github/workflows",))


def _in_tags(whole: Sighting) -> Iterator[Mention]:
    for match in IN_A_TAG.finditer(whole.text):
        if "/" in match[2] and as_path(match[2]) == match[2]:
            yield Mention(whole.piece(match[2], match.start()), match[2], "loose")


def follows_an_import(text: str, offset: int) -> bool:
    return bool(IMPORTING.search(text, max(offset - 10, 0), offset))


def _in_code(code: Sighting) -> Iterator[Mention]:
    yield from _in_tags(code) if "</" in code.text else ()
    is_a_chart = isinstance(code.part, Fence) and code.part.language == "mermaid"
    text = AROUND_A_LABEL.sub(" ", code.text) if is_a_chart else code.text
    if "/" not in text:
        return
    for match in IN_CODE.finditer(text):
        written = match[1][2:] if match[1].startswith(ALIASES) else match[1].rstrip(".")
        # A link in a code block is a sample of Markdown.
        if "(" not in written and not text.endswith("](", 0, match.start()):
            written = written.removesuffix(")")
        is_imported = follows_an_import(code.text, match.start())
        is_at_home = match[1].startswith("~/") and not is_imported
        if is_at_home or (is_imported and not match[1].startswith((".", *ALIASES))):
            continue
        if path := as_path(written):
            yield Mention(code.piece(path, match.start()), path, "module" if is_imported else "loose")


def _in_diagram(code: Sighting) -> Iterator[Mention]:
    for seen, written, is_listed in entries_of(code):
        if path := as_path(written):
            yield Mention(seen, path, "diagram" if is_listed else "loose")
