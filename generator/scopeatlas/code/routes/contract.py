"""Gathers the routes of every framework. A framework is a module with a function from `Sources`, and one entry here."""

from itertools import takewhile

from scopeatlas.code.roles import SCRIPTS
from scopeatlas.code.routes import clients, express, nest, nextjs, openapi, python_apps, spring, unread
from scopeatlas.code.routes.addresses import API_PREFIX, Found, routes_among
from scopeatlas.code.routes.sources import Sources
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.contract import Contract, Route, Unread, is_fixed, segments

FRAMEWORKS = (express.routes, nest.routes, nextjs.routes, python_apps.routes, spring.routes)


def contract_of(atlas: Atlas) -> Contract:
    """Ask through `atlas.derive`."""
    sources = Sources(atlas.tree, atlas.included_paths)
    served, called = served_in(sources), [*clients.calls(sources), *spring.calls(sources)]
    handlers = {(found.file, found.line) for found in served if isinstance(found, Route)}
    calls = (found for found in called if (found.file, found.line) not in handlers)
    gaps = {found for found in (*served, *called, *unread.frameworks(sources)) if isinstance(found, Unread)}
    return Contract(routes_among(served), routes_among(calls), tuple(sorted(gaps)))


def served_in(sources: Sources) -> list[Found]:
    """An OpenAPI document wins: a handler in the source is added only when no document describes it."""
    sources.search_at_once(SCRIPTS, express.IMPORT, express.DECLARES, nest.CONTROLLER, *unread.IN_SCRIPTS)
    described = list(openapi.routes(sources))
    # A document may add a prefix, such as that of a gateway.
    endings = {(route.method, _shape(route)[start:]) for route in routes_among(described) for start in _starts(route)}
    written = (found for framework in FRAMEWORKS for found in framework(sources))
    return [
        *described,
        *(found for found in written if isinstance(found, Unread) or (found.method, _shape(found)) not in endings),
    ]


def _shape(route: Route) -> tuple[str, ...]:
    return tuple(segment if is_fixed(segment) else "{}" for segment in segments(route.path))


def _starts(route: Route) -> range:
    """How many segments the source may lack: those of a prefix such as `/api/v3`."""
    return range(1 + len(list(takewhile(API_PREFIX.fullmatch, segments(route.path)))))
