"""Pure results kept in the user's cache folder. Any fault in it is a miss, never a different answer."""

import os
import zlib
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, TypeVar

from msgspec import MsgspecError, msgpack

from scopeatlas.model.version import VERSION

Value = TypeVar("Value")
MOST_ENTRIES = 400


def cache_folder() -> Path | None:
    """`SCOPEATLAS_CACHE` names another folder or, when empty, turns the cache off."""
    chosen = os.environ.get("SCOPEATLAS_CACHE")
    if chosen is not None:
        return Path(chosen) if chosen else None
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "scopeatlas")


def digest(*parts: bytes) -> str:
    return blake2b(b"\0".join(parts), digest_size=16).hexdigest()


@cache
def _code_version() -> bytes:
    """Changes with any edit to the package, which its version number alone would not."""
    sources = []
    for folder, subfolders, names in os.walk(Path(__file__).parent.parent):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__", "themes", "assets"})
        sources += [os.stat(f"{folder}/{name}") for name in sorted(names)]
    return digest(VERSION.encode(), *(b"%d %d" % (file.st_size, file.st_mtime_ns) for file in sources)).encode()


def _entry(key: str) -> Path | None:
    folder = cache_folder()
    return folder and folder / digest(_code_version(), os.fsencode(key))


def has(key: str) -> bool:
    return (entry := _entry(key)) is not None and os.path.exists(entry)


def load(key: str, shape: type[Value]) -> Value | None:
    with suppress(OSError, MsgspecError):
        stored = memoryview(entry.read_bytes() if (entry := _entry(key)) else b"")
        if len(stored) > 4 and zlib.crc32(stored[4:]) == int.from_bytes(stored[:4]):
            return msgpack.decode(stored[4:], type=shape)
    return None


def store(key: str, value: Any) -> None:
    if (entry := _entry(key)) is None:
        return
    draft = entry.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        try:
            if not entry.parent.is_dir():
                entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                # Some CI services cache only folders inside the project.
                (entry.parent / ".gitignore").write_text("*\n")
            encoded = msgpack.encode(value)
            draft.write_bytes(zlib.crc32(encoded).to_bytes(4) + encoded)
            is_new = not entry.exists()
            draft.replace(entry)
            ours = entry.parent.glob("[0-9a-f]" * len(entry.name)) if is_new else ()
            for stale in sorted(ours, key=os.path.getmtime)[:-MOST_ENTRIES]:
                stale.unlink()
        finally:
            draft.unlink(missing_ok=True)
