"""Names in Python."""

import re
from collections.abc import Iterator

from ast_grep_py import SgNode

from scopeatlas.code.outline import Import, field_text, parse
from scopeatlas.code.python import Modules
from scopeatlas.code.symbols.grammar import (
    WILDCARD,
    Declaration,
    Grammar,
    Locate,
    Names,
    Outlines,
    Reference,
    Step,
    bound_by,
    first_part,
    named,
    parts,
)
from scopeatlas.repo.tree import Tree

WORDS, RECEIVERS = ("identifier", "string_content"), ("self", "cls", "super", "Self")
WRAPPERS = ("Optional", "Annotated")
VALUES = re.compile(r"Literal|Annotated")
CONSTRUCTORS = ("__init__", "__new__", "__post_init__")
PATTERNS = dict.fromkeys(
    """pattern_list tuple_pattern list_pattern list_splat_pattern dictionary_splat_pattern as_pattern_target
    tuple""".split(),
    "",
)
COMPREHENSIONS = ("list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression")


def _step(node: SgNode) -> Step | None:
    kind = node.kind()
    if kind in WORDS:
        return Step(name=node)
    if kind == "attribute":
        return Step(node.field("object"), node.field("attribute"))
    if kind == "call":
        return Step(node.field("function"))
    if kind == "subscript" and field_text(node, "value") in WRAPPERS:
        return Step(node.field("subscript"))
    if kind == "type":
        return _annotation(first_part(node))
    return Step(first_part(node)) if kind in ("await", "parenthesized_expression") else None


def _annotation(node: SgNode | None) -> Step | None:
    """`Cart`, also in `"Cart"`, `Cart | None`, `Optional[Cart]` and `Cart[int]`."""
    given = parts(node)
    if node and node.kind() == "string" and len(given) == 3:
        return Step(name=given[1])
    if node and node.kind() in ("binary_operator", "union_type"):
        return Step(given[0]) if given[-1].text() == "None" else None
    if node and node.kind() == "generic_type":
        return Step(first_part(given[1]) if given[0].text() in WRAPPERS else given[0])
    return Step(node)


def _function(node: SgNode) -> list[Declaration]:
    found = named(node, node.field("name"), node.field("return_type"))
    return [declaration._replace(is_part=declaration.name in CONSTRUCTORS) for declaration in found]


def _class(node: SgNode) -> list[Declaration]:
    bases = [base.field("value") if base.kind() == "subscript" else base for base in parts(node.field("superclasses"))]
    return [found._replace(body=node.field("body")) for found in named(node, node.field("name"), *bases)]


def _parameters(node: SgNode) -> Iterator[Declaration]:
    for parameter in parts(node):
        pattern = parameter.field("name") or (first_part(parameter) if parameter.field("type") else parameter)
        for label in bound_by(pattern, ("identifier",), PATTERNS):
            if label.text() not in RECEIVERS:
                yield from named(parameter, label, parameter.field("type"))


def _assignment(node: SgNode) -> Iterator[Declaration]:
    left, value = node.field("left") or node.field("name"), node.field("right") or node.field("value")
    types = (node.field("type") or value,)
    if left and left.kind() == "identifier":
        yield Declaration(left.text(), node, left, types=types, value=value)
    elif left and left.kind() == "attribute" and field_text(left, "object") == "self":
        yield Declaration(field_text(left, "attribute"), left, types=types, value=value, of_instance=True)
    else:
        yield from _target(node)


def _target(node: SgNode) -> list[Declaration]:
    """Of a loop, an unpacking or `as`."""
    labels = bound_by(node.field("left") or node.field("alias"), ("identifier",), PATTERNS)
    value = first_part(node) if node.kind() == "as_pattern" and len(labels) == 1 else None
    return [Declaration(label.text(), label, label, types=(value,), value=value) for label in labels]


def _imports(node: SgNode) -> Iterator[Declaration]:
    module = field_text(node, "module_name")
    if any(part.kind() == "wildcard_import" for part in parts(node)):
        yield Declaration(WILDCARD, node, alias=Reference((), module))
    for entry in node.field_children("name"):
        taken, name = field_text(entry, "name") or entry.text(), field_text(entry, "alias")
        if module:
            yield Declaration(name or taken, node, alias=Reference((taken,), module))
        else:
            top = taken.partition(".")[0]
            yield Declaration(name or top, node, alias=Reference((), taken if name else top))


def _is_label(word: SgNode, parent: SgNode) -> bool:
    """A string names something only as an annotation, and not as a value of `Literal` or `Annotated`."""
    if parent.kind() != "string":
        return parent.kind() == "keyword_argument" and parent.field("name") == word
    holder, *above = parent.ancestors()[:3]
    return holder.kind() != "type" or (above[0].kind() == "type_parameter" and bool(VALUES.match(above[1].text())))


def _locator(tree: Tree, outlines: Outlines) -> Locate:
    modules = Modules(tree)

    def locate(path: str, reference: Reference) -> Iterator[tuple[str, Names]]:
        """Any number of the names may be submodules."""
        module, names = reference.module, reference.names
        while module:
            yield from ((target, names) for target in modules.targets(path, Import(module, 0)) or ())
            if not names:
                return
            module, names = module + names[0] if module.endswith(".") else f"{module}.{names[0]}", names[1:]

    return locate


GRAMMAR = Grammar(
    parse=lambda path, text: parse(text, "python"),
    locator=_locator,
    declarations={
        "function_definition": _function,
        "class_definition": _class,
        **dict.fromkeys(("parameters", "lambda_parameters"), _parameters),
        **dict.fromkeys(("assignment", "named_expression"), _assignment),
        **dict.fromkeys(("for_statement", "for_in_clause", "as_pattern"), _target),
        **dict.fromkeys(("import_statement", "import_from_statement"), _imports),
    },
    step=_step,
    words=WORDS,
    scopes=("function_definition", "lambda", *COMPREHENSIONS),
    bodies=("block",),
    receivers=RECEIVERS,
    is_label=_is_label,
    hoists=True,
)
