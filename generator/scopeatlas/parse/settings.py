"""Reads and validates the settings."""

import re
from pathlib import Path
from typing import Any, get_args

import msgspec

from scopeatlas.model import paths
from scopeatlas.model.errors import ScopeatlasError, unknown_name
from scopeatlas.model.limits import PastLimitError
from scopeatlas.model.settings import Budget, FailOn, Settings, Suppression, VaultSettings
from scopeatlas.repo.tree import Tree, UnreadableError

TABLES: dict[str, type[msgspec.Struct]] = {"budgets": Budget, "suppress": Suppression, "vault": VaultSettings}


def load_settings(tree: Tree, config: Path | None = None) -> Settings:
    """From `config`, else `scopeatlas.toml`, else `[tool.scopeatlas]` in `pyproject.toml`."""
    name = str(config or "scopeatlas.toml")
    try:
        if config:
            raw = config.read_bytes()
        elif name in tree.children(paths.ROOT):
            raw = tree.read(name)
        elif re.search(r"tool\.scopeatlas|^scopeatlas\b", tree.read_text("pyproject.toml"), re.M):
            raw = tree.read(name := "pyproject.toml")
        else:
            return Settings()
        return _convert(_table(raw, in_pyproject=Path(name).name == "pyproject.toml"))
    except OSError as error:
        raise ScopeatlasError(f"{name}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ScopeatlasError(f"{name}: it is not UTF-8; save it as UTF-8") from None
    except (UnreadableError, ScopeatlasError, ValueError, PastLimitError, msgspec.ValidationError) as error:
        from scopeatlas.parse.redact import redacted

        raise ScopeatlasError(f"{name}: {redacted(str(error)).replace('`$.', '`')}") from None


def _table(raw: bytes, *, in_pyproject: bool) -> Any:
    from scopeatlas.parse.configs import read_toml

    text = raw.decode("utf-8-sig")
    try:
        data = read_toml(text)
    except ValueError as error:
        raise ScopeatlasError(f"invalid TOML: {error}{_odd_character(text, str(error))}") from None
    tools = data.get("tool")
    if in_pyproject or (isinstance(tools, dict) and "scopeatlas" in tools):
        return tools.get("scopeatlas", {}) if isinstance(tools, dict) else {}
    return data


def _odd_character(text: str, complaint: str) -> str:
    """Names a curly quote or an invisible character at which the parser stopped, since the eye will not find it."""
    from unicodedata import name

    place = re.search(r"line (\d+), column (\d+)", complaint)
    found = text.replace("\r\n", "\n").split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    if found == "\r":
        return "; the line ends with CR alone"
    return "" if found.isascii() else f"; the character there is {name(found, 'not printable').lower()}"


def _convert(table: Any) -> Settings:
    try:
        settings = msgspec.convert(table, Settings)
    except msgspec.ValidationError as error:
        if unknown := re.fullmatch(r"Object contains unknown field `(.*?)`(?: - at `\$\.(\w+).*)?", str(error), re.S):
            raise unknown_name(
                "setting", unknown[1], TABLES.get(unknown[2], Settings).__struct_encode_fields__
            ) from None
        if invalid := re.fullmatch(r"Invalid enum value '(.*)' - at `\$\.([\w-]+).*", str(error), re.S):
            choices = get_args(FailOn) if invalid[2] == "fail-on" else ("error", "warning", "info", "off")
            raise unknown_name(f"value for '{invalid[2]}':", invalid[1], choices) from None
        raise
    for path in (*settings.vault.paths, *(budget.path for budget in settings.budgets)):
        if path.startswith(("/", "~")) or paths.normalize(paths.ROOT, path) is None:
            raise ScopeatlasError(f"'{path}' is outside the repository; paths are relative to its root")
    return settings
