"""Calls and strings, which JavaScript, Python and Java write much alike."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ast_grep_py import Relation, SgNode

from scopeatlas.code.outline import field_text, line_of
from scopeatlas.code.routes.addresses import HOLE
from scopeatlas.code.symbols.grammar import first_part, parts
from scopeatlas.code.symbols.javascript import bare
from scopeatlas.code.symbols.resolver import Resolver
from scopeatlas.code.symbols.source_file import SourceFile
from scopeatlas.model import paths
from scopeatlas.parse.redact import redacted

CALLS = ("call_expression", "new_expression", "call", "method_invocation")
CALL_OF_SUFFIX = {".py": "call", ".pyi": "call", ".java": "method_invocation"}
MEMBERS = {"member_expression": "property", "attribute": "attribute"}
OPTIONS = ("keyword_argument", "pair", "element_value_pair")
LISTS = ("array", "list", "tuple", "set", "element_value_array_initializer")
STRINGS = ("string", "template_string", "string_literal", "concatenated_string")
NAMES = ("identifier", "shorthand_property_identifier", "field_access", *MEMBERS)
PLAIN_VALUE = re.compile(r"""['"`](?!/|https?:)[^'"`]*+['"`]$""")
SETTING = re.compile(r"(?:\w++\.)?(?:getenv|environ\.get|Field)")
ADDRESS = re.compile(r"""f?['"](?:/|https?:)""")
MOST_NESTED = 12
LONGEST_TEXT = 500


class Call(NamedTuple):
    """`receiver.name(arguments)`. The `options` are keyword arguments, and the entries of any object among them."""

    node: SgNode
    receiver: SgNode | None
    name: str
    arguments: list[SgNode]
    options: dict[str, SgNode]
    line: int

    def argument(self, index: int, *names: str) -> SgNode | None:
        given = next((self.options[name] for name in names if name in self.options), None)
        return given or (self.arguments[index] if index < len(self.arguments) else None)


def as_call(node: SgNode | None) -> Call | None:
    """Also a Java annotation. The line is that of the name, which in a chain of calls is not where it starts."""
    if node is None or node.kind() not in (*CALLS, "annotation", "marker_annotation"):
        return None
    callee = bare(node.field("function") or node.field("constructor") or node.field("name")) or node
    receiver, label = node.field("object"), callee
    if field := MEMBERS.get(callee.kind()):
        receiver, label = callee.field("object"), callee.field(field) or callee
    given = parts(node.field("arguments"))
    arguments = [argument for argument in given if argument.kind() not in OPTIONS]
    entries = [*given, *(entry for argument in arguments if argument.kind() == "object" for entry in parts(argument))]
    return Call(node, receiver, label.text().rpartition(".")[2], arguments, options_in(entries), line_of(label))


def options_in(entries: list[SgNode]) -> dict[str, SgNode]:
    options = {entry.text(): entry for entry in entries if entry.kind() == "shorthand_property_identifier"}
    for entry in entries:
        if entry.kind() in OPTIONS and (value := entry.field("value")):
            options[(field_text(entry, "name") or field_text(entry, "key")).strip("'\"")] = value
    return options


def calls_in(file: SourceFile, *wanted: Relation) -> Iterator[Call]:
    """Those that have a child as one of the rules describes it. Choosing them here spares most of the work."""
    kind = CALL_OF_SUFFIX.get(paths.suffix(file.path), "call_expression")
    nodes = (
        file.root.find_all(kind=kind, any=[{"has": rule} for rule in wanted])
        if wanted
        else file.root.find_all(kind=kind)
    )
    return filter(None, map(as_call, nodes))


def decorators_in(file: SourceFile) -> set[SgNode | None]:
    return {first_part(node) for node in file.root.find_all(kind="decorator")}


def to_method(*names: str) -> Relation:
    return {"field": "function", "regex": rf"\.(?:{'|'.join(names)})$"}


def constant(resolver: Resolver, file: SourceFile, node: SgNode | None) -> tuple[SourceFile, SgNode | None]:
    """What a name was given, through any number of other names. Anything else is its own value."""
    for _ in range(MOST_NESTED):
        node = bare(node)
        found = resolver.declarations(file, node) if node and node.kind() in NAMES else []
        if len(found) != 1 or found[0][1].value is None or _is_withheld(found[0][1].node):
            break
        file, node = found[0][0], found[0][1].value
    return file, node


def _is_withheld(declaration: SgNode) -> bool:
    """A `let` may change. A secret that its name gives away would be past recognition inside a path."""
    holder = declaration.parent()
    if holder is None or field_text(holder, "kind") == "let":
        return True
    line = (holder if holder.field("left") == declaration else declaration).text()[:LONGEST_TEXT].partition("\n")[0]
    return PLAIN_VALUE.search(line) is not None and redacted(line) != line


def texts(resolver: Resolver, file: SourceFile, node: SgNode | None) -> list[str]:
    """Of a list of strings, or of one."""
    file, node = constant(resolver, file, node)
    return [text(resolver, file, item) for item in (parts(node) if node and node.kind() in LISTS else [node])]


def text(resolver: Resolver, file: SourceFile, node: SgNode | None) -> str:
    """The value of a string, with holes. It is empty for no node."""
    pieces: list[str] = []
    pending = [(file, node)] if node else []
    while pending and len(pieces) + len(pending) < LONGEST_TEXT:
        home, written = pending.pop()
        if written.kind() in ("string_fragment", "string_content", "escape_sequence"):
            pieces.append(written.text())
            continue
        home, value = constant(resolver, home, written)
        if value and (inner := _pieces(value)) is not None:
            pieces.append("")
            pending += [(home, piece) for piece in reversed(inner)]
        else:
            pieces.append(hole(written.text()))
    joined = "".join(pieces)
    return hole("") if pending or len(joined) > LONGEST_TEXT else joined


def _pieces(node: SgNode) -> list[SgNode] | None:
    """Of `setting || "/api"` or `getenv("API", "/api")` the default, and of `isReady ? "/api" : null` the string."""
    kind, operator = node.kind(), field_text(node, "operator")
    if kind in STRINGS:
        return [part for part in parts(node) if part.kind() not in ("string_start", "string_end")]
    if kind in ("template_substitution", "interpolation"):
        return [inner] if (inner := first_part(node)) else None
    if operator in ("||", "??", "or") and (default := node.field("right")) and default.kind() in STRINGS:
        return [default] if default.text()[1:-1] else None
    if kind == "ternary_expression":
        branches = [branch for branch in parts(node)[1:] if branch.kind() not in ("null", "undefined")]
        return branches if len(branches) == 1 else None
    if kind == "new_expression" and (call := as_call(node)) and call.name == "URL":
        return call.arguments[::-1]
    if kind == "call" and (call := as_call(node)) and SETTING.fullmatch(field_text(node, "function")):
        default = call.argument(0 if call.name == "Field" else 1, "default")
        return [default] if default and ADDRESS.match(default.text()) else None
    return parts(node) if operator == "+" else None


def hole(expression: str) -> str:
    words = re.findall(r"[A-Za-z_]\w*", expression[-100:]) if not re.search("['\"`]", expression) else []
    return f"{HOLE}{words[-1] if words else 'value'}{HOLE}"
