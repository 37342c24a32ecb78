"""The shell lines that hooks, servers and the status line run, and the scripts that those lead to."""

import re
import shlex
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile
from scopeatlas.model.data import strings
from scopeatlas.model.wording import shorten
from scopeatlas.parse.shell import Command, script_run, unwrapped_commands
from scopeatlas.rules.setup.configs import configs

BASES = {name: base for agent in AGENTS.values() for name, base in agent.path_variables.items()}
# Most agents have the first two variables, each with a prefix of its own.
ROOT_VARIABLE = re.compile(
    rf"\$\{{?(?:\w*PROJECT_DIR|(?P<plugin>\w*PLUGIN_ROOT)|(?P<own>{'|'.join(BASES)}))"
    r"(?::?-[^{}]*+)?(?:\}|\b)|\$\(git rev-parse --show-toplevel[^()]*+\)"
)
UNKNOWABLE = re.compile(r"^[~/]|[$%*?<>{}\[\]`:\\]")
# `[ -f x ] && x` expects the script to be absent at times.
GUARD = re.compile(r"(?:\[|\btest|!) +-[efrsx] |\bTest-Path\b")
MOVING_FLAGS = frozenset({"--directory", "--project", "--cwd", "--prefix", "--filter", "--dir", "-C"})


class Launch(NamedTuple):
    """A shell line that a config runs. `what` names it in a message, and `event` is that of a hook."""

    config: str
    line: int
    what: str
    text: str
    cwd: str = ""
    event: str = ""


class Run(NamedTuple):
    """One command of a launch. Its `folder`, and the `path` of the script that is `written`, are None if unknown."""

    launch: Launch
    file: ContextFile
    command: Command
    folder: str | None
    written: str
    path: str | None


def runs(atlas: Atlas) -> list[Run]:
    """Get them with `atlas.derive(runs)`."""
    launches = (launch for launch in _launches(atlas) if not GUARD.search(launch.text))
    return [
        _run(atlas.files[launch.config], launch, each)
        for launch in launches
        for each in unwrapped_commands(launch.text)
    ]


def _launches(atlas: Atlas) -> Iterator[Launch]:
    for hook in atlas.hooks:
        for text in hook.commands:
            yield Launch(hook.config, hook.line, f"This `{shorten(hook.event)}` hook", text, hook.cwd, hook.event)
    for server in atlas.servers:
        what = f"The MCP server `{shorten(server.name)}`"
        yield Launch(server.config, server.line, what, shlex.join(server.command), server.cwd)
    for _, form, path, document in configs(atlas):
        for key, what in form.commands.items():
            for text in strings(document.value(*key.split("."))):
                yield Launch(path, document.value_line(*key.split(".")), what, text)


def _run(file: ContextFile, launch: Launch, command: Command) -> Run:
    written = script_run(command.words) or ""
    joined_flags = (word.partition("=")[0] for word in takewhile(written.__ne__, command.words))
    folder = project(file) if MOVING_FLAGS.isdisjoint((*command.words, *joined_flags)) else None
    for move in filter(None, (launch.cwd, *command.moves)):
        folder = follow(file, folder, move)
    return Run(launch, file, command, folder, written, follow(file, folder, written) if written else None)


def project(file: ContextFile) -> str | None:
    """The folder that the agent is launched in. What is shipped runs in someone else's."""
    if file.standing != "project":
        return None
    return paths.governed(next((name for name in file.names if "/." in f"/{paths.parent(name)}"), file.path))


def follow(file: ContextFile, folder: str | None, written: str) -> str | None:
    """Where a written path leads from `folder`, or None when that depends on the machine."""
    if variable := ROOT_VARIABLE.match(written):
        base = "plugin" if variable["plugin"] else BASES.get(variable["own"], "project")
        folder = {"plugin": file.plugin, "skill": file.skill}.get(base, project(file))
        written = f".{written[variable.end() :].replace('${/}', '/')}"
    return None if folder is None or UNKNOWABLE.search(written) else paths.normalize(folder, written)
