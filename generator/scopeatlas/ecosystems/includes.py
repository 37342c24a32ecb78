"""Follows the files that a makefile, a justfile or mise includes."""

from collections.abc import Callable
from fnmatch import filter as matching

from scopeatlas.model import paths
from scopeatlas.repo.tree import Tree

MOST_INCLUDES = 100


def matches_of(tree: Tree, pattern: str | None) -> list[str]:
    """Wildcards are followed in the last step only."""
    folder, name = (paths.parent(pattern), paths.basename(pattern)) if pattern else (paths.ROOT, "")
    return [paths.join(folder, one) for one in sorted(matching(tree.entries(folder), name))]


def with_includes(tree: Tree, path: str, included: Callable[[str, str], list[str | None]]) -> tuple[str, bool]:
    """Their text, with continued lines joined, and whether all were found. `included` reads a path and its text."""
    files, texts, is_whole = [path], [], True
    for file in files:
        texts.append(tree.read_text(file).replace("\r\n", "\n").replace("\\\n", " "))
        for pattern in included(file, texts[-1]):
            found = matches_of(tree, pattern)
            is_whole &= bool(found) and len(files) < MOST_INCLUDES
            files += [other for other in found if other not in files and len(files) < MOST_INCLUDES]
    return "\n".join(texts), is_whole
