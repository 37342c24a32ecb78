"""Where a JavaScript specifier leads: relative paths, `tsconfig` aliases and the repository's own packages."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from scopeatlas.code.manifests import closest, folders_with, split_specifier
from scopeatlas.code.tsconfig import TsConfigs, aliased, best_match, folder_option
from scopeatlas.model import paths
from scopeatlas.model.data import strings, table
from scopeatlas.parse.configs import load_json
from scopeatlas.repo.tree import Tree

ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".d.ts", ".json", ".vue")
# TypeScript imports a file by the name that it will have once compiled.
COMPILED = re.compile(r"(?:\.d\.[cm]?ts|\.[cm]?jsx?)$")
OUTPUT_FOLDER = re.compile(r"(?:dist|[a-z]++-dist|build|out|lib)(?:/(?:esm?|cjs|types))?(?:/|$)")
COMMON_CONDITIONS = ("types", "node", "import", "require", "default")
DEPENDENCY_TABLES = ("dependencies", "devDependencies", "peerDependencies")
FROM_DISK = ("workspace:", "file:", "link:", "portal:")


class NodeResolver:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._files = frozenset(tree.files)
        self._manifests = {
            folder: table(load_json(tree.read_text(paths.join(folder, "package.json"))))
            for folder in folders_with(tree, "package.json")
        }
        self._by_name: dict[str, list[str]] = {}
        for folder, manifest in self._manifests.items():
            for name in strings(manifest.get("name")):
                self._by_name.setdefault(name, []).append(folder)
        self._configs = TsConfigs(tree, self._config_in_package)
        self._owners = cache(self._owners_of)
        self._entry = cache(self._entry_of)
        self.resolve = cache(self._resolve)

    def _resolve(self, folder: str, written: str) -> tuple[bool, str | None]:
        """Whether the specifier means this repository's code, and the file if there is one."""
        specifier = written.partition("?")[0]
        if specifier.partition("/")[0] in (".", ".."):
            path = paths.normalize(folder, specifier)
            return True, self._first_file([path]) or self._built_from(path)
        configs = self._configs.governing(folder)
        aliases = [path for options in configs for path in aliased(options, specifier)]
        bases = [paths.normalize(base, specifier) for options in configs if (base := folder_option(options, "baseUrl"))]
        if found := self._first_file([*aliases, *bases]):
            return True, found
        if specifier.startswith("#") and (owners := self._owners(folder)):
            return True, self._mapped(owners[0], table(self._manifests[owners[0]], "imports"), specifier)
        package, subpath = self._package(folder, specifier)
        if package:
            return True, self._entry(package, subpath)
        # A catch-all alias also matches every library, so only a marked one proves that the code is ours.
        return bool(aliases) and specifier.startswith(("@/", "~", "$")), None

    def _first_file(self, stems: Iterable[str | None]) -> str | None:
        return next((name for stem in stems if stem for name in _spellings(stem) if name in self._files), None)

    def _owners_of(self, folder: str) -> list[str]:
        """The packages that hold a folder, nearest first."""
        return [above for above in reversed(paths.lineage(folder)) if above in self._manifests]

    def _package(self, folder: str, specifier: str) -> tuple[str | None, str]:
        """The folder of the package that a bare specifier names, and the path in it as `exports` writes it."""
        name, subpath = split_specifier(specifier)
        candidates = [found for found in self._by_name.get(name, ()) if self._is_linked(folder, name, found)]
        return closest(candidates, folder), subpath

    def _is_linked(self, folder: str, name: str, package: str) -> bool:
        """Whether an import gets this copy of a package, and not one of the same name from a registry."""
        owners = self._owners(folder)
        tables = (table(self._manifests[owner], kind) for owner in owners for kind in DEPENDENCY_TABLES)
        version = next((str(dependencies[name]) for dependencies in tables if name in dependencies), "")
        if version.startswith(FROM_DISK) or (package in owners and not version):
            return True
        workspace = next(filter(self._is_workspace, self._owners(package)), None)
        own_version = str(self._manifests[package].get("version", ""))
        fits = version in ("", "*") or version.lstrip("^~>=").partition(".")[0] == own_version.partition(".")[0]
        return workspace in owners and fits

    def _is_workspace(self, folder: str) -> bool:
        names = self._tree.entries(folder)
        return "workspaces" in self._manifests[folder] or "pnpm-workspace.yaml" in names or "lerna.json" in names

    def _entry_of(self, package: str, subpath: str) -> str | None:
        manifest = self._manifests[package]
        if exports := manifest.get("exports"):
            has_subpaths = any(key.startswith(".") for key in table(exports))
            if found := self._mapped(package, exports if has_subpaths else {".": exports}, subpath):
                return found
        fields = strings([manifest.get(field) for field in ("source", "module", "main", "types")])
        return self._source_of(package, [*fields, "index"] if subpath == "." else [subpath])

    def _mapped(self, package: str, mapping: dict[str, Any], key: str) -> str | None:
        value, star = best_match(mapping, key)
        return self._source_of(package, [target.replace("*", star) for target in _targets(value)])

    def _source_of(self, package: str, targets: list[str]) -> str | None:
        """A manifest names built files, which git seldom holds. Their sources have the same path in another folder."""
        built = [path for target in targets if (path := paths.normalize(package, target))]
        return self._first_file(built) or next(filter(None, (self._built_from(path, package) for path in built)), None)

    def _built_from(self, built: str | None, package: str | None = None) -> str | None:
        owner = package or (built and next(iter(self._owners(built)), None))
        return self._first_file(self._before_build(owner, built)) if owner and built else None

    def _before_build(self, package: str, built: str) -> Iterator[str]:
        for options in self._configs.governing(package):
            output, root = folder_option(options, "outDir"), folder_option(options, "rootDir")
            if output and root and paths.is_within(built, output):
                yield paths.join(root, paths.below(built, output))
        inside = paths.below(built, package)
        if output_folder := OUTPUT_FOLDER.match(inside):
            for root in ("src/", ""):
                yield paths.join(package, root + (COMPILED.sub("", inside[output_folder.end() :]) or "index"))

    def _config_in_package(self, folder: str, specifier: str) -> str | None:
        package, subpath = self._package(folder, specifier)
        name = "tsconfig.json" if subpath == "." else subpath
        return self._first_file([paths.normalize(package, name)]) if package else None


def _spellings(stem: str) -> Iterator[str]:
    yield stem
    for name in dict.fromkeys((stem, COMPILED.sub("", stem), paths.join(stem, "index"))):
        yield from (name + ending for ending in ENDINGS)


def _targets(value: Any) -> Iterator[str]:
    """Every path of an `exports` entry, those for a special runtime last."""
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict):
            conditions = sorted(value, key=lambda key: key not in COMMON_CONDITIONS)
            pending.append([value[key] for key in conditions])
        elif isinstance(value, list):
            pending += reversed(value)
