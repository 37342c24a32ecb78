"""How a trial writes each agent's hooks, and calls its tools."""

from typing import Any, NamedTuple

from conformance.effects.project import MARK, MARKER, Files
from conformance.effects.trial import Trial
from conformance.protocols import Call

CLAUDE_SETTINGS = ".claude/settings.json"
GEMINI_SETTINGS = ".gemini/settings.json"
CODEX_CONFIG = ".codex/config.toml"
CLAUDE_READ = Call("Read", {"file_path": "hidden.txt"})
CLAUDE_WRITE = Call("Write", {"file_path": MARKER, "content": "x"})
GEMINI_READ = Call("read_file", {"file_path": "hidden.txt"})


class Dialect(NamedTuple):
    """The agent takes hooks from `path`, and has `event` before a call of its shell `tool`, which `flags` allow."""

    agent: str
    path: str
    event: str
    tool: str
    flags: tuple[str, ...]

    def shell(self, *commands: str) -> list[Call]:
        if self.agent == "codex":
            return [Call(self.tool, {"cmd": command}) for command in commands]
        return [Call(self.tool, {"command": command, "description": "Run it"}) for command in commands]

    def hooks(self, entries: Any, event: str = "") -> Files:
        version = {"version": 1} if self.agent == "copilot" else {}
        return {self.path: {**version, "hooks": {event or self.event: entries}}}

    def hook(self, command: str = MARK, group: Files | None = None, event: str = "", **keys: Any) -> Files:
        """One hook in the agent's usual shape, with `keys` in its handler."""
        handler = {"type": "command", "command": command, **keys}
        entry = handler if self.agent == "copilot" else {"hooks": [handler]}
        return self.hooks([{**(group or {}), **entry}], event)

    def trial(self, rule: str, fact: str, suspect: Files, control: Files | None = None, **changes: Any) -> Trial:
        """A trial of a hook around one shell command. The usual control is the plainest hook."""
        trial = Trial(self.agent, rule, fact, suspect, control or self.hook(), self.shell("ls"), self.flags)
        return trial._replace(**changes)


CLAUDE = Dialect("claude", CLAUDE_SETTINGS, "PreToolUse", "Bash", ("--allowedTools=Bash",))
# Codex runs no hook that the user has not reviewed; this flag is its way for a script to vouch for its own.
CODEX = Dialect("codex", ".codex/hooks.json", "PreToolUse", "exec_command", ("--dangerously-bypass-hook-trust",))
GEMINI = Dialect("gemini", GEMINI_SETTINGS, "BeforeTool", "run_shell_command", ("--allowed-tools=run_shell_command",))
COPILOT = Dialect("copilot", ".github/hooks/own.json", "preToolUse", "bash", ("--allow-tool=shell",))


def claude_rules(**settings: Any) -> Files:
    return {CLAUDE_SETTINGS: {"permissions": settings}}


def gemini_tools(**lists: list[str]) -> Files:
    return {GEMINI_SETTINGS: {"tools": lists}}
