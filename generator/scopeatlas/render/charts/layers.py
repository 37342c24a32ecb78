"""Chooses what to draw of a graph, and in which column. Unlike a force layout, it is the same on every run."""

from collections.abc import Mapping, Sequence

import networkx

from scopeatlas.render.charts.picture import Columns, Node, Picture, draw

MOST_BOXES = 40
MOST_COLUMNS = 4
CURVES_PER_BOX = 1.4


def layered_picture(whole: "networkx.DiGraph[Node]", sizes: Mapping[Node, int]) -> tuple[Picture, int]:
    """The best connected and largest nodes, and the number of links that are not drawn."""
    weights = dict(whole.degree(weight="weight"))
    shown = sorted(sorted(whole, key=lambda node: (-weights[node], -sizes[node]))[:MOST_BOXES])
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
    """Columns by distance from the entry points, and the links by which each node was reached."""
    columns: list[list[Node]] = [[] for _ in range(MOST_COLUMNS)]
    depth: dict[Node, int] = {}
    spine: list[tuple[Node, Node]] = []
    roots = sorted(part, key=lambda node: (node.tone != "entry", bool(graph.pred[node]), -len(graph.succ[node])))
    for root in roots:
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
