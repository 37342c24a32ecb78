"""Keeps a graph of any size legible: clusters first, then the files of one cluster."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import networkx

from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile, Edge
from scopeatlas.model.wording import count
from scopeatlas.render.picture import Columns, Node, Picture, draw, file_node
from scopeatlas.render.plan import page_name

MOST_BOXES = 40
MOST_COLUMNS = 4
MOST_DEPTH = 6
CURVES_PER_BOX = 1.4


class Member(NamedTuple):
    """A row of the table twin: a file or a cluster, with its links to the others of its view."""

    node: Node
    links_in: int
    links_to: Sequence[Node]


class View(NamedTuple):
    page: str
    title: str
    parent: str
    file_count: int
    members: Sequence[Member]
    picture: Picture
    undrawn_links: int


def views(
    files: Mapping[str, ContextFile], edges: Sequence[Edge], page: str, title: str, parent: str = "", depth: int = 0
) -> Iterator[View]:
    """The view of these files, then those of its clusters. `edges` are the links among them."""
    groups = _groups(list(files), edges) if len(files) > MOST_BOXES and depth < MOST_DEPTH else {}
    groups = {name: group for name, group in groups.items() if 1 < len(group) < len(files)}
    node_of = {path: file_node(file) for path, file in files.items()}
    for name, group in groups.items():
        cluster = Node(
            name, _label(name), count(len(group), "file"), page_name("clusters", f"{page} {name}", name), "cluster"
        )
        node_of.update(dict.fromkeys(group, cluster))
    inside: dict[str, list[Edge]] = {name: [] for name in groups}
    graph: networkx.DiGraph[Node] = networkx.DiGraph()
    graph.add_nodes_from(sorted(node_of.values()))
    for edge in edges:
        source, target = node_of[edge.source], node_of[edge.target]
        if source != target:
            weight = graph.get_edge_data(source, target, {"weight": 0})["weight"]
            graph.add_edge(source, target, weight=weight + 1, kind=edge.kind)
        elif source.key in inside:
            inside[source.key].append(edge)
    members = [Member(node, graph.in_degree(node), sorted(graph.successors(node))) for node in graph]
    yield View(page, title, parent, len(files), members, *_picture(graph, Counter(node_of.values())))
    for name, group in groups.items():
        inner_page, inner_title = node_of[group[0]].page, name if name.endswith(("/", "*")) else f"around {name}"
        yield from views({path: files[path] for path in group}, inside[name], inner_page, inner_title, page, depth + 1)


def _label(name: str) -> str:
    last = paths.basename(name.removesuffix("/"))
    return "loose files" if last == "*" else f"{last}/" if name.endswith("/") else f"around {last}"


def _groups(members: Sequence[str], edges: Sequence[Edge]) -> dict[str, list[str]]:
    """By the next folder down; in one flat folder, by who links to whom."""
    base = paths.common_folder(map(paths.parent, members))
    groups: dict[str, list[str]] = {}
    for path in members:
        first, slash, _ = paths.below(path, base).partition("/")
        groups.setdefault(f"{paths.join(base, first)}/" if slash else paths.join(base, "*"), []).append(path)
    if len(groups) == 1:
        return _communities(members, edges)
    boxes = len(groups)
    for name in sorted(groups, key=lambda name: len(groups[name])):
        boxes += len(groups[name]) - 1
        # A few files that lie beside the folders are the likely entry points, so they are always shown.
        if boxes <= MOST_BOXES // 2 or (name.endswith("*") and len(groups[name]) <= MOST_BOXES // 4):
            del groups[name]
    return groups


def _communities(members: Sequence[str], edges: Sequence[Edge]) -> dict[str, list[str]]:
    """Each is named after its best connected file."""
    # Numbers, unlike strings, keep their order in a set whatever the hash seed.
    number = {path: index for index, path in enumerate(members)}
    graph: networkx.Graph[int] = networkx.Graph((number[edge.source], number[edge.target]) for edge in edges)
    found = map(sorted, networkx.community.louvain_communities(graph, seed=1) if edges else ())
    return {members[max(group, key=graph.degree)]: [members[index] for index in group] for group in found}


def _picture(whole: "networkx.DiGraph[Node]", sizes: Mapping[Node, int]) -> tuple[Picture, int]:
    shown = sorted(sorted(whole, key=lambda node: (-whole.degree(node, "weight"), -sizes[node]))[:MOST_BOXES])
    graph: networkx.DiGraph[Node] = networkx.DiGraph()
    graph.add_nodes_from(shown)
    graph.add_edges_from((node, other) for node in shown for other in whole[node] if other in graph)
    parts = sorted(map(sorted, networkx.weakly_connected_components(graph)), key=lambda part: (-len(part), part))
    layered = [_layers(graph, part) for part in parts if len(part) > 1]
    alone = [part[0] for part in parts if len(part) == 1]
    rows = [[[node] for node in alone[start : start + MOST_COLUMNS]] for start in range(0, len(alone), MOST_COLUMNS)]
    spine = {pair for _, pairs in layered for pair in pairs}
    column = {node: index for columns, _ in layered for index, nodes in enumerate(columns) for node in nodes}
    # A line that skipped a column would pass behind a box, and seem to end there.
    short = [(source, target) for source, target in graph.edges if abs(column[source] - column[target]) <= 1]
    short.sort(key=lambda pair: (pair not in spine, column[pair[0]] >= column[pair[1]], -whole.edges[pair]["weight"]))
    drawn = short[: int(len(shown) * CURVES_PER_BOX)]
    links = [(source.key, target.key, whole[source][target]["kind"]) for source, target in drawn]
    return draw([*(columns for columns, _ in layered), *rows], links), whole.number_of_edges() - len(drawn)


def _layers(graph: "networkx.DiGraph[Node]", part: Sequence[Node]) -> tuple[Columns, list[tuple[Node, Node]]]:
    """Columns by distance from the nodes that nothing links to, and the links by which each node was reached."""
    columns: list[list[Node]] = [[] for _ in range(MOST_COLUMNS)]
    depth: dict[Node, int] = {}
    spine: list[tuple[Node, Node]] = []
    for root in sorted(
        part, key=lambda node: (node.tone != "entry", graph.in_degree(node) > 0, -graph.out_degree(node))
    ):
        if root not in depth:
            # It stands just before the nearest node that it links to, so that this line can be drawn.
            placed = [target for target in graph[root] if target in depth]
            nearest = min(placed, key=depth.__getitem__, default=None)
            depth[root] = max(depth[nearest] - 1, 0) if nearest else 0
            spine += [(root, nearest)] if nearest else []
            for source, target in networkx.bfs_edges(graph, root):
                if target not in depth:
                    depth[target] = depth[source] + 1
                    spine.append((source, target))
    for node, distance in depth.items():
        columns[min(distance, MOST_COLUMNS - 1)].append(node)
    return columns, spine
