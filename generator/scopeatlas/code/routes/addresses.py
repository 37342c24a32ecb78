"""One spelling for the paths of every framework."""

import re
from collections.abc import Iterable

from scopeatlas.model.contract import Route, Unread
from scopeatlas.parse.redact import redacted

Found = Route | Unread
OPENAPI = "OpenAPI"
# Stands in a string for what is only known when the program runs, around a word that describes it.
HOLE = "\0"
# Segments that only say "this is an API".
API_PREFIX = re.compile(r"api|rest|v[\d.]+")
# Express writes what may be left out in braces.
OPTIONAL = re.compile(r"\{([/.:][^{}]*)\}")
REST = re.compile(r"\[\[?\.\.\.([\w-]+)\]\]?|<path:(\w+)>|\{(\w+):path\}|\{?\*(\w+)\}?|:(\w+)[*+]|(?<=/)\*\*?$")
ONE_SEGMENT = re.compile(
    r"\[([\w-]+)\]|<(?:[^<>:]+:)?([\w-]+)>|\$?\{([\w-]+)(?::(?:[^{}]|\{[^{}]*\})*)?\}"
    r"|(?<=[/.-]):(\w+)(?:\([^()]*\))?\??|(?<=/)\*(?=/)"
)


def spelled(path: str) -> str:
    """`:id`, `[id]`, `<int:id>` and `{id:[0-9]+}` become `{id}`, and what takes the rest of a path `{rest*}`."""
    path = REST.sub(lambda found: f"{{{_name(found, 'rest')}*}}", OPTIONAL.sub(r"\1", path))
    return ONE_SEGMENT.sub(lambda found: f"{{{_name(found, 'any')}}}", path)


def _name(parameter: re.Match[str], default: str) -> str:
    return parameter[parameter.lastindex] if parameter.lastindex else default


def joined(*pieces: str, keep_slash: bool = False) -> str:
    """`keep_slash` is for the frameworks to which a final slash makes another route."""
    path = "/" + "/".join(filter(None, (piece.strip("/") for piece in pieces)))
    return f"{path}/" if keep_slash and path != "/" and "".join(pieces).endswith("/") else path


def handler(method: str, prefix: str, path: str, file: str, line: int, via: str, *, partial: bool = False) -> Found:
    if HOLE in prefix + path:
        return Unread(file, line, f"The path of this {via} handler is computed.")
    keep_slash = via in ("FastAPI", "Flask")
    return Route(redacted(spelled(joined(prefix, path, keep_slash=keep_slash))), method, file, line, via, partial)


def routes_among(found: Iterable[Found]) -> tuple[Route, ...]:
    return tuple(sorted({route for route in found if isinstance(route, Route)}))
