"""The handlers that claims are held against. They are kept in the cache, so an edit elsewhere loads no parser."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from scopeatlas.code.routes.addresses import Found, routes_among
from scopeatlas.code.routes.sources import Sources
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.contract import Route, Unread
from scopeatlas.repo import cache
from scopeatlas.repo.tree import Tree


class Served(Struct, frozen=True):
    """`files` are all that have a framework's sign or a route, and those in `partly_read` have an unreadable one."""

    routes: tuple[Route, ...]
    files: frozenset[str]
    partly_read: frozenset[str]


class Kept(Struct, frozen=True):
    """It holds while the `signs` pick the same files, and the `state` of the listing and of what was `read` stays."""

    served: Served
    signs: dict[tuple[str, ...], set[str]]
    read: list[str]
    state: str


def served_today(atlas: Atlas, sources: Sources) -> Served:
    key = f"served {atlas.tree.place}"
    kept = cache.load(key, Kept) if atlas.tree.place else None
    if kept and kept.state == _state(atlas, kept.read):
        picked = (path for languages, signs in kept.signs.items() for path in sources.holding(languages, signs))
        if kept.served.files.issuperset(picked):
            return kept.served
    found = _found_in(sources)
    partly_read = frozenset(one.file for one in found if isinstance(one, Unread))
    served = Served(routes_among(found), frozenset({*sources.picked, *(one.file for one in found)}), partly_read)
    if atlas.tree.place:
        read = sorted(sources.tree.paths_read | served.files)
        cache.store(key, Kept(served, sources.signs, read, _state(atlas, read)))
    return served


def _state(atlas: Atlas, read: Iterable[str]) -> str:
    return _digest(*atlas.tree.files, "", *atlas.included_paths, "", *map(atlas.tree.read_text, read))


def _digest(*texts: str) -> str:
    return cache.digest("\0".join(texts).encode())


def served_then(atlas: Atlas, then: Tree, sha: str, today: Served, lost: Sequence[str]) -> Sequence[Route]:
    """Only the files that have routes today, and those that are `lost` since, are read as they were."""

    def read() -> tuple[Route, ...]:
        present = set(atlas.tree.files)
        files = atlas.exclusions.kept([path for path in then.files if path in today.files or path not in present])
        return routes_among(_found_in(Sources(then, files)))

    question = f"served {sha} {_digest(*sorted(today.files), *atlas.exclusions.kept(lost))}"
    return atlas.history.recall(question, tuple[Route, ...], read)


def _found_in(sources: Sources) -> list[Found]:
    from scopeatlas.code.routes.contract import served_in

    return served_in(sources)
