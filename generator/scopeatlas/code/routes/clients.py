"""The calls of HTTP clients in JavaScript, Python and Java."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ast_grep_py import SgNode

from scopeatlas.code.roles import SCRIPTS
from scopeatlas.code.routes.addresses import HOLE, Found, spelled
from scopeatlas.code.routes.sources import Sources
from scopeatlas.code.routes.syntax import Call, as_call, calls_in, constant, decorators_in, hole, text
from scopeatlas.code.symbols.javascript import FUNCTION_VALUES
from scopeatlas.code.symbols.source_file import SourceFile
from scopeatlas.model.contract import ANY, METHODS, Route, Unread, is_fixed, segments
from scopeatlas.parse.redact import redacted

SIGNS = {
    SCRIPTS: (
        rb"etch[(<]",
        rb"axios",
        rb"useSWR",
        rb"""\.(?:get|post|put|patch|delete)(?:<|\(\s*+['"`{])""",
        rb"url: *['\"`]/",
    ),
    ("Python",): (
        rb"requests\b",
        rb"httpx",
        rb"aiohttp",
        rb"""\.(?:get|post|put|patch|delete|request)\(\s*+f?['"][/A-Z]""",
    ),
    ("Java",): (rb"Template\b", rb"\.uri\("),
}
VERBS = {method.lower(): method for method in METHODS}
REST_TEMPLATE = re.compile(r"(get|post|patch)For(?:Object|Entity|Location)")
LIBRARIES = ("fetch", "$fetch", "ofetch", "useFetch", "useSWR", "axios", "ky", "got", "superagent", "requests", "httpx")
CLIENT_NAME = re.compile(r"(?i)(?:api|client|https?|axios|instance|session|request|agent|service|fetcher|template)\)?$")
MAKERS = ("create", "extend", "Client", "AsyncClient", "Session", "ClientSession")
ORIGIN = re.compile(rf"(?:(?:\w+:)?//(?:[^/]*@)?([^/]*)|(?:{HOLE}\w+{HOLE})+)")
RELATIVE = re.compile(r"[\w-]++/")
UNKNOWN_BASE = hole("base")
HOLES = re.compile(rf"{HOLE}(\w+){HOLE}")


class Request(NamedTuple):
    """`base` is what a client puts before each address, with a hole where that is not known."""

    via: str
    method: str
    address: SgNode | None
    base: str = ""


def calls(sources: Sources) -> Iterator[Found]:
    for languages, signs in SIGNS.items():
        for file in sources.parsed(languages, *map(re.compile, signs)):
            decorators = decorators_in(file) if "Python" in languages else set()
            for call in calls_in(file):
                request = _spring(call) if "Java" in languages else _request(sources, file, call)
                if request and call.node not in decorators:
                    yield from _found(request, text(sources.resolver, file, request.address), file.path, call.line)


def _spring(call: Call) -> Request | None:
    if call.name == "uri" and (verb := as_call(call.receiver)) and verb.name in VERBS:
        return Request("WebClient", VERBS[verb.name], call.argument(0))
    if not (call.receiver and call.receiver.text().lower().endswith("resttemplate")):
        return None
    named = found[1] if (found := REST_TEMPLATE.fullmatch(call.name)) else call.name
    if call.name == "exchange" and (method := call.argument(1)):
        return Request("RestTemplate", VERBS.get(method.text().rpartition(".")[2].lower(), ANY), call.argument(0))
    return Request("RestTemplate", VERBS[named], call.argument(0)) if named in VERBS else None


def _request(sources: Sources, file: SourceFile, call: Call) -> Request | None:
    def method(node: SgNode | None) -> str:
        return VERBS.get(text(sources.resolver, file, node).lower(), ANY) if node else "GET"

    receiver = call.receiver.text()[-100:] if call.receiver else ""
    # The `url` of `post("/links", { url })` is data.
    is_first = call.arguments and call.arguments[0].kind() != "object"
    address, is_python = call.argument(0) if is_first else call.options.get("url"), file.path.endswith(".py")
    if call.name in LIBRARIES and receiver in ("", "window", "globalThis"):
        # Options that are not written out may hold any method.
        is_hidden = call.name != "useSWR" and any(argument.kind() != "object" for argument in call.arguments[1:])
        return Request(call.name, ANY if is_hidden else method(call.options.get("method")), address)
    if call.name in VERBS and call.receiver and not any(node.kind() in FUNCTION_VALUES for node in call.arguments):
        verb = VERBS[call.name]
    elif call.name == "request" and call.receiver and is_python:
        verb, address = method(call.argument(0, "method")), call.argument(1, "url")
    elif {"url", "method"} <= call.options.keys() and "request" in call.name.lower():
        return Request("client", method(call.options["method"]), call.options["url"], UNKNOWN_BASE)
    else:
        return None
    if receiver in LIBRARIES:
        return Request(receiver, verb, address)
    # `api.get("/items", listItems);` declares a handler, in a framework that is not read.
    is_statement = (holder := call.node.parent()) is not None and holder.kind() == "expression_statement"
    base = None if is_statement and call.arguments[1:] and not is_python else _base(sources, file, call)
    return None if base is None else Request("client", verb, address, base)


def _base(sources: Sources, file: SourceFile, call: Call) -> str | None:
    """None when the receiver is no HTTP client, as far as its making or its name shows."""
    home, value = constant(sources.resolver, file, call.receiver)
    made = as_call(value)
    if made and made.name in MAKERS and (made.receiver is None or made.receiver.text() in (*LIBRARIES, "aiohttp")):
        base = next((made.options[name] for name in ("baseURL", "base_url", "prefixUrl") if name in made.options), None)
        return text(sources.resolver, home, base) if base else UNKNOWN_BASE
    return UNKNOWN_BASE if call.receiver and CLIENT_NAME.search(call.receiver.text()[-100:]) else None


def _found(request: Request, written: str, file: str, line: int) -> Iterator[Found]:
    # A bare word, as in `session.get("user")`, is an address only to a client whose base is known.
    is_address = "/" in written or request.base != UNKNOWN_BASE
    base = request.base or (UNKNOWN_BASE if RELATIVE.match(written) else "")
    if base and is_address and not ORIGIN.match(written):
        written = f"{base.rstrip('/')}/{written.lstrip('/')}"
    origin = ORIGIN.match(written := re.split("[?#]", written)[0])
    path = written[origin.end() :] if origin else written
    # What is added straight after a word, such as `/items${query}`, is no segment.
    path = spelled(HOLES.sub(r"{\1}", re.sub(rf"(?<=[a-z{HOLE}]){HOLES.pattern}$", "", path)))
    host = origin[1] if origin and origin[1] and HOLE not in origin[1] else ""
    if path.startswith("/") and (any(map(is_fixed, segments(path))) or path == "/"):
        # Some secrets are known by the host before them.
        path = redacted(f"https://{host}{path}").removeprefix(f"https://{host}")
        is_partial = bool(origin and origin[1] is None)
        yield Route(path, request.method, file, line, request.via, is_partial, host)
    elif HOLE in written and request.via != "client":
        yield Unread(file, line, f"The address of this `{request.via}` call is computed.")
