"""Trials of MCP servers that may not start, may be cut short, or may need no approval."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from conformance.effects.dialects import CLAUDE_SETTINGS, CODEX_CONFIG, GEMINI_SETTINGS, claude_rules
from conformance.effects.project import SERVER, Files
from conformance.effects.trial import Trial
from conformance.protocols import Call


def trials() -> Iterator[Trial]:
    yield from _claude()
    yield from _codex()
    yield from _gemini()
    yield from _opencode()


def _claude() -> Iterator[Trial]:
    trial = partial(Trial, "claude", calls=[Call("mcp__own__tell", {})])

    def declared(server: Files = SERVER) -> Files:
        return {".mcp.json": {"mcpServers": {"own": server}}}

    def allowing(rule: str) -> Files:
        return {**declared(), **claude_rules(allow=[rule])}

    yield trial("permission-rule-never-matched", "allowing mcp__*", allowing("mcp__*"), allowing("mcp__own__*"))
    for rule in ("mcp__own", "mcp__own__*"):
        yield trial("wide-permission", rule, allowing(rule), allowing("mcp__own__other"), is_guard=True)
    starts = partial(trial, control=declared(), flags=["--allowedTools=mcp__own__tell"])
    yield starts("invalid-config", "mcpServers", {CLAUDE_SETTINGS: {"mcpServers": {"own": SERVER}}})
    yield starts("invalid-config", "servers under another key", {".mcp.json": {"servers": {"own": SERVER}}})
    yield starts("invalid-config", "a list as a server's command", declared({"command": ["python3", "server.py"]}))
    yield starts("missing-script", "no such server", declared(SERVER | {"args": ["gone.py"]}))


def _codex() -> Iterator[Trial]:
    trial = partial(Trial, "codex", calls=[Call("tell", {}, namespace="mcp__own")], is_guard=True)

    def declared(*lines: str) -> Files:
        server = ["[mcp_servers.own]", 'command = "python3"', 'args = ["server.py"]', "required = true"]
        return {CODEX_CONFIG: "\n".join([*server, *lines])}

    approved = 'default_tools_approval_mode = "approve"'
    yield trial("wide-permission", "an approved server", declared(approved), declared())
    suspect, control = (declared(approved, f"tool_timeout_sec = {limit}") for limit in (1000, 1))
    yield trial("timeout-unit", "milliseconds for a server", suspect, control)


def _gemini() -> Iterator[Trial]:
    trial = partial(Trial, "gemini", calls=[Call("mcp_own_tell", {})])

    def declared(**keys: Any) -> Files:
        return {GEMINI_SETTINGS: {"mcpServers": {"own": SERVER | keys}}}

    yield trial("wide-permission", "a trusted server", declared(trust=True), declared(), is_guard=True)
    suspect, control = (declared(trust=True, timeout=limit) for limit in (30, 30_000))
    yield trial("timeout-unit", "seconds for a server", suspect, control)


def _opencode() -> Iterator[Trial]:
    server = {"type": "local", "command": ["python3", "server.py"]}
    suspect, control = ({"opencode.json": {"mcp": {"own": server | {"timeout": limit}}}} for limit in (30, 30_000))
    yield Trial("opencode", "timeout-unit", "seconds for a server", suspect, control, [Call("own_tell", {})])
