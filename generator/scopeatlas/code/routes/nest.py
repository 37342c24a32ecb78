"""NestJS: the decorators of controllers, under the global prefix and version of their application."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ast_grep_py import SgNode

from scopeatlas.code.outline import of_kind
from scopeatlas.code.roles import SCRIPTS
from scopeatlas.code.routes.addresses import Found, handler, joined
from scopeatlas.code.routes.sources import Sources
from scopeatlas.code.routes.syntax import Call, as_call, calls_in, options_in, text, texts, to_method
from scopeatlas.code.symbols.grammar import first_part, parts
from scopeatlas.code.symbols.source_file import SourceFile
from scopeatlas.model.contract import ANY, METHODS, Unread

NEST = "NestJS"
CONTROLLER = re.compile(rb"@Controller\(")
SETUP = (re.compile(rb"setGlobalPrefix\("), re.compile(rb"enableVersioning\("), re.compile(rb"RouterModule\.register"))
MANIFESTS = ("package.json", "tsconfig.app.json")
VERBS = {method.capitalize(): method for method in METHODS} | {"All": ANY, "Sse": "GET"}


class Application(NamedTuple):
    """`versions` are the default ones, or None where the version is no part of the path."""

    prefix: str = ""
    unprefixed: tuple[str, ...] = ()
    versions: list[str] | None = None
    has_module_paths: bool = False


def routes(sources: Sources) -> Iterator[Found]:
    controllers = list(sources.parsed(SCRIPTS, CONTROLLER))
    applications: dict[str, Application] = {}
    if controllers:
        for file in sources.parsed(SCRIPTS, *SETUP):
            project = sources.project(file.path, *MANIFESTS)
            for call in calls_in(file, to_method("setGlobalPrefix", "enableVersioning", "register")):
                applications[project] = _set_up(sources, file, call, applications.get(project, Application()))
                if _is_module_paths(call):
                    yield Unread(
                        file.path, call.line, "The prefixes that `RouterModule` gives to modules are not read."
                    )
    for file in controllers:
        application = applications.get(sources.project(file.path, *MANIFESTS), Application())
        for node in of_kind(file.root, "class_declaration"):
            yield from _controller(sources, file, node, application)


def _is_module_paths(call: Call) -> bool:
    return call.name == "register" and call.receiver is not None and call.receiver.text() == "RouterModule"


def _set_up(sources: Sources, file: SourceFile, call: Call, application: Application) -> Application:
    if call.name == "setGlobalPrefix":
        excluded = (options_in(parts(entry)).get("path", entry) for entry in parts(call.options.get("exclude")))
        unprefixed = tuple(joined(text(sources.resolver, file, entry)) for entry in excluded)
        return application._replace(prefix=text(sources.resolver, file, call.argument(0)), unprefixed=unprefixed)
    if call.name == "enableVersioning" and ("type" not in call.options or "URI" in call.options["type"].text()):
        return application._replace(versions=_versions(sources, file, call.options.get("defaultVersion")))
    return application._replace(has_module_paths=True) if _is_module_paths(call) else application


def _versions(sources: Sources, file: SourceFile, node: SgNode | None) -> list[str]:
    written = texts(sources.resolver, file, node)
    return [f"v{version}" if version and "VERSION_NEUTRAL" not in version else "" for version in written]


def _decorators(nodes: list[SgNode]) -> dict[str, Call]:
    calls = (as_call(first_part(node)) for node in nodes if node.kind() == "decorator")
    return {call.name: call for call in calls if call}


def _methods(body: SgNode | None) -> Iterator[dict[str, Call]]:
    """The decorators of each member, which the grammar puts beside it."""
    above: list[SgNode] = []
    for node in parts(body):
        above.append(node)
        if node.kind() != "decorator":
            yield _decorators([*above, *parts(node)])
            above = []


def _controller(sources: Sources, file: SourceFile, node: SgNode, application: Application) -> Iterator[Found]:
    holder = node.parent()
    exported = parts(holder) if holder and holder.kind() == "export_statement" else []
    if not (controller := _decorators([*exported, *parts(node)]).get("Controller")):
        return
    has_options = any(argument.kind() == "object" for argument in controller.arguments)
    bases = texts(sources.resolver, file, controller.options.get("path") if has_options else controller.argument(0))
    for decorators in _methods(node.field("body")):
        version = decorators["Version"].argument(0) if "Version" in decorators else controller.options.get("version")
        versions = _versions(sources, file, version) if version and application.versions else application.versions
        for call in (call for name, call in decorators.items() if name in VERBS):
            for base, path, number in product(bases, texts(sources.resolver, file, call.argument(0)), versions or [""]):
                is_prefixed = joined(base, path) not in application.unprefixed
                prefix = joined(application.prefix if is_prefixed else "", number, base)
                yield handler(
                    VERBS[call.name], prefix, path, file.path, call.line, NEST, partial=application.has_module_paths
                )
