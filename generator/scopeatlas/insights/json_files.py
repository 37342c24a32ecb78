"""Reads the JSON that a user hands in, whose values can have any shape: reports, exports and transcripts."""

from pathlib import Path
from typing import Any

from msgspec import MsgspecError, json

from scopeatlas.model.limits import MAX_NESTING

MAX_JSON_BYTES = 64 * 1024 * 1024


class BadFileError(Exception):
    """The message says what is wrong with the file, and neither names nor quotes it."""


def read_json(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_JSON_BYTES + 1)
        if len(raw) > MAX_JSON_BYTES:
            raise BadFileError(f"it is larger than {MAX_JSON_BYTES // 2**20} MiB")
        value = json.decode(raw.decode("utf-8-sig"))
    except OSError as error:
        raise BadFileError(f"it cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadFileError("it is not UTF-8; save it in that encoding") from None
    except (MsgspecError, RecursionError) as error:
        raise BadFileError(f"it is not valid JSON ({error})") from None
    _check_depth(value)
    return value


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_NESTING):
        containers = (
            item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list)
        )
        level = [inner for container in containers for inner in container]
    if level:
        raise BadFileError(f"it nests more than {MAX_NESTING} levels deep")


def text(given: dict[str, Any], *keys: str) -> str:
    """The first of these keys that holds any text."""
    return next((given[key].strip() for key in keys if isinstance(given.get(key), str) and given[key].strip()), "")


def as_number(value: Any) -> float | None:
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None
