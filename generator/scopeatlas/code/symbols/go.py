"""Names in Go."""

from collections.abc import Iterator

from ast_grep_py import SgNode

from scopeatlas.code.go import Packages
from scopeatlas.code.outline import field_text, of_kind, parse
from scopeatlas.code.symbols.grammar import (
    Declaration,
    Grammar,
    Locate,
    Names,
    Outlines,
    Reference,
    Step,
    first_part,
    named,
    parts,
)
from scopeatlas.model import paths
from scopeatlas.repo.tree import Tree

PLAIN = ("identifier", "type_identifier", "package_identifier")
MEMBERS = {"selector_expression": ("operand", "field"), "qualified_type": ("package", "name")}
WRAPPERS = {
    "call_expression": "function",
    "unary_expression": "operand",
    **dict.fromkeys(
        ("composite_literal", "generic_type", "type_assertion_expression", "parameter_declaration"), "type"
    ),
}
SPECS = ("var_spec", "const_spec", "parameter_declaration", "variadic_parameter_declaration", "field_declaration")


def _step(node: SgNode) -> Step | None:
    kind = node.kind()
    if kind in PLAIN:
        return Step(name=node)
    if kind in MEMBERS:
        inner, name = MEMBERS[kind]
        return Step(node.field(inner), node.field(name))
    if kind == "call_expression" and field_text(node, "function") == "new":
        return Step(first_part(node.field("arguments")))
    if kind in WRAPPERS:
        return Step(node.field(WRAPPERS[kind]))
    # Of several results, the first is the value and the last an error.
    return Step(first_part(node)) if kind in ("pointer_type", "parenthesized_expression", "parameter_list") else None


def _function(node: SgNode) -> list[Declaration]:
    found = named(node, node.field("name"), node.field("result"))
    receiver = node.field("receiver")
    types = of_kind(receiver, "type_identifier") if receiver else []
    return [method._replace(name=f"{types[0].text()}.{method.name}") for method in found] if types else found


def _type(node: SgNode) -> list[Declaration]:
    """A type has the methods of those that it embeds, and an alias those of its original."""
    shape = node.field("type")
    body = first_part(shape) if shape and shape.kind() == "struct_type" else shape
    embedded = [entry.field("type") or first_part(entry) for entry in parts(body) if not entry.field("name")]
    is_composed = shape and shape.kind() in ("struct_type", "interface_type")
    types = embedded if is_composed else [shape] if node.kind() == "type_alias" else []
    return [found._replace(body=body) for found in named(node, node.field("name"), *types)]


def _variables(node: SgNode) -> Iterator[Declaration]:
    labels = [label for label in node.field_children("name") if label.is_named()] or parts(node.field("left"))
    values = parts(node.field("value") or node.field("right")) if node.kind() != "range_clause" else []
    is_assignment = node.field("left") and not any(child.kind() == ":=" for child in node.children())
    for index, label in enumerate([] if is_assignment else labels):
        if label.text() != "_":
            yield from named(node, label, node.field("type") or (values[index] if index < len(values) else None))


def _switched(node: SgNode) -> list[Declaration]:
    label, value = first_part(node.field("alias")), node.field("value")
    return [Declaration(label.text(), value, label, is_inner=True)] if label and value else []


def _is_label(word: SgNode, parent: SgNode) -> bool:
    """The `Name` of `Name: value` is a field, unless a map is being written."""
    holder = parent.parent() if parent.kind() == "literal_element" else None
    if holder is None or holder.kind() != "keyed_element" or holder.child(0) != parent:
        return False
    return not any(field_text(literal, "type").startswith("map[") for literal in holder.ancestors()[1:2])


def _locator(tree: Tree, outlines: Outlines) -> Locate:
    files = {path: outline for path, outline in outlines().items() if path.endswith(".go")}
    packages = Packages(tree, files)

    def locate(path: str, reference: Reference) -> Iterator[tuple[str, Names]]:
        if (file := files.get(path)) is None:
            return
        names = reference.names
        yield from ((other, names) for other in packages.definers(path, paths.parent(path), file.package, names[0]))
        for wanted in file.imports:
            if (folder := packages.folder(path, wanted.module)) and (first := packages.first_file.get(folder)):
                package = files[first].package
                qualifier = wanted.names[0] or package
                rest = names if qualifier == "." else names[1:] if qualifier == names[0] else ()
                if rest:
                    yield from ((other, rest) for other in packages.definers(path, folder, package, rest[0]))

    return locate


GRAMMAR = Grammar(
    parse=lambda path, text: parse(text, "go"),
    locator=_locator,
    declarations={
        **dict.fromkeys(("function_declaration", "method_declaration", "method_elem"), _function),
        **dict.fromkeys(("type_spec", "type_alias"), _type),
        **dict.fromkeys((*SPECS, "short_var_declaration", "range_clause", "receive_statement"), _variables),
        "type_switch_statement": _switched,
    },
    step=_step,
    words=("identifier", "type_identifier", "field_identifier"),
    scopes="""function_declaration method_declaration method_elem func_literal function_type block if_statement
        for_statement expression_switch_statement type_switch_statement expression_case type_case default_case
        communication_case field_declaration_list interface_type""".split(),
    is_label=_is_label,
)
