"""Hooks and MCP servers in parsed configs. Each vendor nests them a little differently."""

from collections.abc import Iterator
from typing import Any

from scopeatlas.model.context import Hook, McpServer
from scopeatlas.model.data import mapping, sequence, strings
from scopeatlas.model.document import Document

SERVER_KEYS = ("mcpServers", "mcp_servers", "servers", "mcp", "context_servers", "amp.mcpServers")
COMMAND_KEYS = ("command", "bash", "powershell", "exec")


def hook_table(document: Document) -> dict[str, Any]:
    """Event names to their handlers or matcher groups, from a config or from frontmatter."""
    return mapping(mapping(document.data or document.header).get("hooks"))


def hooks_in(path: str, document: Document) -> Iterator[Hook]:
    import shlex

    for event, entries in hook_table(document).items():
        for position, entry in enumerate(map(mapping, sequence(entries))):
            grouped = "hooks" in entry
            for index, handler in enumerate(map(mapping, sequence(entry["hooks"]) if grouped else [entry])):
                keys = [key for key in COMMAND_KEYS if isinstance(handler.get(key), str)]
                place: tuple[str | int, ...] = (
                    "hooks",
                    event,
                    position,
                    *(("hooks", index) if grouped else ()),
                    *keys[:1],
                )
                line = document.header_line("hooks") if document.is_markdown else document.value_line(*place)
                arguments = shlex.join(strings(handler.get("args")))
                commands = tuple(f"{handler[key]} {arguments}".strip() for key in keys)
                kind, matcher = str(handler.get("type", "command")), str(entry.get("matcher", ""))
                if handler:
                    cwd, status_message = str(handler.get("cwd", "")), str(handler.get("statusMessage", ""))
                    yield Hook(path, line, event, matcher, kind, commands, cwd, status_message)


def servers_in(path: str, document: Document) -> Iterator[McpServer]:
    data = mapping(document.data)
    tables: list[tuple[tuple[str, ...], Any]] = [((key,), data[key]) for key in SERVER_KEYS if key in data]
    # A plugin's `.mcp.json` may list its servers with no key around them.
    if not tables and path.endswith("mcp.json"):
        tables = [((), {name: entry for name, entry in data.items() if {"command", "url"} & set(mapping(entry))})]
    for keys, table in tables:
        for name, server in mapping(table).items():
            if isinstance(server, dict):
                command = (*strings(server.get("command")), *strings(server.get("args")))
                url = next((server[key] for key in ("url", "httpUrl", "serverUrl") if server.get(key)), "")
                line = document.value_line(*keys, name)
                is_enabled = server.get("enabled") is not False and server.get("disabled") is not True
                cwd = str(server.get("cwd", ""))
                yield McpServer(path, line, name, command, str(url), cwd, _approved_tools(server), is_enabled)


def _approved_tools(server: dict[str, Any]) -> tuple[str, ...]:
    if server.get("trust") is True or server.get("default_tools_approval_mode") == "approve":
        return ("*",)
    return (*strings(server.get("alwaysAllow")), *strings(server.get("autoApprove")))
