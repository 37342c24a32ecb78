"""What the formatters and linters at the root are set to do."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from scopeatlas.code.roles import language_of, role_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.parse.frontmatter import load_yaml
from scopeatlas.repo.ignore import IgnorePatterns

FILES = re.compile(
    r"\.(?:prettier|oxfmt|oxlint|eslint)rc(?:\.\w+)?|(?:prettier|eslint)\.config\.\w+|biome\.jsonc?|tsconfig\.json"
    r"|\.editorconfig|pyproject\.toml|\.?ruff\.toml|\.?rustfmt\.toml|\.flake8|mypy\.ini|package\.json"
)
FORMATTER = re.compile(r"\.?(?:prettier|oxfmt)")
# Of these files, only some tables are a tool's settings.
TABLES: dict[str, list[tuple[str, ...]]] = {
    "pyproject.toml": [("tool", "ruff"), ("tool", "black"), ("tool", "mypy")],
    "package.json": [("prettier",), ("eslintConfig",)],
}
# They hold exceptions, which do not speak for the whole repository.
PARTIAL = frozenset({"overrides", "per-file-ignores", "extend-per-file-ignores"})
ASSIGNMENT = re.compile(r"""(?:^|[{,])\s*+["']?([\w@/-]++)["']?\s*+[:=]\s*+\[?\s*+["']?([\w.-]++)""")
SKIPPING = ("ignorePatterns", "ignores", "exclude", "extend-exclude")
MOST_SKIPPED = 0.1
LANGUAGES = {"javascript": ("JavaScript", "TypeScript"), "python": ("Python",), "rust": ("Rust",)}
OFF = ("off", "0", "false")


class Setting(NamedTuple):
    """`key` is without its plugin's prefix. A list gives one setting for each item."""

    key: str
    value: str
    path: str
    line: int

    @property
    def language(self) -> str:
        """What its tool checks. Empty for EditorConfig, which speaks of every file."""
        if self.path == ".editorconfig":
            return ""
        if "rustfmt" in self.path:
            return "rust"
        return "python" if re.search(r"py|ruff|flake8", self.path) else "javascript"

    def __str__(self) -> str:
        return f"`{self.key} = {self.value}` in `{self.path}:{self.line}`"


def tool_settings(atlas: Atlas) -> list[Setting]:
    names = sorted(name for name in atlas.tree.entries(".") if FILES.fullmatch(name) and atlas.tree.is_file(name))
    by_file = (list(_read(atlas, name)) for name in names)
    return [setting for settings in by_file if not _skips_much(atlas, settings) for setting in settings]


def main_languages(atlas: Atlas) -> set[str]:
    """Those that a rule means when it names none: each has at least half of the source, if there is any."""
    code = Counter(language_of(path) for path in atlas.included_paths if role_of(path) == "source")
    del code[None]
    return {name for name, own in LANGUAGES.items() if 2 * sum(code[language] for language in own) >= code.total()}


def pads_tables(atlas: Atlas, path: str) -> bool:
    """Whether Prettier, or oxfmt which follows it, may format this file."""
    names = [name for name in atlas.tree.entries(".") if FORMATTER.match(name) and FILES.fullmatch(name)]
    skipped = [each.value for name in names for each in _read(atlas, name) if each.key in SKIPPING]
    skipped += atlas.tree.read_text(".prettierignore").lower().splitlines()
    is_used = names or '"prettier"' in atlas.tree.read_text("package.json")
    return bool(is_used) and not IgnorePatterns(skipped).covers(path.lower())


def _skips_much(atlas: Atlas, settings: list[Setting]) -> bool:
    """Where a tool does not look, only the instruction holds."""
    skipped = IgnorePatterns([setting.value for setting in settings if setting.key in SKIPPING])
    if not skipped:
        return False
    languages = LANGUAGES.get(settings[0].language, ())
    code = [path for path in atlas.included_paths if language_of(path) in languages and role_of(path) == "source"]
    return sum(skipped.covers(path.lower()) for path in code) > MOST_SKIPPED * len(code)


def _read(atlas: Atlas, path: str) -> Iterator[Setting]:
    document = atlas.documents[path]
    data = document.data or (load_yaml(document.text) if path.endswith(("rc", ".yml", ".yaml")) else None)
    if not data:
        yield from _assignments(path, document.lines)
        return
    tables = [document.value(*keys) for keys in TABLES[path]] if path in TABLES else [data]
    for table in tables:
        for key, value in _leaves("", table):
            name = re.compile(rf"(?<![\w-]){re.escape(key)}[\"']?\s*[:=]")
            line = next((number for number, text in enumerate(document.lines, 1) if name.search(text)), 1)
            yield Setting(key.rpartition("/")[2], value, path, line)


def _leaves(key: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            if name not in PARTIAL:
                yield from _leaves(key if name == "level" else str(name), inner)
    elif isinstance(value, list):
        for item in value:
            yield from _leaves(key, item)
    elif value is not None:
        yield key, str(value).lower()


def _assignments(path: str, lines: list[str]) -> Iterator[Setting]:
    """For INI files and for configs that are programs, which are never run."""
    for number, line in enumerate(lines, 1):
        if path == ".editorconfig" and line.startswith("[") and line.strip() != "[*]":
            return
        if not line.lstrip().startswith(("#", "//", ";", "*")):
            for key, value in ASSIGNMENT.findall(line):
                yield Setting(key.rpartition("/")[2], value.lower(), path, number)
