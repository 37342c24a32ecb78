"""The shape of the source: clusters, hubs, bridges and cycles. Tests are not part of it."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import networkx as nx

from scopeatlas.code.index import CodeIndex
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.grouping import grouped

# Past this many files the clustering works on folders, and past this many folders on their parents.
MOST_UNITS = 500
FEWEST_IN_CLUSTER = 3
SEED = 1


class Cluster(NamedTuple):
    """`name` is the folder that holds most of it, with its `core`, the most imported file, where that is ambiguous."""

    name: str
    core: str
    files: Sequence[str]


class Cycle(NamedTuple):
    """Each of `files` leads to every other. `loop` is one shortest way round."""

    files: Sequence[str]
    loop: Sequence[str]


class Structure:
    """Get it with `atlas.derive(Structure)`."""

    def __init__(self, atlas: Atlas) -> None:
        self._index = atlas.derive(CodeIndex)
        self._edges = self._index.source_edges
        self._fan_in = Counter(target for _, target in self._edges)

    @cached_property
    def hubs(self) -> list[tuple[str, int]]:
        """The files that several source files import, most imported first."""
        return _ranked({path: number for path, number in self._fan_in.items() if number > 1})

    @cached_property
    def clusters(self) -> list[Cluster]:
        """Groups that import each other more than they import the rest, largest first."""
        unit = _units(sorted({path for edge in self._edges for path in edge}))
        weights = Counter(tuple(sorted((unit[importer], unit[target]))) for importer, target in self._edges)
        graph: nx.Graph[int] = nx.Graph()
        graph.add_weighted_edges_from((one, other, weight) for (one, other), weight in sorted(weights.items()))
        communities = nx.community.louvain_communities(graph, seed=SEED) if weights else []
        community_of = {member: number for number, members in enumerate(communities) for member in members}
        groups = grouped((community_of[member], path) for path, member in unit.items())
        large = sorted((g for g in groups.values() if len(g) >= FEWEST_IN_CLUSTER), key=lambda g: (-len(g), g[0]))
        found = [Cluster(_home(files), max(files, key=self._fan_in.__getitem__), files) for files in large]
        names = Counter(cluster.name for cluster in found)
        return [_with_a_distinct_name(c) if names[c.name] > 1 or c.name == paths.ROOT else c for c in found]

    @cached_property
    def _cluster_of(self) -> dict[str, int]:
        return {path: number for number, cluster in enumerate(self.clusters) for path in cluster.files}

    @cached_property
    def _crossings(self) -> list[tuple[str, str]]:
        of = self._cluster_of
        return [(one, other) for one, other in self._edges if one in of and other in of and of[one] != of[other]]

    @cached_property
    def flows(self) -> Counter[tuple[int, int]]:
        """The number of imports from one cluster to another, by their places in `clusters`."""
        return Counter((self._cluster_of[importer], self._cluster_of[target]) for importer, target in self._crossings)

    @cached_property
    def bridges(self) -> list[tuple[str, int]]:
        """The files that are tied to several other clusters, with the number of those."""
        ties = {(one, self._cluster_of[other]) for edge in self._crossings for one, other in (edge, edge[::-1])}
        return _ranked({path: number for path, number in Counter(path for path, _ in ties).items() if number > 1})

    @cached_property
    def cycles(self) -> list[Cycle]:
        """Among the imports that run when a file loads, largest first."""
        graph: nx.DiGraph[str] = nx.DiGraph([edge for edge in self._edges if self._index.edges[edge].eager])
        knots = [sorted(files) for files in nx.strongly_connected_components(graph) if len(files) > 1]
        return [Cycle(files, _loop(graph, files)) for files in sorted(knots, key=lambda files: (-len(files), files))]


def _ranked(numbers: dict[str, int]) -> list[tuple[str, int]]:
    return sorted(numbers.items(), key=lambda item: (-item[1], item[0]))


def _units(files: list[str]) -> dict[str, int]:
    """Numbers stand for the units, because networkx keeps sets of them and strings hash differently in each run."""
    units = files
    depth = max((path.count("/") for path in files), default=0)
    while len(set(units)) > MOST_UNITS and depth >= 0:
        units = ["/".join(path.split("/")[:-1][:depth]) for path in files]
        depth -= 1
    numbers = {name: number for number, name in enumerate(sorted(set(units)))}
    return {path: numbers[name] for path, name in zip(files, units, strict=True)}


def _home(files: list[str]) -> str:
    """The deepest folder that holds most of the files."""
    held = Counter(folder for path in files for folder in paths.lineage(paths.parent(path)))
    return max((f for f, number in held.items() if 2 * number > len(files)), key=lambda f: len(paths.lineage(f)))


def _with_a_distinct_name(cluster: Cluster) -> Cluster:
    is_scattered = cluster.name == paths.ROOT
    name = f"around {cluster.core}" if is_scattered else f"{cluster.name} ({paths.basename(cluster.core)})"
    return cluster._replace(name=name)


def _loop(graph: "nx.DiGraph[str]", files: list[str]) -> list[str]:
    members = set(files)
    inside = [(path, target) for path in files for target in graph[path] if target in members]
    knot: nx.DiGraph[str] = nx.DiGraph(inside)
    start = max(files, key=lambda path: len(knot.pred[path]))
    distances = nx.single_source_shortest_path_length(knot, start)
    return nx.shortest_path(knot, start, min(knot.pred[start], key=lambda last: (distances[last], last)))
