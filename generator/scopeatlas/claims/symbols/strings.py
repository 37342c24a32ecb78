"""Names that code has only in quotes: keys such as `rooms.create`, and the tools of an MCP server."""

import re

from scopeatlas.claims.history import Past
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.symbols.evidence import Evidence
from scopeatlas.claims.symbols.lost_names import Trace
from scopeatlas.code.name_parts import is_unlike
from scopeatlas.code.roles import language_of
from scopeatlas.code.words import is_primary
from scopeatlas.ecosystems.registry import packages_of
from scopeatlas.graph.atlas import Atlas


def quoting_trace(atlas: Atlas, found: Evidence) -> Trace | None:
    """The source file that had it in quotes. Many servers have a `list_issues`, so a tool's must be named for ours."""
    name, witness = found.name, found.witness
    if found.holder or not witness or (name.owner and name.owner not in atlas.derive(_own_names)):
        return None
    code = (trace for trace in found.traces if is_primary(trace.path) and language_of(trace.path))
    quoted = re.compile(rf"""['"]{re.escape(name.text)}['"]""")
    return next((trace for trace in code if quoted.search(atlas.derive(Past).text(witness, trace.path))), None)


def _own_names(atlas: Atlas) -> set[str]:
    packages = atlas.derive(Projects).today.derive(packages_of)
    return {step for package in packages for step in package.lstrip("@").split("/")}


def may_succeed(old: str, new: str) -> bool:
    """A constant or a variable may have taken its place in the line."""
    return new[0].islower() and ("." in old) == ("." in new) and not is_unlike(old, new)
