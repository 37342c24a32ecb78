"""What to import in the place of a package or module that was renamed or moved."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from scopeatlas.claims.claim import Staleness
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.sighting import Sighting
from scopeatlas.claims.whereabouts import from_history
from scopeatlas.ecosystems import node
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.history import Commit
from scopeatlas.repo.tree import Tree

# From the path of a module to the way that it is imported, if it can be.
Spelling = Callable[[str], str | None]


def renamed_package(atlas: Atlas, name: str, witness: Commit) -> tuple[str, str] | None:
    """The manifest that had this name, where it is today, and its new name."""
    today, then = atlas.derive(Projects).today, atlas.derive(Projects).at(witness).derive(node.packages)
    if len(then.get(name, ())) != 1:
        return None
    [old] = then[name]
    # Manifests are much alike, so only its whole folder can show where one went.
    moved = None if atlas.tree.is_file(old) else from_history(atlas, paths.parent(old), witness)
    manifest = paths.join(moved.successor, "package.json") if moved and moved.successor else old
    new = today.json(manifest).get("name")
    return (manifest, new) if new and isinstance(new, str) and new not in then else None


def in_python(tree: Tree, root: str, package: str) -> Spelling:
    """Outside its package or another beside it, it is not known from which folder a module is imported."""

    def spelling(path: str) -> str | None:
        steps = paths.below(path, root).removesuffix(".py").split("/")
        is_in_a_package = steps[0] == package or tree.is_file(paths.join(root, f"{steps[0]}/__init__.py"))
        is_a_module = paths.is_within(path, root) and is_in_a_package and all(map(str.isidentifier, steps))
        # A module that became a package may have been split.
        return ".".join(steps) if is_a_module and steps[-1] != "__init__" else None

    return spelling


def in_go(modules: Mapping[str, str]) -> Spelling:
    """`modules` has the folder of each."""

    def spelling(path: str) -> str | None:
        holding = (one for one in modules if paths.is_within(path, modules[one]))
        module = max(holding, key=lambda one: len(paths.lineage(modules[one])), default=None)
        return module and f"{module}/{paths.below(path, modules[module])}".removesuffix("/.")

    return spelling


def with_heir(staleness: Staleness, seen: Sighting, heir: str, *, binds_a_name: bool = True) -> Staleness:
    """A ban must keep its name, and a text that goes on to use the old one would be mended only by half."""
    old, new = (name.rpartition("/")[2] for name in (seen.text, heir))
    is_qualifier = binds_a_name and old != new and not seen.text.startswith("@")
    is_used = is_qualifier and _is_a_qualifier(seen.source.document.text, old)
    gives_both = re.search(rf"{re.escape(heir)}(?![\w/-]|\.\w)", seen.part.text)
    is_certain = staleness.is_firm and seen.stance != "denied" and not (is_used or gives_both)
    return replace(staleness, suggestion=f"Write `{heir}`.", replacement=heir if is_certain else None)


@lru_cache(64)
def _is_a_qualifier(text: str, name: str) -> bool:
    """The modules that are imported from a renamed package are claims of their own."""
    outside_imports = "(?<!from )(?<!-m )" if name.isidentifier() else ""
    return bool(re.search(rf"(?<![\w./-])(?<!::){outside_imports}{re.escape(name)}(?:\.|::)\w", text))
