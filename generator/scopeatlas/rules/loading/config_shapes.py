"""Hooks and MCP servers that parse, and are not in the shape that their agent reads."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile
from scopeatlas.model.document import Document
from scopeatlas.model.wording import shorten
from scopeatlas.parse.setup import COMMAND_KEYS, mapping
from scopeatlas.repo.tree import Tree
from scopeatlas.rules.loading.standing import titles
from scopeatlas.rules.setup.hook_formats import EVENTS, HookFile

GROUPING_AGENTS = ("claude", "codex", "gemini")
HANDLER_FIELDS = {"command": "command", "http": "url", "mcp_tool": "tool", "prompt": "prompt", "agent": "prompt"}
SERVER_TABLES = {
    "/.mcp.json": ("claude", "mcpServers"),
    "/.cursor/mcp.json": ("cursor", "mcpServers"),
    "/.vscode/mcp.json": ("copilot-vscode", "servers"),
    "/.gemini/settings.json": ("gemini", "mcpServers"),
    "/.codex/config.toml": ("codex", "mcp_servers"),
}
# Nobody means to give a hook less time than this, so a smaller number was meant as seconds.
LEAST_MILLISECONDS = 100


class Flaw(NamedTuple):
    line: int
    subject: str
    message: str
    suggestion: str
    agent: str = ""
    is_certain: bool = True


def hook_flaws(hooks: HookFile) -> Iterator[Flaw]:
    if len(hooks.agents) > 1:
        return
    agent = hooks.agents[0]
    if hooks.path.endswith(".cursor/hooks.json") and type(hooks.document.value("version")) is not int:
        yield Flaw(1, "version", "Cursor reads no hooks from a file without a `version`.", 'Add `"version": 1`.', agent)
    for event in filter(EVENTS[agent].__contains__, hooks.events):
        entries = hooks.events[event]
        if not isinstance(entries, list):
            message = f"{titles([agent])} needs a list for `{event}`, so this hook never runs."
            yield Flaw(hooks.line(event), event, message, "Make it a list of objects.", agent)
        for position, entry in enumerate(entries if isinstance(entries, list) else ()):
            for subject, problem, suggestion in _entry_problems(agent, mapping(entry)):
                message = f"This `{event}` hook does not work in {titles([agent])}: {problem}."
                yield Flaw(hooks.line(event, position), f"{event} {subject}", message, suggestion, agent)


def _entry_problems(agent: str, entry: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    if agent not in GROUPING_AGENTS:
        if agent == "cursor" and "hooks" in entry:
            yield "group", "its handlers are nested in a group", "List the handlers directly under the event."
        elif {*COMMAND_KEYS, "prompt", "url", "hooks", "windows", "linux", "osx"}.isdisjoint(entry):
            yield "command", "it has nothing to run", "Add a `command`."
        return
    if not isinstance(entry.get("hooks"), list):
        yield "group", "it has no `hooks` list", 'Wrap the handler: `{"hooks": [{"type": "command", "command": "…"}]}`.'
        return
    if not isinstance(entry.get("matcher") or "", str):
        yield "matcher", "`matcher` must be a string", "Join the names with `|`."
    for handler in map(mapping, entry["hooks"]):
        needed, timeout = HANDLER_FIELDS.get(str(handler.get("type"))), handler.get("timeout")
        if "type" not in handler:
            yield "type", "a handler has no `type`", 'Add `"type": "command"`.'
        elif needed and needed not in handler and (agent == "claude" or needed == "command"):
            yield needed, f"a handler has no `{needed}`", f"Add `{needed}`."
        if agent == "gemini" and isinstance(timeout, int) and 0 < timeout < LEAST_MILLISECONDS:
            yield "timeout", f"its `timeout` is {timeout} milliseconds", f"Write `{timeout * 1000}`."


def server_flaws(tree: Tree, file: ContextFile, document: Document) -> Iterator[Flaw]:
    names, data = [f"/{name}" for name in file.names], mapping(document.data)
    if data.get("mcpServers") and all("/.claude/settings." in name for name in names):
        message = "Claude Code does not read `mcpServers` from its settings, so these servers never start."
        yield Flaw(
            document.value_line("mcpServers"), "mcpServers", message, "Move them to `.mcp.json`.", "claude", False
        )
    for ending, (agent, key) in SERVER_TABLES.items():
        if not any(name.endswith(ending) for name in names) or _is_for_another_agent(tree, file):
            continue
        for other in ("mcpServers", "servers", "mcp_servers") if key not in data else ():
            if data.get(other):
                message = f"{titles([agent])} reads servers from `{key}`, not `{other}`, so these never start."
                yield Flaw(document.value_line(other), f"{agent} {other}", message, f"Rename it to `{key}`.", agent)
        for name, server in mapping(data.get(key)).items() if agent == "claude" else ():
            if problem := _server_problem(mapping(server)):
                message = f"Claude Code skips the server `{shorten(name)}`: {problem[0]}."
                yield Flaw(document.value_line(key, name), name, message, problem[1], agent, file.standing == "project")


def _is_for_another_agent(tree: Tree, file: ContextFile) -> bool:
    """The plugins of other agents have a `.mcp.json` too, and their own rules for it."""
    beside = tree.entries(paths.parent(file.path))
    return (
        file.path.endswith("/.mcp.json")
        and ".claude-plugin" not in beside
        and bool(file.plugin or "plugin.json" in beside)
    )


def _server_problem(server: dict[str, Any]) -> tuple[str, str] | None:
    if "url" in server and "command" not in server and "type" not in server:
        return "it has a `url` and no `type`", 'Add `"type": "http"`.'
    if server.get("type", "stdio") == "stdio" and not isinstance(server.get("command"), str):
        return "it has no `command` string", "Give the program as `command` and its arguments as `args`."
    return None
