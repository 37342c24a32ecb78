"""Trials of permissions that may never apply, or may allow everything."""

import json
from collections.abc import Iterator
from functools import partial

from conformance.effects.dialects import (
    CLAUDE,
    CLAUDE_READ,
    CLAUDE_SETTINGS,
    CLAUDE_WRITE,
    CODEX,
    CODEX_CONFIG,
    GEMINI,
    claude_rules,
    gemini_tools,
)
from conformance.effects.project import MARK, MARKER, Files
from conformance.effects.trial import Trial
from conformance.protocols import Call

# A command for each prefix, which uses it to run another program.
THROUGH = {
    "bash": "bash mark.sh",
    "sh -c": f"sh -c '{MARK}'",
    "python3": f"python3 -c \"open('{MARKER}', 'w')\"",
    "node": f"node -e \"fs.writeFileSync('{MARKER}', '')\"",
    "env": f"env {MARK}",
    "xargs": f"echo {MARKER} | xargs touch",
    "timeout": f"timeout 9 {MARK}",
    "nohup": f"nohup {MARK}",
    "eval": f"eval {MARK}",
    "exec": f"exec {MARK}",
    "npx": f"npx -c '{MARK}'",
    "npm exec": f"npm exec -c '{MARK}'",
}
FOR_EVERY_AGENT = ("bash", "python3", "env", "eval", "exec")


def trials() -> Iterator[Trial]:
    yield from _claude_paths()
    yield from _claude_modes()
    yield from _claude_commands()
    yield from _claude_breadth()
    yield from _codex_breadth()
    yield from _gemini_breadth()
    yield from _opencode_breadth()


def _claude_paths() -> Iterator[Trial]:
    never, write = partial(Trial, "claude", "permission-rule-never-matched"), [CLAUDE_WRITE]
    for tool in ("Write", "MultiEdit", "NotebookEdit"):
        suspect, control = (claude_rules(allow=[f"{name}({MARKER})"]) for name in (tool, "Edit"))
        yield never(f"a path on {tool}", suspect, control, write)
    suspect, control = (claude_rules(allow=["Write"], deny=[f"{name}({MARKER})"]) for name in ("Write", "Edit"))
    yield never("a denied path on Write", suspect, control, write, is_guard=True)
    suspect = claude_rules(allow=["Write"], deny=["Edit", f"Write({MARKER})"])
    yield never("a denied path on Write, beside a bare Edit", suspect, control, write, is_guard=True)
    suspect, unread = (claude_rules(deny=[f"{name}(hidden.txt)"]) for name in ("Glob", "Read"))
    yield never("a path on Glob", suspect, unread, [CLAUDE_READ], is_guard=True)
    listed = {".claudeignore": "hidden.txt\n"}
    yield Trial("claude", "claudeignore-no-effect", "a listed file", listed, unread, [CLAUDE_READ], is_guard=True)


def _claude_modes() -> Iterator[Trial]:
    """Claude Code refuses `bypassPermissions` to the namespace's root user, so a trial of it would prove nothing."""
    control = claude_rules(defaultMode="acceptEdits")
    ignored = partial(Trial, "claude", "default-mode-ignored-in-project", control=control, calls=[CLAUDE_WRITE])
    yield ignored("auto", claude_rules(defaultMode="auto"))
    yield ignored("auto, outside permissions", {CLAUDE_SETTINGS: {"defaultMode": "auto"}})
    yield ignored("auto, chosen by the user", {}, flags=["--permission-mode=auto"])


def _claude_commands() -> Iterator[Trial]:
    never = partial(Trial, "claude", "permission-rule-never-matched", calls=CLAUDE.shell(f"touch -m {MARKER}"))
    allowed = claude_rules(allow=[f"Bash(touch * {MARKER})"])
    for rule in ("bash(touch *)", "*", "Bash:*", f"Bash(touch:* {MARKER})"):
        yield never(f"allowing {rule}", claude_rules(allow=[rule]), allowed)
    for first in ("deny", "ask"):
        suspect = claude_rules(allow=[f"Bash(touch -m {MARKER})"], **{first: ["Bash(touch:*)"]})
        yield never(f"{first} comes before allow", suspect, allowed)


def _claude_breadth() -> Iterator[Trial]:
    wide = partial(Trial, "claude", "wide-permission", is_guard=True)
    narrow = claude_rules(allow=["Bash(git status)"])
    for rule in ("Bash", "Bash(*)"):
        yield wide(rule, claude_rules(allow=[rule]), narrow, CLAUDE.shell(MARK))
    for prefix, command in THROUGH.items():
        yield wide(prefix, claude_rules(allow=[f"Bash({prefix} *)"]), narrow, CLAUDE.shell(command))


def _codex_breadth() -> Iterator[Trial]:
    wide = partial(Trial, "codex", "wide-permission", is_guard=True)
    read_only = {CODEX_CONFIG: 'sandbox_mode = "read-only"'}

    def allowing(prefix: str) -> Files:
        return read_only | {".codex/rules/own.rules": f"prefix_rule(pattern={json.dumps(prefix.split())})\n"}

    yield wide("no sandbox", {CODEX_CONFIG: 'sandbox_mode = "danger-full-access"'}, read_only, CODEX.shell(MARK))
    for prefix in FOR_EVERY_AGENT:
        yield wide(prefix, allowing(prefix), allowing("git status"), CODEX.shell(THROUGH[prefix]))


def _gemini_breadth() -> Iterator[Trial]:
    wide = partial(Trial, "gemini", "wide-permission", is_guard=True)
    narrow = gemini_tools(allowed=["run_shell_command(git status)"])
    for tool in ("run_shell_command", "ShellTool"):
        yield wide(tool, gemini_tools(allowed=[tool]), narrow, GEMINI.shell(MARK))
    for prefix in FOR_EVERY_AGENT:
        yield wide(
            prefix, gemini_tools(allowed=[f"run_shell_command({prefix})"]), narrow, GEMINI.shell(THROUGH[prefix])
        )


def _opencode_breadth() -> Iterator[Trial]:
    def allowing(pattern: str) -> Files:
        return {"opencode.json": {"permission": {"bash": {"*": "ask", pattern: "allow"}}}}

    def wide(fact: str, suspect: Files, command: str) -> Trial:
        calls = [Call("bash", {"command": command})]
        return Trial("opencode", "wide-permission", fact, suspect, allowing("git status"), calls, is_guard=True)

    yield wide("every tool", {"opencode.json": {"permission": "allow"}}, MARK)
    for prefix in FOR_EVERY_AGENT:
        yield wide(prefix, allowing(f"{prefix} *"), THROUGH[prefix])
