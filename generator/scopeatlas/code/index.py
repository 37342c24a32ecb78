"""The repository's code files and the imports between them. Get it with `atlas.derive(CodeIndex)`."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from scopeatlas.code.outline import Dependency
from scopeatlas.code.reader import LANGUAGES, read_outlines
from scopeatlas.code.roles import Role, language_of, role_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.grouping import grouped
from scopeatlas.model.limits import MAX_SOURCE_BYTES
from scopeatlas.model.wording import count, listing

ONLY_COUNTED = ("fixture", "vendored")


class CodeIndex:
    """`files` are the code files that were read. Fixtures and vendored code are only counted.

    `edges` has one entry for each importer and imported file, which may be any file of the repository.
    """

    def __init__(self, atlas: Atlas) -> None:
        tree = atlas.tree
        included = set(atlas.included_paths)
        code = [path for path in tree.files if language_of(path) and tree.real_file(path) == path]
        self.roles: dict[str, Role] = {path: role_of(path) for path in code if path in included}
        wanted = [path for path, role in self.roles.items() if role not in ONLY_COUNTED]
        self.files = read_outlines(tree, wanted)
        self.roles.update((path, "generated") for path, file in self.files.items() if file.is_generated)
        self._excluded = len(code) - len(self.roles)
        self._unread = len(wanted) - len(self.files)
        found: list[Dependency] = []
        for language in dict.fromkeys(LANGUAGES.values()):
            own = {path: file for path, file in self.files.items() if LANGUAGES.get(language_of(path)) is language}
            found += language.link(tree, own) if own else ()
        self.edges = _distinct(edge for edge in found if edge.target not in (None, edge.source))
        self.unresolved = sorted({(edge.source, edge.line) for edge in found if edge.target is None})

    def with_role(self, role: Role) -> list[str]:
        return [path for path in self.files if self.roles[path] == role]

    @cached_property
    def source(self) -> Mapping[str, int]:
        """The source files, with their lines."""
        return {path: self.files[path].lines for path in self.with_role("source")}

    @cached_property
    def source_edges(self) -> Sequence[tuple[str, str]]:
        return [
            (importer, target) for importer, target in self.edges if importer in self.source and target in self.source
        ]

    @cached_property
    def importers(self) -> Mapping[str, Sequence[str]]:
        return grouped((target, importer) for importer, target in self.edges)

    @cached_property
    def imports(self) -> Mapping[str, Sequence[str]]:
        return grouped(self.edges)

    @cached_property
    def notes(self) -> list[str]:
        """What the index lacks."""
        others = Counter(str(language_of(path)) for path in self.files if not is_resolved(path))
        aside = Counter(role for role in self.roles.values() if role in ONLY_COUNTED)
        left_out = {
            "in excluded folders": self._excluded,
            "among fixtures": aside["fixture"],
            "in vendored code": aside["vendored"],
            f"unreadable or over {MAX_SOURCE_BYTES:,} bytes": self._unread,
        }
        notes = []
        if others:
            named = [count(number, f"{language} file") for language, number in others.most_common()]
            notes.append(f"Imports are not resolved for {listing(named, most=len(named))}.")
        if self.unresolved:
            notes.append(f"Found no file for {count(len(self.unresolved), 'import')} of the repository's own code.")
        if reasons := [f"{count(number, 'code file')} {why}" for why, number in left_out.items() if number]:
            notes.append(f"Left out {listing(reasons)}.")
        return notes


def is_resolved(path: str) -> bool:
    """Whether the imports of this file's language are followed."""
    return language_of(path) in LANGUAGES


def reachable(start: Iterable[str], neighbours: Mapping[str, Sequence[str]]) -> set[str]:
    """`start`, and all that lies any number of steps from it."""
    found = set(start)
    pending = list(found)
    while pending:
        new = [path for path in neighbours.get(pending.pop(), ()) if path not in found]
        found.update(new)
        pending += new
    return found


def _distinct(found: Iterable[Dependency]) -> dict[tuple[str, str], Dependency]:
    """Of several imports of one file, the first that is eager, else the first."""
    edges: dict[tuple[str, str], Dependency] = {}
    for edge in sorted(found, key=lambda edge: (edge.source, edge.target, not edge.eager, edge.line)):
        edges.setdefault((edge.source, str(edge.target)), edge)
    return edges
