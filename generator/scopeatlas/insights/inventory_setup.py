"""Inventory entries for hooks and MCP servers, under pseudo-paths."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.inventory_entries import CROSS_AGENT, entry, vendor_of, workspace_scope
from scopeatlas.insights.usefulness import Usefulness
from scopeatlas.model.context import McpServer
from scopeatlas.model.diagnostic import Diagnostic, Review
from scopeatlas.model.document import REDACTED
from scopeatlas.model.wording import shorten
from scopeatlas.parse.redact import redacted

LONG_RUN = re.compile(r"[A-Za-z0-9+/=_-]{21,}+")
# Names such as `server-postgres-v2` are words and small numbers; a key has a long piece that mixes the two.
MIXED_PIECE = re.compile(r"(?<![A-Za-z0-9])(?=[A-Za-z]*+\d)(?=\d*+[A-Za-z])[A-Za-z0-9]{8,}")


def server_path(server: McpServer) -> str:
    return f"{server.config}/{server.name.replace('/', '%2F')}"


def setup_entries(atlas: Atlas, review: Review, *, quote: bool) -> Iterator[dict[str, Any]]:
    missing: dict[str, list[Diagnostic]] = defaultdict(list)
    for diagnostic in (*review.diagnostics, *(item.diagnostic for item in review.suppressed)):
        if diagnostic.code == "missing-script":
            missing[diagnostic.path].append(diagnostic)
    repeats = Counter[str]()
    for path, config, category, runs, note in _declared(atlas):
        repeats[path] += 1
        if "tessl__" in path or atlas.exclusions.reason(config):
            continue
        is_broken = any(diagnostic.subject.rpartition("/")[2] in runs for diagnostic in missing[config])
        usefulness = Usefulness("low", "Runs a script that is missing") if is_broken else Usefulness("medium", note)
        yield entry(
            f"{path}#{repeats[path]}" if repeats[path] > 1 else path,
            category,
            [_agent(atlas, config, category)],
            usefulness,
            purpose=shorten(_without_keys(atlas, runs)) if quote else "",
            scope=workspace_scope(config),
        )


def _declared(atlas: Atlas) -> Iterator[tuple[str, str, str, str, str]]:
    for hook in atlas.hooks:
        path = f"{hook.config}/{hook.event.replace('/', '%2F')}"
        note = "Runs a command; no missing script found" if hook.commands else "A handler that runs no command"
        yield path, hook.config, "hook", next(iter(hook.commands), hook.type), note
    for server in atlas.servers:
        note = "Starts a local process; no missing script found" if server.command else "A remote server"
        yield server_path(server), server.config, "mcp", " ".join(server.command) or server.url, note


def _agent(atlas: Atlas, config: str, category: str) -> str:
    """A plugin's hooks belong to no vendor's folder, and are written in Claude Code's format."""
    is_plugin_hook = category == "hook" and atlas.files[config].plugin is not None
    return vendor_of(config) or ("claude" if is_plugin_hook else CROSS_AGENT)


def _without_keys(atlas: Atlas, command: str) -> str:
    """Stricter than redaction on reading, which spares hashes: on a command line, a hash may be a key."""

    def hide(run: re.Match[str]) -> str:
        return REDACTED if MIXED_PIECE.search(run[0]) and not atlas.tree.exists(run[0].lstrip("/")) else run[0]

    return LONG_RUN.sub(hide, redacted(" ".join(command.split())))
