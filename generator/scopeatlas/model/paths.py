"""Repository paths: relative to the root, with `/`, and `.` for the root itself."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache

ROOT = "."
TEST = re.compile(r"(?i)test(?<!latest)(?<!attest)(?<!contest)(?<!fastest)(?<!greatest)(?<!shortest)")


def parent(path: str) -> str:
    return path.rpartition("/")[0] or ROOT


def basename(path: str) -> str:
    return path.rpartition("/")[2]


def suffix(path: str) -> str:
    """The extension in lower case, with its dot; empty for `Makefile` and `.env`."""
    stem, dot, extension = path.rpartition("/")[2].lstrip(".").rpartition(".")
    return f"{dot}{extension.lower()}" if stem else ""


def join(folder: str, name: str) -> str:
    return name if folder == ROOT else f"{folder}/{name}"


@lru_cache(16_384)
def normalize(folder: str, written: str) -> str | None:
    """Where a relative path written in `folder` leads, or None when it leaves the root."""
    path = posixpath.normpath(f"{folder}/{written}")
    return None if path == ".." or path.startswith("../") else path


def lineage(folder: str) -> list[str]:
    """The folders from the root down to `folder`, both included."""
    folders = [folder]
    while folder != ROOT:
        folder = parent(folder)
        folders.append(folder)
    return folders[::-1]


def is_within(path: str, folder: str) -> bool:
    return folder in (ROOT, path) or path.startswith(f"{folder}/")


def below(path: str, folder: str) -> str:
    """`path` without its leading `folder`, which must hold it."""
    return path if folder == ROOT else path[len(folder) + 1 :] or ROOT


def relative(path: str, folder: str) -> str:
    """How a file in `folder` would write `path`."""
    return posixpath.relpath(f"/{path}", f"/{folder}")


def common_folder(folders: Iterable[str]) -> str:
    return posixpath.commonpath(list(folders)) or ROOT


def speaks_of_tests(text: str) -> bool:
    """As `pytest`, `conftest.py` and `runTests` do, and `latest` does not."""
    return bool(TEST.search(text))


def governed(path: str) -> str:
    """The folder that an agent file is for: the one above its dot folder, or else its own."""
    return f"/{parent(path)}".partition("/.")[0][1:] or ROOT


def within(folder: str, sorted_paths: Sequence[str]) -> Sequence[str]:
    if folder == ROOT:
        return sorted_paths
    return sorted_paths[bisect_left(sorted_paths, f"{folder}/") : bisect_left(sorted_paths, f"{folder}0")]
