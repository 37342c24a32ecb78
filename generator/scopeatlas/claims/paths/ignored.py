"""Signs that a missing path lies where git ignores it, though no rule names that very path."""

from fnmatch import fnmatchcase

from scopeatlas.claims.paths.bases import Lookup
from scopeatlas.claims.paths.mentions import as_path
from scopeatlas.claims.whereabouts import LostPaths
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Block

BUILD_FOLDERS = frozenset(
    {"node_modules", "dist", "build", "out", "target", "tmp", "coverage", ".git", ".venv", "vendor"}
)
MOST_SPANS = 100
MOST_FILES = 20


def is_filled_at_run_time(atlas: Atlas, lookup: Lookup, path: str) -> bool:
    """Git ignores another reading of it, or files in that folder, or such a path below another."""
    tree, steps = atlas.tree, lookup.mention.tail.split("/")
    readings = (each for each in lookup.candidates() if len(steps) > 1 and tree.is_folder(paths.parent(each)))
    if any(tree.is_ignored(each) or tree.ignores_within(each) for each in readings):
        return True
    if (held := paths.within(path, atlas.derive(LostPaths).files)[:MOST_FILES]) and all(map(tree.is_ignored, held)):
        return True
    for folder in paths.lineage(paths.parent(path)):
        for pattern in _ignored_in(atlas, folder):
            ending = pattern.split("/")[-len(steps) :]
            is_below_another = len(steps) == len(ending) > 1 and ending[0] == steps[0] and ending[-1].strip("*")
            if is_below_another and all(map(fnmatchcase, steps, ending)):
                return True
            if f"/{paths.below(path, folder)}/*" in f"/{pattern}":
                return True
    return False


def _ignored_in(atlas: Atlas, folder: str) -> list[str]:
    lines = map(str.strip, atlas.tree.read_text(paths.join(folder, ".gitignore")).splitlines())
    return [line.rstrip("/") for line in lines if not line.startswith(("#", "!"))]


def follows_an_ignored_folder(atlas: Atlas, lookup: Lookup) -> bool:
    """As `b.md` does in "`private/a.md`, `b.md`"."""
    seen = lookup.mention.seen
    if "/" in lookup.mention.tail or not isinstance(seen.part, Block):
        return False
    before = (as_path(span.text) for span in seen.part.spans[:MOST_SPANS] if span.offset < seen.offset)
    first = next((path for path in before if path and "/" in path), "")
    top = first.partition("/")[0]
    return bool(top) and top not in BUILD_FOLDERS and not atlas.tree.exists(top) and atlas.tree.ignores_within(top)
