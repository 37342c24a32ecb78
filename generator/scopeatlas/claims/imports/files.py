"""The file of the repository that an example imports."""

import re
import sys
from functools import cache, cached_property
from typing import TYPE_CHECKING

from scopeatlas.claims.projects import Projects
from scopeatlas.claims.sources import Source
from scopeatlas.code.manifests import split_specifier
from scopeatlas.code.roles import role_of
from scopeatlas.ecosystems import node
from scopeatlas.ecosystems.registry import dependencies_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths

if TYPE_CHECKING:
    from scopeatlas.code.node_resolver import NodeResolver

DOTTED = re.compile(r"\w++(?:\.\w++)*+")
# A file with interfaces alone only adds to a module that is declared elsewhere.
DECLARES_A_VALUE = re.compile(r"\b(?:export|function|const|class) \w")


def python_roots(source: Source) -> list[str]:
    """The folders from which its examples may import, nearest first."""
    return [root for folder in source.home for root in (folder, paths.join(folder, "src"))]


class Modules:
    """Get it with `atlas.derive(Modules)`."""

    def __init__(self, atlas: Atlas) -> None:
        self._tree = atlas.tree
        self._project = atlas.derive(Projects).today
        self.file_of = cache(self._file_of)
        self.python_root = cache(self._python_root)

    def is_library(self, source: Source, module: str) -> bool:
        """Whether it belongs to a dependency that is not one of this repository's own packages."""
        package = split_specifier(module)[0]
        if package in self._project.derive(node.dependency_names):
            return package not in self._project.derive(node.packages)
        top = module.partition(".")[0]
        return top in self._project.derive(dependencies_of) and not self.python_root(source, top)

    def _file_of(self, source: Source, module: str) -> str | None:
        """A relative path counts from the example's own place, which is not known."""
        if module.startswith("."):
            return None
        if DOTTED.fullmatch(module) and (root := self.python_root(source, module.partition(".")[0])):
            stem = paths.join(root, module.replace(".", "/"))
            return next(filter(self._tree.is_file, (f"{stem}.py", f"{stem}/__init__.py")), None)
        return self._declaring(source, module) or self._resolver.resolve(paths.parent(source.path), module)[1]

    def _python_root(self, source: Source, top: str) -> str | None:
        """The folder that holds a top-level package or module."""
        if top in sys.stdlib_module_names:
            return None
        for root in python_roots(source):
            is_module = self._tree.is_file(paths.join(root, f"{top}.py"))
            if (is_module or self._is_package(paths.join(root, top))) and not self._is_package(root):
                return root
        packages = (path for path in self._tree.by_name.get(top, ()) if self._is_package(path))
        roots = [paths.parent(path) for path in packages if role_of(f"{path}/") == "source"]
        roots = [root for root in roots if not self._is_package(root) and self._is_published(root)]
        return roots[0] if len(roots) == 1 else None

    def _is_package(self, folder: str) -> bool:
        return "__init__.py" in self._tree.entries(folder)

    def _is_published(self, root: str) -> bool:
        return "pyproject.toml" in self._tree.entries(root.removesuffix("/src"))

    def _declaring(self, source: Source, module: str) -> str | None:
        """A module such as `cloudflare:test` has no file but the one that declares its types."""
        folder = paths.parent(source.path)
        near = (path for path in self._declarations if paths.is_within(path, folder)) if ":" in module else ()
        declares = re.compile(rf"""declare module ['"]{re.escape(module)}['"]""")
        texts = ((path, self._tree.read_text(path)) for path in near)
        return next((path for path, text in texts if declares.search(text) and DECLARES_A_VALUE.search(text)), None)

    @cached_property
    def _declarations(self) -> list[str]:
        return sorted((path for path in self._tree.files if path.endswith(".d.ts")), key=lambda path: path.count("/"))

    @cached_property
    def _resolver(self) -> "NodeResolver":
        from scopeatlas.code.node_resolver import NodeResolver

        return NodeResolver(self._tree)
