"""Routers that are mounted on each other, as in Express, FastAPI and Flask, and the prefixes that they end up with."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ast_grep_py import Relation, SgNode

from scopeatlas.code.outline import line_of
from scopeatlas.code.routes.addresses import HOLE, Found, handler
from scopeatlas.code.routes.syntax import LISTS, MOST_NESTED, Call, as_call, constant
from scopeatlas.code.symbols.grammar import Declaration, first_part, parts
from scopeatlas.code.symbols.javascript import bare
from scopeatlas.code.symbols.resolver import Resolver
from scopeatlas.code.symbols.source_file import SourceFile
from scopeatlas.model.contract import Unread

MOST_PREFIXES = 50
GIVEN_A_ROUTER: Relation = {
    "field": "arguments",
    "has": {"regex": r"(?i)^[\w.]*(?:app|application|api|router|routes|server|bp|blueprint)$"},
}
UNTRACED = "This may be a handler, on a router that could not be traced."
LOOPS = ("for_statement", "for_in_statement")
PARAMETER_LISTS = ("formal_parameters", "parameters")


class Router(NamedTuple):
    """`node` is the call that makes it or, when `via` is empty, a parameter that may receive one."""

    path: str
    node: SgNode
    via: str = ""
    is_app: bool = False
    prefix: str = ""


class Mount(NamedTuple):
    """With `replaces`, the prefix takes the place of the router's own."""

    parent: Router
    prefix: str
    replaces: bool = False


class Endpoint(NamedTuple):
    router: Router
    method: str
    path: str
    file: str
    line: int


class Routers:
    """`made_by` knows the calls of one language that make a router or pass one on."""

    def __init__(self, resolver: Resolver, made_by: Callable[[SourceFile, Call], Router | SgNode | None]) -> None:
        self._resolver, self._made_by = resolver, made_by
        self._mounts: dict[Router, list[Mount]] = {}
        self._known: dict[SgNode, Router | None] = {}

    def at(self, file: SourceFile, node: SgNode | None) -> Router | None:
        """The router that an expression stands for, through variables, imports and the results of functions."""
        trail: list[SgNode] = []
        found: Router | tuple[SourceFile, SgNode | None] | None = file, node
        while found and not isinstance(found, Router):
            home, value = found[0], bare(found[1])
            if value is None or value in self._known:
                found = self._known[value] if value else None
                break
            # Marked at once, so that a circle of names ends.
            self._known[value] = None
            trail.append(value)
            found = self._behind(home, value)
        router = found if isinstance(found, Router) else None
        self._known.update(dict.fromkeys(trail, router))
        return router

    def _behind(self, file: SourceFile, node: SgNode) -> Router | tuple[SourceFile, SgNode | None] | None:
        if node.kind() in ("assignment", "assignment_expression"):
            return file, node.field("right")
        call = as_call(node)
        if call and (made := self._made_by(file, call)):
            return made if isinstance(made, Router) else (file, made)
        for home, declaration in self._resolver.declarations(file, node):
            if function := function_of(declaration):
                return (home, _result(function)) if call else None
            if declaration.value:
                return home, declaration.value
            if (holder := declaration.node.parent()) and holder.kind() in PARAMETER_LISTS:
                return Router(home.path, declaration.node)
        return None

    def each(self, file: SourceFile, node: SgNode | None) -> list[Router]:
        """Like `at`, and also for a list of routers, or the variable of a loop over one."""
        for home, declaration in self._resolver.declarations(file, node):
            if (loop := declaration.node.parent()) and loop.kind() in LOOPS:
                file, node = home, loop.field("right")
        home, listed = constant(self._resolver, file, node)
        items = [(home, item) for item in parts(listed)] if listed and listed.kind() in LISTS else [(file, node)]
        return [router for item in items if (router := self.at(*item))]

    def mount(self, router: Router, mount: Mount) -> None:
        if router != mount.parent and mount not in self._mounts.setdefault(router, []):
            self._mounts[router].append(mount)

    def pass_on(self, file: SourceFile, call: Call) -> None:
        """Notes the routers that a call such as `addRoutes(app)` gives to a function."""
        for index, argument in enumerate(call.arguments):
            router = self.at(file, argument)
            if not (router and router.via):
                continue
            for home, declaration in self._resolver.declarations(file, call.node):
                function = function_of(declaration)
                for parameter in parts(function.field("parameters") if function else None)[index : index + 1]:
                    self.mount(Router(home.path, parameter), Mount(router, ""))

    def is_traced(self, router: Router) -> bool:
        return bool(router.via or router in self._mounts)

    def served(self, endpoint: Endpoint, via: str) -> Iterator[Found]:
        """`via` is the framework of a router that cannot be traced to where it is made."""
        for top, prefix in self._prefixes(endpoint.router):
            name = top.via or via
            if HOLE in prefix:
                router = endpoint.router
                yield Unread(router.path, line_of(router.node), f"A prefix of this {name} router is computed.")
                continue
            yield handler(
                endpoint.method, prefix, endpoint.path, endpoint.file, endpoint.line, name, partial=not top.is_app
            )
            if not top.is_app:
                reason = f"No mount of this {name} router could be followed, so its paths may lack a prefix."
                yield Unread(top.path, line_of(top.node), reason)

    def _prefixes(self, router: Router) -> list[tuple[Router, str]]:
        """For each way up, the router at its top and all the prefixes on the way."""
        found: list[tuple[Router, str]] = []
        pending = [(router, "", [router])]
        while pending and len(found) + len(pending) < MOST_PREFIXES * MOST_NESTED:
            current, below, trail = pending.pop()
            mounts = [mount for mount in self._mounts.get(current, ()) if mount.parent not in trail]
            if not mounts or len(trail) > MOST_NESTED:
                found.append((current, _before(current.prefix, below)))
                continue
            for parent, prefix, replaces in mounts:
                inner = below if replaces else _before(current.prefix, below)
                pending.append((parent, _before(prefix, inner), [*trail, parent]))
        return found[:MOST_PREFIXES]


def _before(prefix: str, rest: str) -> str:
    return f"{prefix.rstrip('/')}/{rest.lstrip('/')}" if rest else prefix


def function_of(declaration: Declaration) -> SgNode | None:
    return next((node for node in (declaration.value, declaration.node) if node and node.field("parameters")), None)


def _result(function: SgNode) -> SgNode | None:
    """What its last statement returns."""
    body = function.field("body")
    if body is None or body.kind() not in ("block", "statement_block"):
        return body
    returns = [statement for statement in parts(body) if statement.kind() == "return_statement"]
    return first_part(returns[-1]) if returns else None
