"""What the pages say about chains: costs, bars and gaps."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.chain import Chain, Row, Scope

HEAT_LEVELS = 5
# The strongest colour stands for at least this much, so that a light repository looks light.
LEAST_HOTTEST_BYTES = 24_000
# A skipped file that another agent gets is a gap from this share of the context, unless it only imports others.
GAP_SHARE = 0.1
MOST_STUB_BYTES = 300
FAULTY_SKIPS = ("over-budget", "unreadable", "inert-import", "missing-import")
MOST_SEGMENTS = 12


class Segment(NamedTuple):
    """A piece of a stacked bar. `kind` is a mode, `listed`, `cut` or `missing`."""

    kind: str
    size: int
    title: str
    label: str = ""


class Cell(NamedTuple):
    chain: Chain
    heat: int
    gaps: Sequence[Scope]

    @property
    def is_cut(self) -> bool:
        is_dropped = any(item.cause == "over-budget" for item in self.chain.skipped)
        return is_dropped or any(scope.cut_line for scope in self.chain.scopes)


class Line(NamedTuple):
    """A row of the matrix."""

    row: Row
    cells: Sequence[Cell]

    @property
    def heaviest(self) -> int:
        return max(cell.chain.loaded_bytes for cell in self.cells)


class Launch(NamedTuple):
    """What an agent that starts at the root has in context before the first message."""

    agent: str
    loaded_bytes: int
    entry_count: int
    listed_bytes: int
    heaviest: Row
    segments: Sequence[Segment]


def matrix(rows: Sequence[Row]) -> list[Line]:
    most = max([LEAST_HOTTEST_BYTES, *(chain.loaded_bytes for row in rows for chain in row.chains.values())])
    return [Line(row, list(_cells(row, most))) for row in rows if row.chains]


def _cells(row: Row, most: int) -> Iterator[Cell]:
    loaded = {scope.real_path: scope for chain in row.chains.values() for scope in _without_stubs(chain)}
    for chain in row.chains.values():
        # Where an agent has a file of its own, another agent's file in that folder is no loss.
        served = {paths.parent(scope.path) for scope in _without_stubs(chain)}
        skipped = {
            item.real_path
            for item in chain.skipped
            if item.cause in FAULTY_SKIPS
            or (item.cause in ("shadowed", "not-read") and paths.parent(item.path) not in served)
        }
        lost = sorted((skipped & loaded.keys()) - {scope.real_path for scope in chain.scopes})
        size = chain.loaded_bytes
        gaps = [loaded[path] for path in lost if loaded[path].loaded_bytes >= size * GAP_SHARE]
        yield Cell(chain, -(-HEAT_LEVELS * size // most), gaps)


def _without_stubs(chain: Chain) -> list[Scope]:
    importers = {scope.imported_by for scope in chain.scopes}
    return [scope for scope in chain.scopes if scope.size > MOST_STUB_BYTES or scope.path not in importers]


def segments(scopes: Sequence[Scope], listed_bytes: int = 0, gaps: Iterable[Scope] = ()) -> list[Segment]:
    pieces, names = [], Counter(paths.basename(scope.path) for scope in scopes)
    shown: set[str] = set()
    for scope in scopes[:MOST_SEGMENTS]:
        name = paths.basename(scope.path)
        label = name if names[name] == 1 else scope.path
        if scope.path in shown:
            label = f"{label} again"
        shown.add(scope.path)
        pieces.append(Segment(scope.mode, scope.loaded_bytes, scope.path, label))
        if scope.cut_line:
            title = f"{scope.path}, cut from line {scope.cut_line}"
            pieces.append(Segment("cut", scope.size - scope.loaded_bytes, title, "cut"))
    if rest := scopes[MOST_SEGMENTS:]:
        pieces.append(Segment(rest[-1].mode, sum(scope.loaded_bytes for scope in rest), f"{len(rest):,} more files"))
    pieces.append(Segment("listed", listed_bytes, "Names and descriptions", "descriptions"))
    pieces += [
        Segment("missing", scope.loaded_bytes, f"{scope.path}, not loaded", f"not loaded: {scope.path}")
        for scope in gaps
    ]
    return [piece for piece in pieces if piece.size > 0]


def longest(bars: Iterable[Sequence[Segment]]) -> int:
    return max((sum(piece.size for piece in bar) for bar in bars), default=0)


def launches(atlas: Atlas) -> list[Launch]:
    return [_launch(atlas, agent) for agent in atlas.agents]


def _launch(atlas: Atlas, agent: str) -> Launch:
    chain = atlas.chain(agent)
    scopes = [scope for scope in chain.scopes if scope.mode == "always"]
    listings = [listing for listing in chain.listings if listing.mode == "always"]
    listed_bytes = sum(listing.size for listing in listings)
    return Launch(
        agent,
        sum(scope.loaded_bytes for scope in scopes),
        sum(len(listing.entries) for listing in listings),
        listed_bytes,
        max(atlas.rows, key=lambda row: row.chains[agent].loaded_bytes),
        segments(scopes, listed_bytes),
    )
