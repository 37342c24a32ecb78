"""Python: an import is looked up in the folders that would be on the importer's path."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING

from scopeatlas.code.manifests import closest, folders_with
from scopeatlas.code.outline import (
    Dependency,
    Import,
    Language,
    Outline,
    field_text,
    line_of,
    of_kind,
    parse,
    through_last,
)
from scopeatlas.model import paths
from scopeatlas.model.data import items, strings, table
from scopeatlas.parse.configs import load_toml
from scopeatlas.repo.tree import Tree, folders_of

if TYPE_CHECKING:
    from ast_grep_py import SgNode

# A bracketed list of names runs over several lines.
SIGNS = (re.compile(r"import\b[ \t]*+(?:\((?:[^()#]|#[^\n]*+){0,4000}+\)|(?:[^\n\\]|\\\r?\n)*+)"),)
# Ends a string that the cut left open, and is two comments otherwise.
CLOSER = "\n#\"\"\"\n#'''\n"
MAIN_GUARD = re.compile(r"""__name__ *+== *+['"]__main__""")


def outline(path: str, text: str) -> Outline:
    root = parse(through_last(text, SIGNS) + CLOSER, "python")
    statements = of_kind(root, "import_statement", "import_from_statement")
    imports = tuple(found for statement in statements for found in _imports(statement))
    return Outline(imports, is_program=bool(MAIN_GUARD.search(text)))


def _imports(statement: "SgNode") -> list[Import]:
    names = tuple(field_text(name, "name") or name.text() for name in statement.field_children("name"))
    # Below the top level an import waits for a call, or stands under `if TYPE_CHECKING`.
    line, eager = line_of(statement), statement.range().start.column == 0
    if module := field_text(statement, "module_name"):
        return [Import(module, line, names, eager)]
    return [Import(name, line, (), eager) for name in names]


class Modules:
    def __init__(self, tree: Tree) -> None:
        self._files = frozenset(path for path in tree.files if path.endswith((".py", ".pyi")))
        self._folders = folders_of(list(self._files))
        projects = folders_with(tree, "pyproject.toml", "setup.py", "setup.cfg")
        self._roots = {project: _source_roots(tree, project) for project in (paths.ROOT, *projects)}
        self._installed: dict[str, list[str]] = {}
        for root in sorted({root for project in projects for root in self._roots[project]}):
            for name in tree.entries(root):
                if paths.join(root, name) in self._folders:
                    self._installed.setdefault(name, []).append(root)
        self._search_path = cache(self._search_path_of)

    def _search_path_of(self, folder: str) -> list[str]:
        """Each project above, and each folder above that is not inside a package, nearest first."""
        found: list[str] = []
        in_package = False
        for above in paths.lineage(folder):
            in_package = paths.join(above, "__init__.py") in self._files or (in_package and above not in self._roots)
            found += self._roots.get(above, [] if in_package else [above])[::-1]
        return found[::-1]

    def _module(self, root: str, dotted: str) -> str | None:
        stem = paths.join(root, dotted.replace(".", "/")) if dotted else root
        names = (paths.join(stem, "__init__.py"), f"{stem}.py", f"{stem}.pyi")
        return next((name for name in names[: 3 if dotted else 1] if name in self._files), None)

    def _found(self, root: str, module: str, names: tuple[str, ...]) -> list[str]:
        """`from a import b` is the module `a.b` if there is one, else `a`."""
        submodules = [self._module(root, f"{module}.{name}".lstrip(".")) for name in names] or [None]
        return [found for submodule in submodules if (found := submodule or self._module(root, module))]

    def targets(self, path: str, wanted: Import) -> list[str] | None:
        """None for another project's module, and no targets for a missing one of ours."""
        folder, module = paths.parent(path), wanted.module.lstrip(".")
        if dots := len(wanted.module) - len(module):
            base = paths.normalize(folder, "../" * (dots - 1))
            return self._found(base, module, wanted.names) if base else []
        top = module.partition(".")[0]
        roots = self._search_path(folder)
        for root in roots:
            # `import json` in a `json.py` means the library.
            if (found := self._found(root, module, wanted.names)) and found != [path]:
                return found
        holders = {root: self._found(root, module, wanted.names) for root in self._installed.get(top, ())}
        if holder := closest((root for root, found in holders.items() if found), path):
            return holders[holder]
        return [] if any(paths.join(root, f"{top}/__init__.py") in self._files for root in roots) else None


def _source_roots(tree: Tree, project: str) -> list[str]:
    tools = table(load_toml(tree.read_text(paths.join(project, "pyproject.toml"))), "tool")
    wheel = table(tools, "hatch", "build", "targets", "wheel")
    written = [
        *strings(table(tools, "setuptools", "packages", "find").get("where")),
        *strings(table(tools, "setuptools", "package-dir").get("")),
        *map(paths.parent, strings(list(table(tools, "setuptools", "package-dir").values()))),
        *map(paths.parent, strings(wheel.get("packages"))),
        *strings([table(entry).get("from") for entry in items(table(tools, "poetry").get("packages"))]),
        *strings(table(tools, "maturin").get("python-source")),
        *strings(table(tools, "pytest", "ini_options").get("pythonpath")),
        *([] if tree.is_file(paths.join(project, "src/__init__.py")) else ["src"]),
        paths.ROOT,
    ]
    return [root for name in dict.fromkeys(written) if (root := paths.normalize(project, name))]


def link(tree: Tree, files: Mapping[str, Outline]) -> Iterator[Dependency]:
    modules = Modules(tree)
    for path, file in files.items():
        for wanted in file.imports:
            targets = modules.targets(path, wanted)
            if targets == []:
                yield Dependency(path, None, wanted.line)
            yield from (Dependency(path, target, wanted.line, wanted.eager) for target in targets or ())


LANGUAGE = Language(outline, link)
