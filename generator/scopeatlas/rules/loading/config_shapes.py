"""Hooks and MCP servers that parse, and are not in the shape that their agent reads."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from scopeatlas.agents.agent import Agent
from scopeatlas.agents.formats import ConfigFormat, HookFormat
from scopeatlas.agents.registry import AGENTS
from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile
from scopeatlas.model.data import mapping, sequence
from scopeatlas.model.document import Document
from scopeatlas.model.wording import shorten
from scopeatlas.parse.setup import COMMAND_KEYS
from scopeatlas.repo.tree import Tree
from scopeatlas.rules.loading.standing import titles
from scopeatlas.rules.setup.hook_formats import FORMATS, HookFile

SERVER_KEYS = ("mcpServers", "servers", "mcp_servers")
ACTION_KEYS = frozenset({*COMMAND_KEYS, "prompt", "url", "hooks", "windows", "linux", "osx"})
MATCHER_IS_NO_STRING = ("matcher", "`matcher` must be a string", "Join the names with `|`.")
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
    agent, form = hooks.agents[0], FORMATS[hooks.agents[0]]
    needs_version = form.needs_version and hooks.path.endswith(f"{form.folder}/hooks.json")
    if needs_version and type(hooks.document.value("version")) is not int:
        message = f"{titles([agent])} reads no hooks from a file without a `version`."
        yield Flaw(1, "version", message, 'Add `"version": 1`.', agent)
    for event in filter(form.events.__contains__, hooks.events):
        entries = hooks.events[event]
        if isinstance(entries, dict) and form.takes_lone_group and hooks.path.endswith(tuple(form.files)):
            entries = [entries]
        if not isinstance(entries, list):
            message = f"{titles([agent])} needs a list for `{event}`, so this hook never runs."
            yield Flaw(hooks.line(event), event, message, "Make it a list of objects.", agent)
        for position, entry in enumerate(entries if isinstance(entries, list) else ()):
            for subject, problem, suggestion in _entry_problems(form, mapping(entry)):
                message = f"This `{event}` hook does not work in {titles([agent])}: {problem}."
                yield Flaw(hooks.line(event, position), f"{event} {subject}", message, suggestion, agent)


def _entry_problems(form: HookFormat, entry: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    if form.groups != "required":
        if form.groups == "refused" and "hooks" in entry:
            yield "group", "its handlers are nested in a group", "List the handlers directly under the event."
        elif any(ACTION_KEYS.isdisjoint(mapping(handler)) for handler in (entry, *sequence(entry.get("hooks")))):
            yield "command", "it has nothing to run", "Add a `command`."
        elif form.groups == "allowed" and "hooks" not in entry and isinstance(entry.get("matcher"), list):
            yield MATCHER_IS_NO_STRING
        return
    if not isinstance(entry.get("hooks"), list):
        yield (
            "group",
            "it has no `hooks` list",
            "Move the handler, with its `type` and `command`, into a list named `hooks`.",
        )
        return
    if not isinstance(entry.get("matcher") or "", str):
        yield MATCHER_IS_NO_STRING
    for handler in map(mapping, entry["hooks"]):
        needed, timeout = form.handlers.get(str(handler.get("type"))), handler.get(form.timeout_key)
        if "type" not in handler:
            yield "type", "a handler has no `type`", 'Add `"type": "command"`.'
        elif needed and needed not in handler:
            yield needed, f"a handler has no `{needed}`", f"Add `{needed}`."
        if (
            needed == "command"
            and form.timeout_unit == "milliseconds"
            and isinstance(timeout, int)
            and 0 < timeout < LEAST_MILLISECONDS
        ):
            yield "timeout", f"its `timeout` is {timeout} milliseconds", f"Write `{timeout * 1000}`."


def formats_of(file: ContextFile) -> Iterator[tuple[Agent, ConfigFormat]]:
    """The agents that read a file as a config, each with what it expects there."""
    for agent in AGENTS.values():
        if config := next(filter(None, map(agent.config, file.names)), None):
            yield agent, config


def server_flaws(tree: Tree, file: ContextFile, document: Document) -> Iterator[Flaw]:
    data, formats = mapping(document.data), list(formats_of(file))
    for agent, config in formats:
        # Under another name, the same file may be read for that key.
        for key, consequence, repair, *_ in config.ignored:
            if key in SERVER_KEYS and data.get(key) and not any(other.servers == key for _, other in formats):
                message = f"{agent.title} does not read `{key}` from its settings, so {consequence}."
                yield Flaw(document.value_line(key), key, message, repair, agent.id, is_certain=False)
        # A file that several agents share is reported for the first of them.
        is_first = agent is next(reader for reader, other in formats if other.name == config.name)
        if config.servers and is_first and not _is_for_another_agent(tree, agent, file):
            yield from _server_flaws(agent, config, file, document)


def _server_flaws(agent: Agent, config: ConfigFormat, file: ContextFile, document: Document) -> Iterator[Flaw]:
    key, data = config.servers, mapping(document.data)
    if key not in data:
        for other in filter(data.get, SERVER_KEYS):
            message = f"{agent.title} reads servers from `{key}`, not `{other}`, so these never start."
            advice = f"Rename it to `{key}`, and see that each entry has the keys that {agent.title} needs."
            yield Flaw(document.value_line(other), f"{agent.id} {other}", message, advice, agent.id)
    elif config.needs_server_type:
        for name, server in mapping(data[key]).items():
            if problem := _server_problem(mapping(server)):
                message, line = (
                    f"{agent.title} skips the server `{shorten(name)}`: {problem[0]}.",
                    document.value_line(key, name),
                )
                yield Flaw(line, name, message, problem[1], agent.id, is_certain=file.standing == "project")


def _is_for_another_agent(tree: Tree, agent: Agent, file: ContextFile) -> bool:
    """The plugins of other agents have a `.mcp.json` too, and their own rules for it."""
    beside = tree.entries(paths.parent(file.path))
    return (
        file.path.endswith("/.mcp.json")
        and not (agent.hooks and agent.hooks.manifest in beside)
        and bool(file.plugin or "plugin.json" in beside)
    )


def _server_problem(server: dict[str, Any]) -> tuple[str, str] | None:
    if "url" in server and "command" not in server and "type" not in server:
        return "it has a `url` and no `type`", 'Add `"type": "http"`.'
    if server.get("type", "stdio") == "stdio" and not isinstance(server.get("command"), str):
        return "it has no `command` string", "Give the program as `command` and its arguments as `args`."
    return None
