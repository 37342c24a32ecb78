"""Where manifests are, and which package a name means."""

from collections.abc import Iterable

from scopeatlas.model import paths
from scopeatlas.repo.tree import Tree


def folders_with(tree: Tree, *names: str) -> list[str]:
    return sorted({paths.parent(path) for name in names for path in tree.by_name.get(name, ())})


def closest(candidates: Iterable[str], path: str) -> str | None:
    """The candidate that shares the most folders with `path`. A tie has no answer."""
    ranked = sorted((len(paths.lineage(paths.common_folder([found, path]))), found) for found in candidates)
    return ranked[-1][1] if ranked and (len(ranked) == 1 or ranked[-1][0] > ranked[-2][0]) else None


def split_specifier(specifier: str) -> tuple[str, str]:
    """A JavaScript package's name, and the path in it as `exports` writes it."""
    steps, length = specifier.split("/"), 2 if specifier.startswith("@") else 1
    return "/".join(steps[:length]), "/".join([".", *steps[length:]])
