"""Names in JavaScript and TypeScript. Imports and exports are in `javascript_modules`."""

import re
from collections.abc import Iterator

from ast_grep_py import SgNode

from scopeatlas.code.javascript import dialect, scripts
from scopeatlas.code.outline import field_text, parse
from scopeatlas.code.symbols import javascript_modules as modules
from scopeatlas.code.symbols.grammar import (
    DEFAULT,
    WILDCARD,
    Declaration,
    Grammar,
    Reference,
    Step,
    bound_by,
    first_part,
    named,
    parts,
)

WORDS, RECEIVERS = ("identifier", "type_identifier", "shorthand_property_identifier"), ("this", "super")
MEMBERS = {"member_expression": ("object", "property"), "nested_type_identifier": ("module", "name")}
CALLS = {"call_expression": "function", "new_expression": "constructor"}
BRACKETS = ("await_expression", "parenthesized_expression", "non_null_expression", "satisfies_expression")
BINDINGS = ("identifier", "shorthand_property_identifier_pattern")
PATTERNS = {
    **dict.fromkeys(("object_pattern", "array_pattern", "rest_pattern"), ""),
    **dict.fromkeys(("assignment_pattern", "object_assignment_pattern"), "left"),
    "pair_pattern": "value",
}
FUNCTIONS = ("function_declaration", "generator_function_declaration", "function_signature")
FUNCTION_VALUES = ("arrow_function", "function_expression", "generator_function")
CLASSES = ("class_declaration", "abstract_class_declaration", "interface_declaration", "enum_declaration")
EXPORTS = re.compile(r"(?:module\.)?exports\b")
PARAMETERS = ("required_parameter", "optional_parameter")


def _step(node: SgNode) -> Step | None:
    kind = node.kind()
    if kind in WORDS or kind in RECEIVERS:
        return Step(name=node)
    if kind in MEMBERS:
        inner, name = MEMBERS[kind]
        return Step(node.field(inner), node.field(name))
    if kind in CALLS:
        module = modules.required(node)
        return Step(module=module) if module else Step(node.field(CALLS[kind]))
    if kind == BINDINGS[1]:
        return _destructured(node)
    if kind == "generic_type":
        is_promise = field_text(node, "name") == "Promise"
        return Step(first_part(node.field("type_arguments")) if is_promise else node.field("name"))
    if kind == "union_type":
        given = [part for part in parts(node) if part.text() not in ("null", "undefined")]
        return Step(given[0]) if len(given) == 1 else None
    if kind == "as_expression":
        return Step(parts(node)[-1])
    return Step(first_part(node)) if kind in (*BRACKETS, "type_annotation") else None


def _destructured(label: SgNode) -> Step:
    """The `cart` of `{ cart }: Props`, of `{ cart }: { cart: Cart }` or of `{ cart } = shop`."""
    holder = label.ancestors()[1]
    whole = first_part(holder.field("type")) or holder.field("value") or holder
    if whole.kind() != "object_type":
        return Step(whole, label)
    return Step(next((part.field("type") for part in parts(whole) if field_text(part, "name") == label.text()), None))


def bare(node: SgNode | None) -> SgNode | None:
    """An expression without the brackets and casts around it."""
    while node and node.kind() in (*BRACKETS, "as_expression"):
        node = first_part(node)
    return node


def _valued(name: str, node: SgNode, label: SgNode | None, written: SgNode | None) -> Iterator[Declaration]:
    """A variable or an export, with the members of the object or class that it is given."""
    value = bare(written)
    if value and value.kind() == "class":
        yield from _class(value, name)
        return
    returned = value.field("return_type") if value and value.kind() in FUNCTION_VALUES else None
    yield Declaration(name, node, label, types=(node.field("type"), returned or written), value=value)
    if value and value.kind() == "object":
        for entry in parts(value):
            yield from (found._replace(name=f"{name}.{found.name}", is_part=True) for found in _entry(entry))


def _entry(node: SgNode) -> Iterator[Declaration]:
    """A member of an object or class."""
    if node.kind() == "shorthand_property_identifier":
        yield Declaration(node.text(), node, alias=modules.local(node))
    elif (label := node.field("name") or node.field("key") or node).kind().endswith("property_identifier"):
        value = bare(node.field("value"))
        types = (node.field("type") or node.field("return_type") or value,)
        yield Declaration(label.text(), node, label, types=types, value=value, is_part=label.text() == "constructor")


def _class(node: SgNode, name: str = "") -> Iterator[Declaration]:
    name, body = name or field_text(node, "name"), node.field("body")
    heritage = [part for part in parts(node) if part.kind() in ("class_heritage", "extends_type_clause")]
    bases = [base.field("value") or base for clause in heritage for base in parts(clause)]
    yield Declaration(name, node, node.field("name"), types=tuple(bases), body=body)
    for entry in parts(body):
        yield from (found._replace(name=f"{name}.{found.name}") for found in _entry(entry))


def _variable(node: SgNode) -> Iterator[Declaration]:
    pattern, value = node.field("name"), node.field("value")
    if pattern and (source := modules.required_chain(bare(value))):
        yield from modules.taken_from(source, pattern, node)
    elif pattern and pattern.kind() == "identifier":
        yield from _valued(pattern.text(), node, pattern, value)
    else:
        yield from _bound(node, pattern)


def _bound(node: SgNode, pattern: SgNode | None) -> list[Declaration]:
    labels = bound_by(pattern, BINDINGS, PATTERNS)
    return [Declaration(one.text(), node, one, types=(one,) if one.kind() == BINDINGS[1] else ()) for one in labels]


def _parameter(node: SgNode) -> Iterator[Declaration]:
    pattern = node.field("pattern")
    if not pattern or pattern.kind() != "identifier":
        yield from _bound(node, pattern)
        return
    yield (found := Declaration(pattern.text(), node, pattern, types=(node.field("type"),)))
    if any(child.kind() in ("accessibility_modifier", "readonly") for child in node.children()):
        yield found._replace(of_instance=True)


def _inner(node: SgNode) -> list[Declaration]:
    """The one parameter of an arrow function or `catch`, and the variable of a loop."""
    pattern = node.field("parameter") or node.field("left")
    return [found._replace(is_inner=True) for found in _bound(pattern, pattern)] if pattern else []


def _exported(name: str, node: SgNode, value: SgNode | None) -> Iterator[Declaration]:
    if value and value.kind() == "identifier":
        if value.text() != name:
            yield Declaration(name, node, alias=modules.local(value))
    elif source := modules.required_chain(bare(value)):
        yield Declaration(name, node, alias=source)
    elif (
        value and name == DEFAULT and value.kind() in ("function_expression", "class") and (own := value.field("name"))
    ):
        yield from _valued(own.text(), node, own, value)
        yield Declaration(name, own, alias=modules.local(own))
    else:
        yield from _valued(name, node, None, value)


def _export(node: SgNode) -> Iterator[Declaration]:
    if value := node.field("value"):
        yield from _exported(DEFAULT, node, value)
    yield from modules.exports(node)


def _assignment(node: SgNode) -> Iterator[Declaration]:
    """CommonJS exports, and `this.name = value`."""
    left, value = node.field("left"), node.field("right")
    if not left or left.kind() != "member_expression":
        return
    holder, label = field_text(left, "object"), left.field("property")
    if left.text() == "module.exports" and value and value.kind() == "object":
        for entry in parts(value):
            name = field_text(entry, "key")
            yield from _exported(name, entry, entry.field("value")) if name else _method(entry)
    elif left.text() == "module.exports":
        yield from _exported(DEFAULT, node, value)
        yield Declaration(WILDCARD, left, alias=Reference((DEFAULT,)))
    elif label and holder in ("exports", "module.exports"):
        yield from (found._replace(label=found.label or label) for found in _exported(label.text(), node, value))
    elif label and holder == "this":
        yield Declaration(label.text(), left, types=(value,), value=bare(value), of_instance=True)


def _method(node: SgNode) -> list[Declaration]:
    return named(node, node.field("name"), node.field("return_type"))


def _this(method: SgNode) -> list[Declaration]:
    """In a method of an object, `this` is the variable that holds it."""
    literal = method.parent()
    if literal is None or literal.kind() != "object":
        return []
    holder = next(above for above in literal.ancestors() if above.kind() not in (*BRACKETS, "as_expression"))
    return [Declaration("this", method, types=(holder.field("name"),), is_inner=True)]


def _is_label(word: SgNode, parent: SgNode) -> bool:
    """To export something is not to use it."""
    holder = parent.parent() if parent.kind() == "object" else parent
    is_export = holder is not None and EXPORTS.match(field_text(holder, "left"))
    return bool(is_export) or parent.kind() in ("jsx_closing_element", "export_specifier")


GRAMMAR = Grammar(
    parse=lambda path, text: parse(scripts(path, text), dialect(path)),
    locator=modules.locator,
    declarations={
        **dict.fromkeys(FUNCTIONS, _method),
        **dict.fromkeys(CLASSES, _class),
        **dict.fromkeys(PARAMETERS, _parameter),
        **dict.fromkeys(("arrow_function", "catch_clause", "for_in_statement"), _inner),
        "type_alias_declaration": lambda node: named(node, node.field("name"), node.field("value")),
        "variable_declarator": _variable,
        "method_definition": _this,
        "assignment_expression": _assignment,
        "import_statement": modules.imports,
        "export_statement": _export,
    },
    step=_step,
    words=(*WORDS, "property_identifier", "private_property_identifier"),
    scopes=(
        *FUNCTIONS,
        *FUNCTION_VALUES,
        *"""method_definition method_signature abstract_method_signature function_type constructor_type call_signature
        construct_signature statement_block for_statement for_in_statement catch_clause""".split(),
    ),
    bodies=("class_body",),
    receivers=RECEIVERS,
    is_label=_is_label,
    hoists=True,
)
