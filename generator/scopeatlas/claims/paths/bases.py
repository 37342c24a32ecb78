"""Where each path that an instruction names leads."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from scopeatlas.claims.paths.mentions import Mention, mentions
from scopeatlas.claims.shells import folders_reached, routes_of, shells
from scopeatlas.claims.sources import Source
from scopeatlas.code.roles import language_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.failed_imports import missing_imports
from scopeatlas.model import paths
from scopeatlas.model.document import Block
from scopeatlas.model.limits import MAX_PATHS_PER_FILE
from scopeatlas.repo.tree import Tree

MODULE_ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".py", ".rs", ".go", ".vue", ".md", ".mdx", ".mdc", ".d.ts")
REMEMBERED_FOLDERS = 6


class Lookup(NamedTuple):
    """`bases` are the folders that the path may count from; it was `found` from `base`, or not at all."""

    mention: Mention
    bases: tuple[str, ...]
    found: str | None = None
    base: str | None = None

    @property
    def source(self) -> Source:
        return self.mention.seen.source

    def candidates(self) -> list[str]:
        tried = (paths.normalize(base, self.mention.written) for base in self.bases)
        return list(dict.fromkeys(path for path in tried if path and path != paths.ROOT))

    @property
    def peers_key(self) -> tuple[str, int] | None:
        """The same for the entries of one list, table or code block."""
        part = self.mention.seen.part
        key = part.group if isinstance(part, Block) else -part.line
        return (self.source.path, key) if key and self.mention.form not in ("loose", "module") else None


def lookups_in(atlas: Atlas, source: Source) -> Sequence[Lookup]:
    """Ask through `atlas.derive`."""
    imports = atlas.derive(missing_imports)

    def is_an_import(mention: Mention) -> bool:
        return (mention.seen.source.path, mention.seen.place.start_line, paths.basename(mention.written)) in imports

    # One past the limit shows that the file has more.
    named = mentions(source, atlas.derive(shells)[source])[: MAX_PATHS_PER_FILE + 1]
    return [lookup for lookup in look_up(atlas.tree, source, named) if not is_an_import(lookup.mention)]


def look_up(tree: Tree, source: Source, found: Iterable[Mention]) -> Iterator[Lookup]:
    # A folder that the text has just named is where the next paths are likely to start.
    named: list[str] = []
    untitled: set[tuple[int, str]] = set()
    for mention in found:
        titles = mention.seen.part.section[-2:]
        headed = [word.strip("/") for title in titles for word in _words(title) if tree.is_folder(word)]
        reached = folders_reached(tree, source.home, routes_of(mention.moves))
        lookup = Lookup(mention, tuple(dict.fromkeys([*reached, *source.home, *headed, *named])))
        lookup = _resolve_in_diagram(tree, lookup, untitled) if mention.form == "diagram" else _resolve(tree, lookup)
        if (
            lookup.found
            # Any path may be in a submodule.
            and tree.locate(lookup.found)[0] != "checkout"
            and mention.form not in ("diagram", "module")
            and (mention.form != "loose" or "/" in mention.tail)
        ):
            folder = lookup.found if tree.is_folder(lookup.found) else paths.parent(lookup.found)
            kept = [lookup.base] if lookup.base in named else []
            latest = filter(None, [*kept, folder, *_above_source(folder), *named])
            named = list(dict.fromkeys(latest))[:REMEMBERED_FOLDERS]
        yield lookup


def _above_source(folder: str) -> list[str]:
    """After `pkg/src/`, an author writes `src/index.ts`."""
    return [paths.parent(folder)] if paths.basename(folder) in ("src", "lib") else []


def _words(heading: str) -> list[str]:
    return [word.strip("():,") for word in heading.split() if "/" in word[1:]]


def _resolve(tree: Tree, lookup: Lookup) -> Lookup:
    for base in lookup.bases:
        path = paths.normalize(base, lookup.mention.written)
        found = path and existing(tree, path)
        # `cart/` may mean the module `cart.rs`, and never the page `cart.md`.
        if found and (found == path or language_of(found) or not lookup.mention.written.endswith("/")):
            return lookup._replace(found=found, base=base)
    return lookup


def _resolve_in_diagram(tree: Tree, lookup: Lookup, untitled: set[tuple[int, str]]) -> Lookup:
    """The top line of a diagram is often the project's name, and no folder. `untitled` gathers those shown to be."""
    lookup = _resolve(tree, lookup)
    top, _, rest = lookup.mention.written.partition("/")
    if lookup.found or not rest or _is_an_output_folder(tree, top):
        return lookup
    without_top = _resolve(tree, lookup._replace(mention=lookup.mention._replace(written=rest)))
    is_folder = any(tree.is_folder(paths.join(base, top)) for base in lookup.source.home)
    key = id(lookup.mention.seen.part), top
    if without_top.found and not is_folder and not by_suffix(tree.by_name, lookup.mention.tail):
        untitled.add(key)
    is_a_name = top not in tree.by_name or key in untitled or (without_top.found and not is_folder)
    return without_top if is_a_name else lookup


def _is_an_output_folder(tree: Tree, name: str) -> bool:
    """A pattern without a slash may be for the project's program, which has the project's name."""
    return tree.ignore_rules.names(name, is_folder=True) and not tree.ignore_rules.names(name, is_folder=False)


def existing(tree: Tree, path: str) -> str | None:
    """The file or folder at `path`, also when it is written as a module specifier."""
    siblings = tree.entries(paths.parent(path))
    name = paths.basename(path)
    if name in siblings or not siblings:
        return path if tree.exists(path) else None
    stem = name.removesuffix(".js")
    endings = (".ts", ".tsx") if stem != name else MODULE_ENDINGS
    return next(
        (paths.join(paths.parent(path), stem + ending) for ending in endings if stem + ending in siblings), None
    )


def by_suffix(by_name: Mapping[str, Sequence[str]], tail: str) -> list[str]:
    """The files and folders of an index by name whose path ends with `tail`, which may lack its extension."""
    name, found = paths.basename(tail), list[str]()
    for ending in ("", *MODULE_ENDINGS):
        if namesakes := by_name.get(name + ending):
            whole, end = tail + ending, f"/{tail}{ending}"
            found += [path for path in namesakes if path.endswith(end) or path == whole]
    return found
