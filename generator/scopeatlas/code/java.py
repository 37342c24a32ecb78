"""Java: types are found by the package that each file declares, so no build file is needed."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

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
from scopeatlas.model.grouping import grouped
from scopeatlas.repo.tree import Tree

if TYPE_CHECKING:
    from ast_grep_py import SgNode

TYPES = tuple(f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type"))
MOST_NESTED_TYPES = 6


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
                imports.append(Import(name, line_of(node), ("*",) if "asterisk" in parts else ()))
    return Outline(tuple(imports), package, tuple(defines), _uses(root), is_program="void main(" in text)


def _uses(root: "SgNode") -> dict[str, int]:
    """Capitalised names that follow no dot, and types written with their package."""
    declared = {field_text(node, "name") for node in of_kind(root, *TYPES, "enum_constant", "variable_declarator")}
    scoped = root.find_all(kind="scoped_type_identifier")
    dotted = [*scoped, *of_kind(root, "field_access", "scoped_identifier")]
    members, outer = {node.children()[-1] for node in dotted}, {node.child(0) for node in scoped}
    names = root.find_all(any=[{"kind": "identifier"}, {"kind": "type_identifier"}], regex="^[A-Z]")
    used = [*(node for node in names if node not in members), *(node for node in scoped if node not in outer)]
    return {name: line for name, line in first_lines(used).items() if name not in declared}


class Types:
    """`files` has those of each outermost type, by its qualified name."""

    def __init__(self, files: Mapping[str, Outline]) -> None:
        self.files = grouped((f"{file.package}.{name}", path) for path, file in files.items() for name in file.defines)

    def definer(self, path: str, qualified: str) -> str | None:
        """A nested type or static member is in the file of its outermost type."""
        outer = (qualified.rsplit(".", inner)[0] for inner in range(MOST_NESTED_TYPES))
        return closest(next((self.files[name] for name in outer if name in self.files), ()), path)


def link(tree: Tree, files: Mapping[str, Outline]) -> Iterator[Dependency]:
    types, packages = Types(files), {file.package for file in files.values()}
    for path, file in files.items():
        for wanted in file.imports:
            target = types.definer(path, wanted.module)
            if target or (not wanted.names and wanted.module.rpartition(".")[0] in packages):
                yield Dependency(path, target, wanted.line)
        imported = {wanted.module.rpartition(".")[2] for wanted in file.imports if not wanted.names}
        visible = [file.package, *(wanted.module for wanted in file.imports if wanted.names)]
        for name, line in file.uses.items():
            tried = [name] if "." in name else [f"{package}.{name}" for package in visible]
            known = next((qualified for qualified in tried if qualified in types.files), None)
            if known and name not in imported:
                yield Dependency(path, types.definer(path, known), line)


LANGUAGE = Language(outline, link)
