"""FastAPI and Flask: decorated handlers, and the mounts of routers, blueprints and applications."""

import re
from collections.abc import Iterator

from ast_grep_py import Relation, SgNode

from scopeatlas.code.outline import field_text
from scopeatlas.code.routes.addresses import HOLE, Found
from scopeatlas.code.routes.routers import GIVEN_A_ROUTER, UNTRACED, Endpoint, Mount, Router, Routers
from scopeatlas.code.routes.sources import Sources
from scopeatlas.code.routes.syntax import Call, as_call, calls_in, decorators_in, text, texts, to_method
from scopeatlas.code.symbols.source_file import SourceFile
from scopeatlas.model.contract import ANY, METHODS, Unread

IMPORTS = {"FastAPI": re.compile(rb"fastapi\b"), "Flask": re.compile(rb"flask\b")}
SIGNS = (
    re.compile(rb"@[\w.]++(?:(?<=\.get)|(?<=\.post)|(?<=\.put)|(?<=\.patch)|(?<=\.delete)|(?<=route))\("),
    re.compile(rb"\.(?:include_router|register_blueprint|mount|add_api_route|add_url_rule|add_resource)\("),
    re.compile(rb"FastAPI\("),
    re.compile(rb"Flask\("),
)
# By the end of the class's name, which a subclass usually keeps.
MAKERS = {"FastAPI": "FastAPI", "Router": "FastAPI", "Flask": "Flask", "Blueprint": "Flask"}
VERBS = {method.lower(): method for method in METHODS}
DECORATORS = (*VERBS, "route", "api_route")
MOUNTERS = ("include_router", "register_blueprint", "mount")
ADDERS = ("add_api_route", "add_url_rule")
GIVEN: tuple[Relation, ...] = (GIVEN_A_ROUTER, {"field": "arguments", "has": {"regex": rf"\.(?:{'|'.join(VERBS)})$"}})


def routes(sources: Sources) -> Iterator[Found]:
    used = [via for via, sign in IMPORTS.items() if sources.with_sign(("Python",), sign)]
    if used:
        yield from PythonApps(sources).routes(used[0])


class PythonApps:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._resolver = sources, sources.resolver
        self._routers = Routers(sources.resolver, self._made_by)
        self._endpoints: list[Endpoint] = []

    def routes(self, via: str) -> Iterator[Found]:
        for file in self._sources.parsed(("Python",), *SIGNS):
            decorators = decorators_in(file)
            for call in calls_in(file, to_method(*DECORATORS, *ADDERS, *MOUNTERS, "add_resource"), *GIVEN):
                if call.name in ADDERS or (call.name in DECORATORS and call.node in decorators):
                    yield from self._handler(file, call)
                elif call.name in MOUNTERS:
                    self._mount(file, call)
                elif call.name == "add_resource":
                    yield Unread(file.path, call.line, "The resources of Flask-RESTful are not read.")
                elif call.node in decorators and self._wraps_a_verb(file, call):
                    yield Unread(file.path, call.line, f"The handlers that `@{call.name}` adds are not read.")
                elif call.name not in DECORATORS:
                    self._routers.pass_on(file, call)
        for endpoint in self._endpoints:
            yield from self._routers.served(endpoint, via)

    def _made_by(self, file: SourceFile, call: Call) -> Router | SgNode | None:
        maker = next((ending for ending in MAKERS if call.name.endswith(ending)), None)
        if maker is None:
            return None
        prefix = text(self._resolver, file, call.options.get("prefix") or call.options.get("url_prefix"))
        return Router(file.path, call.node, MAKERS[maker], maker in IMPORTS, prefix)

    def _wraps_a_verb(self, file: SourceFile, call: Call) -> bool:
        """As in `@guarded(router.get, "/items")`."""
        verbs = (argument for argument in call.arguments if field_text(argument, "attribute") in VERBS)
        return any(self._routers.at(file, verb.field("object")) for verb in verbs)

    def _handler(self, file: SourceFile, call: Call) -> Iterator[Unread]:
        path = text(self._resolver, file, call.argument(0, "path", "rule"))
        router = self._routers.at(file, call.receiver)
        if router is None:
            # `@mock.patch("a.b")` looks much the same.
            if path.startswith("/"):
                yield Unread(file.path, call.line, UNTRACED)
            return
        for method in self._methods(file, call):
            self._endpoints.append(Endpoint(router, method, path, file.path, call.line))

    def _methods(self, file: SourceFile, call: Call) -> list[str]:
        if call.name in VERBS:
            return [VERBS[call.name]]
        if listed := call.options.get("methods"):
            return [ANY if HOLE in method else method.upper() for method in texts(self._resolver, file, listed)]
        views = (as_call(argument) for argument in (*call.arguments, *call.options.values()))
        return [ANY if any(view and view.name == "as_view" for view in views) else "GET"]

    def _mount(self, file: SourceFile, call: Call) -> None:
        if call.name == "mount":
            child, prefix = call.argument(1, "app"), call.argument(0, "path")
        else:
            child = call.argument(0, "router", "blueprint")
            prefix = call.options.get("prefix") or call.options.get("url_prefix")
        if parent := self._routers.at(file, call.receiver):
            mount = Mount(parent, text(self._resolver, file, prefix), replaces="url_prefix" in call.options)
            for router in self._routers.each(file, child):
                self._routers.mount(router, mount)
