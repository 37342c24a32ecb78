"""The header of a Cursor rule. It looks like YAML and is not: each line is split at its first colon."""

import re
from typing import Any

from scopeatlas.model.document import Frontmatter

LIST_ITEM = re.compile(r"[ \t]+-[ \t]*(.*)")


def parse_mdc_header(text: str) -> Frontmatter | None:
    stripped = text.lstrip()
    # Even a `---` inside a value ends the header.
    end = stripped.find("---", 3) if stripped.startswith("---") else -1
    if end < 0:
        return None
    first_line = text.count("\n", 0, len(text) - len(stripped)) + 1
    lines = stripped[3:end].split("\n")
    data: dict[str, Any] = {}
    key_lines: dict[str, int] = {}
    open_key = None
    for number, line in enumerate(lines, first_line):
        if open_key and (item := LIST_ITEM.fullmatch(line)):
            data[open_key] = data[open_key] or []
            data[open_key].append(_unquote(_without_note(item[1])))
        elif ":" in line and not line.lstrip().startswith(("#", "-")):
            key, _, value = (part.strip() for part in line.partition(":"))
            value = value if key == "description" else _without_note(value)
            data[key] = {"true": True, "false": False}.get(value, _unquote(value))
            key_lines[key] = number
            open_key = None if value else key
    return Frontmatter(data, key_lines, first_line + len(lines) - 1)


def _without_note(value: str) -> str:
    return f" {value}".partition(" #")[0].strip()


def _unquote(value: str) -> str:
    return value[1:-1] if len(value) >= 2 and value[0] == value[-1] and value[0] in "\"'" else value
