"""Java: types are found by the package that each file declares, so no build file is needed."""

from collections.abc import Iterator, Mapping
from typing import Any

from scopeatlas.code.manifests import closest
from scopeatlas.code.outline import (
    Dependency,
    Import,
    Language,
    Outline,
    field_text,
    first_lines,
    line_of,
    of_kind,
    parse,
)
from scopeatlas.repo.tree import Tree

TYPES = tuple(f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type"))
# A type is used as such, as an annotation, or before a dot. After a dot it belongs to something else.
USES: Any = {
    "any": [
        {"kind": "type_identifier", "not": {"follows": {"regex": r"^\.$"}}},
        {"kind": "identifier", "regex": "^[A-Z]", "not": {"follows": {"regex": r"^\.$"}}},
        {"kind": "scoped_type_identifier", "regex": "^[a-z]"},
    ]
}


def outline(path: str, text: str) -> Outline:
    root = parse(text, "java")
    package, imports, defines = "", [], []
    for node in root.children():
        if node.kind() in TYPES:
            defines.append(field_text(node, "name"))
        elif node.kind() in ("package_declaration", "import_declaration"):
            parts = {child.kind(): child.text() for child in node.children()}
            name = parts.get("scoped_identifier") or parts.get("identifier", "")
            if "package" in parts:
                package = name
            else:
                imports.append(Import(name, line_of(node), ("*",) * ("asterisk" in parts)))
    declared = {field_text(node, "name") for node in of_kind(root, *TYPES, "enum_constant", "variable_declarator")}
    uses = {name: line for name, line in first_lines(root.find_all(**USES)).items() if name not in declared}
    return Outline(tuple(imports), package, tuple(defines), uses, is_program="void main(" in text)


def link(tree: Tree, files: Mapping[str, Outline]) -> Iterator[Dependency]:
    types: dict[str, list[str]] = {}
    for path, file in files.items():
        for name in file.defines:
            types.setdefault(f"{file.package}.{name}", []).append(path)
    packages = {file.package for file in files.values()}

    def definer(path: str, qualified: str) -> str | None:
        """A nested type or static member is in the file of its outermost type."""
        while qualified and qualified not in types:
            qualified = qualified.rpartition(".")[0]
        return closest(types.get(qualified, ()), path)

    for path, file in files.items():
        for wanted in file.imports:
            target = definer(path, wanted.module)
            if target or (not wanted.names and wanted.module.rpartition(".")[0] in packages):
                yield Dependency(path, target, wanted.line)
        imported = {wanted.module.rpartition(".")[2] for wanted in file.imports if not wanted.names}
        visible = [file.package, *(wanted.module for wanted in file.imports if wanted.names)]
        for name, line in file.uses.items():
            tried = [name] if "." in name else [f"{package}.{name}" for package in visible]
            known = next((qualified for qualified in tried if qualified in types), None)
            if known and name not in imported:
                yield Dependency(path, definer(path, known), line)


LANGUAGE = Language(outline, link)
