"""Lays files out as nested rectangles whose areas follow their sizes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from scopeatlas.model import paths
from scopeatlas.model.grouping import grouped

HEADER = 17
INSET = 2
# A folder is opened when it has this much room, and what gets less than the smallest tile is drawn as one.
OPENED_AREA = 11_000
OPENED_SIDE = 44
SMALLEST_TILE = 260


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def area(self) -> float:
        return self.width * self.height


class Tile(NamedTuple):
    """A file, a folder, or the small `rest` of the folder `path`. A frame has other tiles inside it."""

    box: Box
    path: str
    label: str
    files: Sequence[str]
    size: int
    is_frame: bool = False
    is_rest: bool = False


def treemap(sizes: Mapping[str, int], box: Box) -> list[Tile]:
    """Frames come before what they hold."""
    files = [path for path, size in sizes.items() if size]
    return list(_fill(sizes, files, paths.ROOT, box)) if files else []


def _fill(sizes: Mapping[str, int], files: Sequence[str], folder: str, box: Box) -> Iterator[Tile]:
    parts = _parts(sizes, files, folder, box)
    for part, place in zip(parts, _squarified([part.size for part in parts], box), strict=True):
        is_folder = len(part.files) > 1 and not part.is_rest
        opens = is_folder and place.area >= OPENED_AREA and min(place.width, place.height) >= OPENED_SIDE
        yield part._replace(box=place, is_frame=opens)
        if opens:
            inner = Box(place.x + INSET, place.y + HEADER, place.width - 2 * INSET, place.height - HEADER - INSET)
            yield from _fill(sizes, part.files, part.path, inner)


def _parts(sizes: Mapping[str, int], files: Sequence[str], folder: str, box: Box) -> list[Tile]:
    """What a folder holds, largest first. A folder that holds only one other is passed over."""
    groups = grouped((paths.below(path, folder).partition("/")[0], path) for path in files)
    parts = []
    for members in groups.values():
        path = paths.common_folder([members[0], members[-1]])
        parts.append(Tile(box, path, paths.below(path, folder), members, sum(sizes[file] for file in members)))
    smallest = SMALLEST_TILE * sum(part.size for part in parts) / box.area
    small = [part for part in parts if part.size < smallest]
    if len(small) > 1:
        rest = [path for part in small for path in part.files]
        parts = [part for part in parts if part.size >= smallest]
        parts.append(Tile(box, folder, f"{len(small):,} more", rest, sum(part.size for part in small), is_rest=True))
    return sorted(parts, key=lambda part: (-part.size, part.path))


def _squarified(sizes: list[int], box: Box) -> Iterator[Box]:
    """Rows along the shorter side, each as long as it keeps its tiles closer to squares (Bruls et al., 2000)."""
    scale = box.area / sum(sizes)
    areas = [size * scale for size in sizes]
    x, y, width, height = box
    while areas:
        side, length = max(min(width, height), 1e-6), 1
        while length < len(areas) and _worst(areas[: length + 1], side) <= _worst(areas[:length], side):
            length += 1
        row, areas = areas[:length], areas[length:]
        depth, along, is_column = sum(row) / side, 0.0, width >= height
        for area in row:
            yield Box(x, y + along, depth, area / depth) if is_column else Box(x + along, y, area / depth, depth)
            along += area / depth
        x, y, width, height = (
            (x + depth, y, width - depth, height) if is_column else (x, y + depth, width, height - depth)
        )


def _worst(row: list[float], side: float) -> float:
    squared_depth = (sum(row) / side) ** 2
    return max(row[0] / squared_depth, squared_depth / row[-1])
