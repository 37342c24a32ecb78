"""HTTP routes that instructions name, such as `GET /api/users/:id`. The source is read only when one does."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopeatlas.claims.claim import Claim
from scopeatlas.claims.sighting import Sighting, code_spans
from scopeatlas.claims.sources import Source, sources
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.contract import ANY, METHODS
from scopeatlas.model.document import Block, Fence

METHOD = "|".join(METHODS)
PATH = r"(?P<path>/[\w/{}\[\]<>:.$*@~-]*[\w/}\]>*])"
ALONE = re.compile(rf"{PATH}(?:\?\S*)?")
# The method may stand in the same code span, in one of its own or in the cell before.
WITH_METHOD = re.compile(rf"(?<![\w/-])(?P<method>{METHOD})(?: \|)? {PATH}")
ON_THIS_MACHINE = re.compile(rf"http://(?:localhost|127\.0\.0\.1)(?::\d+)?(?=/api/){PATH}")
LOOKS_LIKE_AN_API = re.compile(r"/(?:api|v\d+/api)/(?!.*\.\w{1,4}$).")
SPEAKS_OF_ROUTES = re.compile(r"(?i)\bend-?points?\b")
SIGNS = ("/api/", "ndpoint", "nd-point", *METHODS)


class Named(NamedTuple):
    seen: Sighting
    method: str
    path: str


def route_claims(atlas: Atlas) -> Sequence[Claim]:
    named = [route for source in atlas.derive(sources) for route in _named(source)]
    if not named:
        return ()
    from scopeatlas.claims.routes.evidence import Evidence

    evidence = Evidence(atlas)
    return [claim for route in named if (claim := evidence.judge(*route))]


def _named(source: Source) -> Iterator[Named]:
    if not any(map(source.document.text.__contains__, SIGNS)):
        return
    taken = set()
    parts: list[Block | Fence] = [*source.blocks, *source.document.fences]
    for part in parts:
        for found in (*WITH_METHOD.finditer(part.text), *ON_THIS_MACHINE.finditer(part.text)):
            taken.add((id(part), found.start("path")))
            seen = Sighting(source, part, found.start("path"), found["path"])
            yield Named(seen, found.groupdict().get("method", ANY), found["path"])
    for seen in code_spans(source):
        if (alone := ALONE.fullmatch(seen.text)) and (id(seen.part), seen.offset) not in taken:
            path = alone["path"]
            if LOOKS_LIKE_AN_API.match(path) or ("." not in path and SPEAKS_OF_ROUTES.search(seen.part.text)):
                yield Named(seen.piece(path), ANY, path)
