"""The aliases and output folders that `tsconfig.json` and `jsconfig.json` declare."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from scopeatlas.model import paths
from scopeatlas.model.data import items, strings, table
from scopeatlas.model.limits import MAX_NESTING
from scopeatlas.parse.configs import load_json
from scopeatlas.repo.tree import Tree


class Option(NamedTuple):
    """A compiler option, with the folder of the file that set it: its paths are relative to that."""

    value: Any
    folder: str


Options = Mapping[str, Option]
# SvelteKit and Nuxt write these aliases to a config that git ignores.
GENERATED_ALIASES = {
    "svelte.config": {"$lib": ["src/lib"], "$lib/*": ["src/lib/*"]},
    "nuxt.config": {"~/*": ["app/*", "*"], "@/*": ["app/*", "*"], "~~/*": ["*"], "@@/*": ["*"]},
}


class TsConfigs:
    """`in_package` finds the file that an `extends` names in a package of the workspace."""

    def __init__(self, tree: Tree, in_package: Callable[[str, str], str | None]) -> None:
        self._tree = tree
        self._in_package = in_package
        self._options: dict[str, Options] = {}
        self._declared: dict[str, list[Options]] = {}
        self._generated: dict[str, list[Options]] = {}

    def governing(self, folder: str) -> list[Options]:
        """The options of the nearest config, of the configs beside it that it references, and of the framework."""
        if folder not in self._declared:
            for step in paths.lineage(folder):
                if step not in self._declared:
                    self._declared[step] = self._declared_in(step) or self._declared.get(paths.parent(step), [])
                    self._generated[step] = self._generated_in(step) or self._generated.get(paths.parent(step), [])
        return [*self._declared[folder], *self._generated[folder]]

    def _declared_in(self, folder: str) -> list[Options]:
        name = next((name for name in ("tsconfig.json", "jsconfig.json") if name in self._tree.entries(folder)), None)
        if name is None:
            return []
        path = paths.join(folder, name)
        written = strings([table(entry).get("path") for entry in items(self._data(path).get("references"))])
        referenced = (self._config_at(folder, reference) for reference in written)
        return [self._read(found) for found in (path, *referenced) if found and paths.parent(found) == folder]

    def _generated_in(self, folder: str) -> list[Options]:
        generated = (GENERATED_ALIASES.get(entry.rpartition(".")[0]) for entry in self._tree.entries(folder))
        return [{"paths": Option(aliases, folder)} for aliases in generated if aliases]

    def _data(self, path: str) -> dict[str, Any]:
        return table(load_json(self._tree.read_text(path)))

    def _config_at(self, folder: str, written: str) -> str | None:
        tried = (paths.normalize(folder, written + ending) for ending in ("", ".json", "/tsconfig.json"))
        return next((path for path in tried if path and self._tree.is_file(path)), None)

    def _read(self, path: str, depth: int = 0) -> Options:
        if path not in self._options and depth < MAX_NESTING:
            # Set first, so that configs that extend each other come to an end.
            options: dict[str, Option] = {}
            self._options[path] = options
            data, folder = self._data(path), paths.parent(path)
            for written in strings(data.get("extends")):
                is_relative = written.startswith(".")
                if base := self._config_at(folder, written) if is_relative else self._in_package(folder, written):
                    options.update(self._read(base, depth + 1))
            options.update((name, Option(value, folder)) for name, value in table(data, "compilerOptions").items())
        return self._options.get(path, {})


def folder_option(options: Options, name: str) -> str | None:
    option = options.get(name)
    return paths.normalize(option.folder, option.value) if option and isinstance(option.value, str) else None


def aliased(options: Options, specifier: str) -> Iterator[str]:
    """Where `paths` sends a specifier."""
    if option := options.get("paths"):
        base = folder_option(options, "baseUrl") or option.folder
        value, star = best_match(table(option.value), specifier)
        yield from filter(None, (paths.normalize(base, target.replace("*", star)) for target in strings(value)))


def best_match(patterns: Mapping[str, Any], specifier: str) -> tuple[Any, str]:
    """The value of the exact key, else of the `*` pattern with the longest prefix, and what the `*` stood for."""
    if specifier in patterns:
        return patterns[specifier], ""
    parts = (pattern.partition("*") for pattern in patterns if "*" in pattern)
    fitting = [(head, tail) for head, _, tail in parts if specifier.startswith(head) and specifier.endswith(tail)]
    if not fitting:
        return None, ""
    head, tail = max(fitting, key=lambda pair: len(pair[0]))
    return patterns[f"{head}*{tail}"], specifier[len(head) :].removesuffix(tail)
