"""Frameworks and files that serve routes in ways that are not read."""

import re
from collections.abc import Iterable, Iterator

from scopeatlas.code.roles import SCRIPTS
from scopeatlas.code.routes.sources import Sources
from scopeatlas.model import paths
from scopeatlas.model.contract import Unread

MANIFESTS = ("package.json", "pyproject.toml", "pom.xml", "go.mod", "Cargo.toml")
IN_SCRIPTS = tuple(
    re.compile(
        rb"""%b['"](hono|fastify|@koa/router|koa-router|@hapi/hapi|itty-router|elysia|restify|@remix-run/node"""
        rb"""|@remix-run/server-runtime|@sveltejs/kit|h3)['"]""" % opening
    )
    for opening in (rb"from ", rb"require\(")
)
IMPORTS = (
    *((SCRIPTS, sign) for sign in IN_SCRIPTS),
    (("Python",), re.compile(rb"from (django\.urls|starlette\.routing|sanic|litestar|aiohttp\.web|bottle) import")),
    (("Java",), re.compile(rb"import ((?:javax|jakarta)\.ws\.rs)\.(?:Path|\*);")),
    (("Go",), re.compile(rb'"github\.com/(gin-gonic/gin|go-chi/chi|labstack/echo|gorilla/mux|gofiber/fiber)[/"]')),
    (("Go",), re.compile(rb"(http)\.(?:Handle|HandleFunc|NewServeMux)\(")),
    (("Rust",), re.compile(rb"use (axum|actix_web|rocket)::")),
)
REWRITES = re.compile(r"(?:next\.config|middleware|proxy)\.[cm]?[jt]s|vercel\.json|nginx\.conf")
UNREAD_LANGUAGES = (".ex", ".rb", ".php", ".cs", ".kt", ".scala", ".swift", ".go", ".rs")
ROUTERS = re.compile(r"(?i)(?:rout(?:e[rs]?|ing)|controller|endpoints|routes/\w++)\.\w++$")


def frameworks(sources: Sources) -> Iterable[Unread]:
    """Each once for a project."""
    found: dict[tuple[str, bytes], Unread] = {}
    for path, sign in _imports(sources):
        line = sign.string.count(b"\n", 0, sign.start()) + 1
        place = Unread(path, line, f"The handlers of `{sign[1].decode()}` are not read.")
        found.setdefault((sources.project(path, *MANIFESTS), sign[1]), place)
    return found.values()


def files(sources: Sources) -> set[str]:
    """All that import such a framework, are named like a router, or may send a request on to another path."""
    rewriting = (path for path in sources.paths if REWRITES.fullmatch(paths.basename(path)))
    routers = (path for path in sources.paths if path.endswith(UNREAD_LANGUAGES) and ROUTERS.search(path))
    return {path for path, _ in _imports(sources)}.union(rewriting, routers)


def _imports(sources: Sources) -> Iterator[tuple[str, re.Match[bytes]]]:
    for languages, sign in IMPORTS:
        for path in sources.with_sign(languages, sign):
            yield from ((path, found) for found in sign.finditer(sources.content(path)))
