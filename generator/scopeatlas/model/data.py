"""Forgiving access to parsed configs and manifests, whose values can have any shape."""

from typing import Any


def mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def sequence(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def strings(value: Any) -> list[str]:
    """A setting that may be one string or a list of them."""
    return [value] if isinstance(value, str) else [item for item in sequence(value) if isinstance(item, str)]


def table(value: Any, *keys: str) -> dict[str, Any]:
    """The mapping at these keys, or an empty one."""
    for key in keys:
        value = mapping(value).get(key)
    return mapping(value)


def items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def renamed_key(then: dict[str, Any], today: dict[str, Any], key: str) -> str | None:
    """The one new key that has the value which `key` had."""
    heirs = [new for new, value in today.items() if new not in then and value == then[key]]
    return heirs[0] if len(heirs) == 1 else None
