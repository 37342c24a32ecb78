"""The crates that `Cargo.toml` files declare, and the file of each of their modules."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from scopeatlas.code.manifests import closest, folders_with
from scopeatlas.code.outline import Dependency, Import, Outline
from scopeatlas.model import paths
from scopeatlas.model.data import items, strings, table
from scopeatlas.model.limits import MAX_NESTING
from scopeatlas.parse.configs import load_toml
from scopeatlas.repo.tree import Tree

FOUND_BY_CARGO = re.compile(r"(?:^|/)(?:src/main|build|(?:src/bin|tests|examples|benches)/[^/]+(?:/main)?)\.rs$")
DEPENDENCY_TABLES = ("dependencies", "dev-dependencies", "build-dependencies")


class Module(NamedTuple):
    """`crate` is the root file, and `package` the folder of its manifest."""

    package: str
    crate: str
    path: tuple[str, ...]


class Crates:
    def __init__(self, tree: Tree, files: Mapping[str, Outline]) -> None:
        self._files = files
        self._manifests = {
            folder: load_toml(tree.read_text(paths.join(folder, "Cargo.toml")))
            for folder in folders_with(tree, "Cargo.toml")
        }
        self._modules: dict[str, Module] = {}
        self._file_of: dict[tuple[str, tuple[str, ...]], str] = {}
        self._libraries: dict[str, list[str]] = {}
        self.declarations: list[Dependency] = []
        for package, root in self._roots():
            self._grow(root, Module(package, root, ()))
        self._visible = {package: self._dependencies(package) for package in self._manifests}

    def _roots(self) -> Iterator[tuple[str, str]]:
        for package, manifest in self._manifests.items():
            library = paths.normalize(package, str(table(manifest, "lib").get("path", "src/lib.rs")))
            if library and library in self._files:
                self._libraries.setdefault(str(table(manifest, "package").get("name")), []).append(library)
                yield package, library
            targets = [entry for kind in ("bin", "test", "example", "bench") for entry in items(manifest.get(kind))]
            written = (paths.normalize(package, path) for path in strings([table(t).get("path") for t in targets]))
            yield from ((package, root) for root in written if root and root in self._files)
        for path in self._files:
            if (found := FOUND_BY_CARGO.search(path)) and (package := path[: found.start()] or ".") in self._manifests:
                yield package, path

    def _grow(self, root: str, crate: Module) -> None:
        pending, seen = [(root, crate, True)], set()
        while pending:
            path, module, owns_folder = pending.pop()
            self._file_of.setdefault((root, module.path), path)
            if path in seen or (path == root and path in self._modules):
                continue
            seen.add(path)
            self._modules.setdefault(path, module)
            folder = paths.parent(path) if owns_folder else path.removesuffix(".rs")
            for name, (written, line) in self._files[path].submodules.items():
                stem = paths.join(folder, name.replace("::", "/").replace("r#", ""))
                tried = [paths.normalize(paths.parent(path), written)] if written else [f"{stem}.rs", f"{stem}/mod.rs"]
                child = next((found for found in tried if found in self._files), None)
                self.declarations.append(Dependency(path, child, line))
                if child:
                    below = module._replace(path=(*module.path, *name.split("::")))
                    pending.append((child, below, bool(written) or child.endswith("/mod.rs")))

    def _dependencies(self, package: str) -> dict[str, str]:
        """The root file of each library of the repository, by the name under which this package knows it."""
        manifest = self._manifests[package]
        holders = [manifest, *table(manifest, "target").values()]
        declared = {name: how for at in holders for kind in DEPENDENCY_TABLES for name, how in table(at, kind).items()}
        declared[str(table(manifest, "package").get("name"))] = {"path": "."}
        visible = {}
        for name, how in declared.items():
            source = self._inherited(package, name) if table(how).get("workspace") else table(how)
            library = closest(self._libraries.get(str(source.get("package", name)), ()), package)
            if library and "path" in source:
                own_name = table(self._manifests[self._modules[library].package], "lib").get("name")
                visible[str(name if "package" in source else own_name or name).replace("-", "_")] = library
        return visible

    def _inherited(self, package: str, name: str) -> dict[str, Any]:
        above = (self._manifests.get(folder) for folder in reversed(paths.lineage(package)))
        return next(filter(None, (table(manifest, "workspace", "dependencies", name) for manifest in above)), {})

    def resolve(self, path: str, wanted: Import) -> str | None:
        module = self._modules.get(path)
        if module is None:
            return None
        crate, here, segments = module.crate, (*module.path, *wanted.names), wanted.module.split("::")[:MAX_NESTING]
        if segments[0] == "crate":
            here, segments = (), segments[1:]
        elif segments[0] not in ("self", "super") and (crate, (*here, segments[0])) not in self._file_of:
            crate, here, segments = self._visible[module.package].get(segments[0], ""), (), segments[1:]
        for segment in segments:
            here = here[:-1] if segment == "super" else here if segment == "self" else (*here, segment)
        prefixes = ((crate, here[:length]) for length in range(len(here), -1, -1))
        return next((self._file_of[prefix] for prefix in prefixes if prefix in self._file_of), None)
