"""Finds what looks like a name from the code: symbols, members, config keys, CSS properties, variables and ports."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from scopeatlas.claims.claim import Kind
from scopeatlas.claims.shells import SHELLS
from scopeatlas.claims.sighting import Sighting, code_spans
from scopeatlas.claims.sources import Source
from scopeatlas.claims.stance import column_title, prose_of
from scopeatlas.code.definitions import defines
from scopeatlas.code.roles import language_of
from scopeatlas.model.document import Block, Fence

# A `span` is all of a code span. What stands in `text` or in `code` may be anything, so it is a guess.
# A `string` is one that code would have in quotes, such as a permission, an event or a tool.
Form = Literal["span", "text", "code", "import", "argument", "string"]

NAME = r"[A-Za-z_][A-Za-z0-9_]*+"
# `name`, `Owner.name(arguments)`, `@name`, `<Name />`, `Name<T>`, or one of these after `file.py::`.
SYMBOL = re.compile(
    rf"(?:(?P<file>[\w/-]*+\.[\w./-]++)(?:::?|#))?[@<]?(?P<dotted>{NAME}(?:(?:\.|::|#|->){NAME})*+)"
    r"(?:<[^<>]*+>)?(?P<call>\(.*\))?(?: ?/?>)?"
)
# Several words run together are a name from code; a single word may be anything.
COMPOUND = re.compile(r"[a-z0-9][A-Z]|[A-Z][A-Z][a-z]{2}|[A-Za-z0-9]_[A-Za-z0-9]")
COMPOUND_NAME = re.compile(
    r"(?<![\w/\\@-])(?:[A-Za-z][a-z0-9]*+(?:[A-Z][a-z0-9]*+)++|_?[A-Za-z][A-Za-z0-9]*+(?:_[A-Za-z0-9]++)++)(?![\w/-])",
    re.A,
)
VARIABLE = re.compile(r"[A-Z][A-Z0-9]*+(?:_[A-Z0-9]++)++")
VARIABLE_SPAN = re.compile(
    rf"(?:export |\$env:|\$\{{?|(?:process|import\.meta)\.env\.)?({VARIABLE.pattern})(?:\}}|=.*)?"
)
DASHED_KEY = re.compile(
    r"(?:var\()?(?P<property>--[a-z][a-z0-9]*+(?:(?:--?|__)[a-z0-9]++)++)(?:\)|: .*)?"
    r"|(?:(?:[a-z]\w*+\.)++|\.)?(?P<key>[a-z][a-z0-9]*+(?:(?:--?|__)[a-z0-9]++)++)"
)
# A short last part ends the name of a file or a host.
DOTTED_KEY = re.compile(r"(?:[a-z][\w-]*+\.)++(?!(?:json\w?|toml|yaml|lock|gradle|props|html|local)$)[a-z][\w-]{3,}+")
MCP_TOOL = re.compile(r"mcp__([\w-]+?)__([a-z]++[_-][\w-]++)")
PORT = re.compile(r"(?i)(?:\blocalhost:|\b127\.0\.0\.1:|\bports?:? \(?|(?<![^\s(]):)([1-9]\d{3,4})\b(?![.-]\d)")
PORT_COLUMN = re.compile(r"(?i)\W*+(?:(?:default|dev|host|local) )?ports?\W*+$")
CELL_OF_A_NUMBER = re.compile(r"(?:^|\| )([1-9]\d{3,4})(?= \||$)")
TEST_SELECTOR = re.compile(r"""(?: [\w./-]+\.py::| -Dtest=| --tests | -run[ =])["']?\^?([\w:.#]++)(?![*<{])""")
PLACEHOLDER = re.compile(
    r"(?i:foo(?![dt])|xxx|xyz|^example|example$|(?:^|_)(?:my|your)_|^some_)|^(?:[Mm]y|[Yy]our|[Ss]ome)[A-Z]|[a-z](?:My|Your)[A-Z]|Here$|_$"
    r"|^(?:L\d++|camelCase|(?:use)?(?:Camel|Pascal)Case|\w*(?i:snake)_(?i:case))$|[a-z]_[XN]$"
)
# The start of a name to fill in, such as `map<Resource>FromRow` or `{entity}_by_id`.
AFTER_A_BLANK = re.compile(r"(?:\w<\w++>|[{\[]\w++[}\]])\Z")
FILE_ENDING = re.compile(r"\.(?:[jt]sx?|py|go|rs|md|json|ya?ml|toml|sh|rb|java|kt|cs|txt|html|css)\b")
JS_IMPORT = re.compile(r"""^import (?:type )?(?:\w++, )?\{(?P<names>[^{}]*+)\} from ['"](?P<module>[^'"\n]++)""", re.M)
PYTHON_IMPORT = re.compile(r"^from (?P<module>[\w.]++) import (?P<names>\([^()]*+\)|[^\n]*+)", re.M)
IMPORTED_NAME = re.compile(rf"(?://|#)[^\n]*+|\bas \w++|\btype\b|({NAME})")
DECLARED_IN_EXAMPLE = re.compile(
    rf"\b(?:const|let|var|val|function|def|class|type|interface|enum|struct|record|trait|func|fn|fun|as) ({NAME})"
)
# A value that is worked out on a line of its own is for the lines below, and not for a program.
CAPTURED_IN_SHELL = re.compile(rf"""^ *+({NAME})=(?:"?\$\(.*\)"?|"\$[^"\n]*+")$""", re.M)
PROSE_FENCES = frozenset({"md", "markdown", "diff", "txt", "text"})


class Name(NamedTuple):
    """`home` is a file or module that is written as part of it, and `owner` the first name of `Owner.name`.

    It `is_distinct` when nothing but a name from code looks like it. The code may write it in other `spellings`.
    An argument's `home` is the folder of its program, and `script` the file that is run.
    The `owner` of a tool is its server.
    """

    seen: Sighting
    kind: Kind
    form: Form
    is_distinct: bool
    owner: str = ""
    home: str = ""
    is_call: bool = False
    spellings: tuple[str, ...] = ()
    script: str = ""

    @property
    def text(self) -> str:
        return self.seen.text

    @property
    def sought(self) -> tuple[str, ...]:
        return self.spellings or (self.text,)

    @property
    def is_guess(self) -> bool:
        return not self.is_distinct or self.form in ("text", "code")


def names_in(source: Source) -> Iterator[Name]:
    found = [name for span in code_spans(source) if len(span.text) < 200 for name in _in_span(span)]
    found += _in_text(source)
    fences = [fence for fence in source.document.fences if fence.language not in PROSE_FENCES]
    own = {name for fence in fences for name in DECLARED_IN_EXAMPLE.findall(fence.text)}
    own.update(name for fence in fences if "$" in fence.text for name in CAPTURED_IN_SHELL.findall(fence.text))
    if source.file.kind == "bundled":
        found = [name for name in found if name.text not in own]
    for fence in fences:
        found += _in_fence(Sighting(source, fence, 0, fence.text), own)
    found += _ports(source)
    found += _selected_tests(source)
    return (name for name in map(_unless_made_up, found) if name and len(name.text) > 2)


def _unless_made_up(name: Name) -> Name | None:
    """A long one, such as `StreamMyEvents`, is left for history to tell."""
    if not PLACEHOLDER.search(name.text):
        return name
    is_long = name.form == "span" and name.kind == "symbol" and len(COMPOUND.findall(name.text)) > 1
    return name._replace(is_distinct=False) if is_long else None


def declares(example: str, name: Name) -> bool:
    return name.text in example and name.text in DECLARED_IN_EXAMPLE.findall(example)


def _kind(name: str) -> Kind:
    return "variable" if VARIABLE.fullmatch(name) else "symbol"


def _in_span(span: Sighting) -> Iterator[Name]:
    if DOTTED_KEY.fullmatch(span.text) and not language_of(span.text):
        yield Name(span, "symbol", "string", False)
    if tool := MCP_TOOL.fullmatch(span.text):
        yield Name(span.piece(tool[2], tool.start(2)), "symbol", "string", False, owner=tool[1])
    elif variable := VARIABLE_SPAN.fullmatch(span.text):
        yield Name(span.piece(variable[1]), "variable", "span", True)
    elif "-" in span.text and (key := DASHED_KEY.fullmatch(span.text)):
        yield Name(span.piece(key["property"] or key["key"], key.start(key.lastindex or 0)), "symbol", "span", False)
    elif (match := SYMBOL.fullmatch(span.text)) and (not match["file"] or language_of(match["file"])):
        if not FILE_ENDING.search(match["dotted"]) or match["call"]:
            yield from _in_symbol(span, match)
    elif "/" not in span.text or " " in span.text:
        own = DECLARED_IN_EXAMPLE.findall(span.text)
        yield from (name for name in _guesses(span, span.text, "code") if name.text not in own)


def _in_symbol(span: Sighting, match: re.Match[str]) -> Iterator[Name]:
    *owners, name = re.split(r"\.|::|#|->", match["dotted"])
    is_call, home, end = bool(match["call"]), match["file"] or "", match.end("dotted")
    is_distinct = is_call or bool(home or COMPOUND.search(name))
    if is_distinct or (name[0].isupper() and not name.isupper() and not owners):
        seen = span.piece(name, end - len(name))
        yield Name(seen, _kind(name), "span", is_distinct, "".join(owners[:1]), home, is_call)
    start = match.start("dotted")
    yield from _guesses(
        span, f"{' ' * start}{span.text[start : end - len(name)]}{' ' * len(name)}{span.text[end:]}", "code"
    )


def _guesses(whole: Sighting, text: str, form: Form) -> Iterator[Name]:
    """`text` is that of `whole`, with what is not to be read masked."""
    for match in COMPOUND_NAME.finditer(text):
        is_abbreviation = match[0].isupper() and "_" not in match[0]
        ends_a_template = AFTER_A_BLANK.search(text, max(match.start() - 40, 0), match.start())
        if not (is_abbreviation or ends_a_template or FILE_ENDING.match(text, match.end())):
            seen = Sighting(whole.source, whole.part, whole.offset + match.start(), match[0])
            yield Name(seen, _kind(match[0]), form, True, is_call=text.startswith("(", match.end()))


def _in_text(source: Source) -> Iterator[Name]:
    for block in source.blocks:
        if COMPOUND.search(block.text):
            prose = prose_of(block)
            found = _guesses(Sighting(source, block, 0, block.text), block.text, "text")
            yield from (name for name in found if prose[name.seen.offset : name.seen.offset + 1] != "\x01")


def _in_fence(code: Sighting, own: set[str]) -> Iterator[Name]:
    assert isinstance(code.part, Fence)
    imported = list(_imported(code)) if "import " in code.text else []
    yield from imported
    taken = {name.seen.offset for name in imported}
    is_shell = code.part.language in (SHELLS - {""}) | {"env", "dotenv"}
    for name in _guesses(code, code.text, "code"):
        offset = name.seen.offset
        if name.kind == "variable" and is_shell and name.text not in own:
            is_set = code.text.startswith("=", offset + len(name.text)) or code.text.endswith("$env:", 0, offset)
            yield name._replace(form="span") if is_set else name
        elif offset not in taken and name.text not in own and not is_shell:
            line = code.text[code.text.rfind("\n", 0, offset) + 1 : offset + 200].partition("\n")[0]
            if not defines(line, name.text):
                yield name


def _imported(code: Sighting) -> Iterator[Name]:
    for statement in (*JS_IMPORT.finditer(code.text), *PYTHON_IMPORT.finditer(code.text)):
        for name in IMPORTED_NAME.finditer(code.text, *statement.span("names")):
            if name[1] and code.text[name.start() - 1] not in "[]<>$":
                yield Name(code.piece(name[1], name.start()), "symbol", "import", True, home=statement["module"])


def _selected_tests(source: Source) -> Iterator[Name]:
    """The file is not their home, since examples join a real one to a made-up name."""
    scripts = (Sighting(source, one, 0, one.text) for one in source.document.fences if one.language in SHELLS)
    for code in (*code_spans(source), *scripts):
        if "test" in code.text:
            for selector in TEST_SELECTOR.finditer(code.text):
                names = COMPOUND_NAME.finditer(code.text, *selector.span(1))
                yield from (Name(code.piece(name[0], name.start()), "symbol", "span", True) for name in names)


def _ports(source: Source) -> Iterator[Name]:
    parts: list[Block | Fence] = [*source.document.blocks, *source.document.fences]
    for part in parts:
        found = list(PORT.finditer(part.text)) if ":" in part.text or "ort" in part.text else []
        if isinstance(part, Block) and part.kind == "table-row":
            cells = CELL_OF_A_NUMBER.finditer(part.text)
            found += (cell for cell in cells if PORT_COLUMN.match(column_title(source.document, part, cell.start(1))))
        yield from (Name(Sighting(source, part, one.start(1), one[1]), "port", "span", True) for one in found)
