"""Divides the source into areas, and tells which of them could use instructions of their own."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from scopeatlas.code.index import CodeIndex
from scopeatlas.code.manifests import folders_with
from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.analyzers.reach import Reaches
from scopeatlas.model import paths
from scopeatlas.model.grouping import grouped
from scopeatlas.model.history import DAY

MANIFESTS = ("package.json", "pyproject.toml", "setup.py", "go.mod", "Cargo.toml", "pom.xml", "build.gradle")
LARGEST_SHARE = 0.3
RECENT_DAYS = 90
# Instructions at the root are enough for a project of this size, and an area below this one needs none of its own.
SMALL_PROJECT_LINES = 10_000
SMALL_AREA_LINES = 2_000
NOTABLE_SHARE = 0.05
SIDELINES = frozenset({"example", "examples", "samples", "demo", "demos", "playground", "templates", "docs"})


class Area(NamedTuple):
    """`scoped_lines` are those that a nested file or a glob rule reaches. `importers` are source files outside it."""

    folder: str
    files: int
    lines: int
    scoped_lines: int
    importers: int
    recently_changed: int


class Areas:
    """Get it with `atlas.derive(Areas)`."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._index = atlas.derive(CodeIndex)
        self._reaches = atlas.derive(Reaches)

    @cached_property
    def all(self) -> list[Area]:
        """Largest first."""
        source = self._index.source
        area_of = _divided(source, frozenset(folders_with(self._atlas.tree, *MANIFESTS)))
        outside = {(area_of[to], path) for path, to in self._index.source_edges if area_of[to] != area_of[path]}
        importers = Counter(folder for folder, _ in outside)
        members = grouped((folder, path) for path, folder in area_of.items())
        areas = (
            Area(
                folder,
                len(files),
                sum(source[path] for path in files),
                sum(source[path] for path in files if self._reaches.of(path) in ("folder", "glob")),
                importers[folder],
                sum(map(self._is_recent, files)),
            )
            for folder, files in members.items()
        )
        return sorted(areas, key=lambda area: (-area.lines, area.folder))

    def _is_recent(self, path: str) -> bool:
        commit = self._atlas.history.last_commit(path)
        return commit is not None and commit.timestamp >= self._recent_since

    @cached_property
    def _recent_since(self) -> int:
        return (self._atlas.history.now or 0) - RECENT_DAYS * DAY

    @cached_property
    def candidates(self) -> Sequence[Area]:
        """Areas without scoped instructions that have a notable share of the lines, importers or changes."""
        lines = sum(area.lines for area in self.all)
        importers = sum(area.importers for area in self.all) or 1
        changed = sum(area.recently_changed for area in self.all) or 1
        shares = {
            area: (area.lines / lines, area.importers / importers, area.recently_changed / changed)
            for area in self.all
            if lines >= SMALL_PROJECT_LINES and _could_use_instructions(area)
        }
        notable = (area for area in shares if max(shares[area]) >= NOTABLE_SHARE and not self._is_container(area))
        return sorted(notable, key=lambda area: -sum(shares[area]))

    def _is_container(self, area: Area) -> bool:
        """Instructions in its folder would mostly reach other areas."""
        return sum(other.lines for other in self.all if paths.is_within(other.folder, area.folder)) > 2 * area.lines


def _could_use_instructions(area: Area) -> bool:
    is_main_code = area.folder != paths.ROOT and SIDELINES.isdisjoint(area.folder.split("/"))
    return is_main_code and area.lines >= SMALL_AREA_LINES and 2 * area.scoped_lines < area.lines


def _divided(source: Mapping[str, int], packages: frozenset[str]) -> dict[str, str]:
    """An area is a package, or where that holds much of the code, the first folder below it that does not."""
    held = Counter[str]()
    for path, lines in source.items():
        held[paths.parent(path)] += lines
    below = Counter[str]()
    for folder, lines in held.items():
        below.update(dict.fromkeys(paths.lineage(folder), lines))
    area_of, most = {}, LARGEST_SHARE * held.total()
    for folder in held:
        steps = paths.lineage(folder)
        package = max(place for place, step in enumerate(steps) if step in packages or not place)
        area_of[folder] = next((step for step in steps[package:] if below[step] <= most), folder)
    return {path: area_of[paths.parent(path)] for path in source}
