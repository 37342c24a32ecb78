"""The manifests of one tree, today's or an earlier one, each read once."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar, cast

from scopeatlas.code.roles import role_of
from scopeatlas.model import paths
from scopeatlas.model.data import mapping
from scopeatlas.parse.configs import load_json, load_toml
from scopeatlas.repo.tree import Tree

Value = TypeVar("Value")


class Listing(NamedTuple):
    """What one manifest defines. When it `is_open`, it may define more than can be read without running it."""

    path: str
    names: frozenset[str]
    patterns: tuple[tuple[str, str], ...] = ()
    is_open: bool = False

    def has(self, name: str) -> bool:
        return name in self.names or any(name.startswith(start) and name.endswith(end) for start, end in self.patterns)


class Noun(NamedTuple):
    """A kind of thing that commands name, such as a script or a service, and the `files` that list it.

    A tool looks for such a file in the current `folder`, `upward` from it, or in the whole `repository`.
    """

    word: str
    files: tuple[str, ...]
    read: Callable[["Project", str], Listing]
    reach: Literal["folder", "upward", "repository"] = "upward"
    tool: str = ""

    def __repr__(self) -> str:
        """The same in every run, as the key of a cache must be."""
        return repr((self.word, self.files, self.reach, self.tool))

    def subject(self, name: str) -> str:
        """It makes a diagnostic's id. With a `tool`, a new noun takes no id from an older one of the same word."""
        return f"{self.tool} {self.word} {name}".lstrip()


class Project:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.json: Callable[[str], dict[str, Any]] = cache(lambda path: mapping(load_json(tree.read_text(path))))
        self.toml: Callable[[str], dict[str, Any]] = cache(lambda path: load_toml(tree.read_text(path)))
        self.listing: Callable[[Noun, str], Listing] = cache(lambda noun, path: noun.read(self, path))
        self.definers: Callable[[Noun], Mapping[str, Sequence[Listing]]] = cache(self._definers)
        self._derived: dict[Callable[..., Any], Any] = {}

    def derive(self, compute: Callable[["Project"], Value]) -> Value:
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        return cast(Value, self._derived[compute])

    def yaml(self, path: str) -> dict[str, Any]:
        from scopeatlas.parse.frontmatter import load_yaml

        return load_yaml(self.tree.read_text(path))

    def may_hide(self, path: str, name: str) -> bool:
        """Whether a manifest that cannot be parsed has the name in its text."""
        load = {".toml": self.toml, ".json": self.json}.get(paths.suffix(path))
        return load is not None and not load(path) and name in self.tree.read_text(path)

    def every(self, *names: str) -> list[str]:
        """The files with one of these names. `*.csproj` stands for all that end so."""
        endings = tuple(name[1:] for name in names if name.startswith("*"))
        matching = [name for name in self.tree.by_name if name.endswith(endings)] if endings else ()
        found = (path for name in (*names, *matching) for path in self.tree.by_name.get(name, ()))
        return [path for path in found if "node_modules/" not in path and self.tree.is_file(path)]

    def own(self, *names: str) -> list[str]:
        """Without those of fixtures and of other people's code."""
        return [path for path in self.every(*names) if role_of(path) not in ("vendored", "fixture")]

    def nearest(self, noun: Noun, folder: str) -> Listing | None:
        for above in [folder] if noun.reach == "folder" else reversed(paths.lineage(folder)):
            entries = self.tree.entries(above)
            if name := next((name for name in noun.files if name in entries), None):
                return self.listing(noun, paths.join(above, name))
        return None

    def _definers(self, noun: Noun) -> dict[str, list[Listing]]:
        found: dict[str, list[Listing]] = {}
        for listing in (self.listing(noun, path) for path in self.every(*noun.files)):
            for name in listing.names:
                found.setdefault(name, []).append(listing)
        return found
