"""Express: `app.get(path, handler)`, `router.route(path)`, and the mounts of `use`."""

import re
from collections.abc import Iterator
from itertools import chain

from ast_grep_py import SgNode

from scopeatlas.code.roles import SCRIPTS
from scopeatlas.code.routes.addresses import Found
from scopeatlas.code.routes.routers import GIVEN_A_ROUTER, UNTRACED, Endpoint, Mount, Router, Routers, function_of
from scopeatlas.code.routes.sources import Sources
from scopeatlas.code.routes.syntax import (
    MOST_NESTED,
    NAMES,
    Call,
    as_call,
    calls_in,
    constant,
    options_in,
    text,
    texts,
    to_method,
)
from scopeatlas.code.symbols.grammar import DEFAULT, parts
from scopeatlas.code.symbols.javascript import FUNCTION_VALUES
from scopeatlas.code.symbols.source_file import SourceFile
from scopeatlas.model.contract import ANY, METHODS, Unread

EXPRESS = "Express"
PACKAGES = ("express", "express-promise-router")
IMPORT = re.compile(rb"""express(?<=['"]express)(?:-promise-router)?['"]""")
DECLARES = re.compile(
    rb"""\.(?:get|post|put|patch|delete|all|use|route)\(\s*+(?:['"`]/|[A-Za-z]\w*+(?:Router|Routes))"""
)
VERBS = {method.lower(): method for method in METHODS} | {"all": ANY}
PATH_NAME = re.compile(r"(?i)path|prefix|base|url|root|^(?:get|join|env)$")
ROUTER_NAME = re.compile(r"(?:app|router|server|\w+(?:App|Router))\b")


def routes(sources: Sources) -> Iterator[Found]:
    if sources.with_sign(SCRIPTS, IMPORT):
        yield from Express(sources).routes()


class Express:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._resolver = sources, sources.resolver
        self._routers = Routers(sources.resolver, self._made_by)
        self._endpoints: list[Endpoint] = []

    def routes(self) -> Iterator[Found]:
        for file in self._sources.parsed(SCRIPTS, IMPORT, DECLARES):
            for call in calls_in(file, to_method(*VERBS, "use"), GIVEN_A_ROUTER):
                yield from self._read(file, call)
        for endpoint in self._endpoints:
            router = endpoint.router
            if self._routers.is_traced(router) or ROUTER_NAME.match(router.node.text()):
                yield from self._routers.served(endpoint, EXPRESS)

    def _made_by(self, file: SourceFile, call: Call) -> Router | SgNode | None:
        if call.name in VERBS or call.name in ("use", "param", "set", "disable"):
            return call.receiver
        if call.name == "route" and (parent := self._routers.at(file, call.receiver)):
            router = Router(file.path, call.node, EXPRESS)
            for path in texts(self._resolver, file, call.argument(0)):
                self._routers.mount(router, Mount(parent, path))
            return router
        made = file.imported(call.node)
        if made and made.module in PACKAGES and set(made.names) <= {DEFAULT, "Router"}:
            is_app = made.module == "express" and "Router" not in made.names
            return Router(file.path, call.node, EXPRESS, is_app)
        return None

    def _read(self, file: SourceFile, call: Call) -> Iterator[Unread]:
        if call.name not in VERBS and call.name != "use":
            self._routers.pass_on(file, call)
        elif len(call.arguments) < 2 and call.name != "use" and not as_call(call.receiver):
            return  # `app.get("port")` reads a setting, and `names.get(key)` is no route at all.
        elif not (router := self._routers.at(file, call.receiver)):
            has_handler = len(call.arguments) > 1 and call.arguments[-1].kind() in FUNCTION_VALUES
            if has_handler and call.name != "use" and IMPORT.search(self._sources.content(file.path)):
                yield Unread(file.path, call.line, UNTRACED)
        elif call.name == "use":
            self._mount(file, call, router)
        else:
            made = as_call(router.node)
            has_path = not (made and made.name == "route")
            if len(call.arguments) > has_path:
                for path in texts(self._resolver, file, call.argument(0)) if has_path else [""]:
                    self._endpoints.append(Endpoint(router, VERBS[call.name], path, file.path, call.line))

    def _mount(self, file: SourceFile, call: Call, parent: Router) -> None:
        for home, path, router_node in self._table(file, call):
            if router := self._routers.at(home, router_node):
                self._routers.mount(router, Mount(parent, text(self._resolver, home, path)))
        mounted = [self._routers.each(file, argument) for argument in call.arguments]
        if not any(mounted):
            return
        # A parameter that comes before a router is taken for a path.
        is_router = len(mounted) == 1 or any(router.via for router in mounted[0])
        has_path = not (is_router or self._is_middleware(file, call.arguments[0]))
        for prefix in texts(self._resolver, file, call.arguments[0]) if has_path else [""]:
            for router in chain.from_iterable(mounted[1:] if has_path else mounted):
                self._routers.mount(router, Mount(parent, prefix))

    def _table(self, file: SourceFile, call: Call) -> Iterator[tuple[SourceFile, SgNode, SgNode]]:
        """The paths and routers of `table.forEach((row) => app.use(row.path, row.router))`, or of such a loop."""
        keys = [argument.text().rpartition(".")[2] for argument in call.arguments if argument.kind() in NAMES]
        if len(keys) <= 1:
            return
        for above in call.node.ancestors()[:MOST_NESTED]:
            each = as_call(above)
            listed = each.receiver if each and each.name == "forEach" else above.field("right")
            home, table = constant(self._resolver, file, listed)
            if not table or table.kind() != "array":
                continue
            for row in parts(table):
                cells = options_in(parts(row))
                if keys[0] in cells and keys[-1] in cells:
                    yield home, cells[keys[0]], cells[keys[-1]]

    def _is_middleware(self, file: SourceFile, first: SgNode) -> bool:
        """The first argument of `use` is a path or a function. What cannot be told counts as a computed path."""
        home, value = constant(self._resolver, file, first)
        if value is None or value.kind() in FUNCTION_VALUES:
            return True
        if call := as_call(value):
            return not PATH_NAME.search(call.name)
        found = [declaration for _, declaration in self._resolver.declarations(home, value)]
        taken = home.imported(value)
        is_library = taken is not None and not found and not taken.module.startswith(".")
        return any(map(function_of, found)) or (is_library and not PATH_NAME.search(value.text()))
