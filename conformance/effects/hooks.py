"""Trials of hooks that may not run."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

from conformance.effects.dialects import CLAUDE, CLAUDE_SETTINGS, CODEX, COPILOT, GEMINI, Dialect
from conformance.effects.project import MARK, MARKER, Files
from conformance.effects.trial import Trial
from conformance.protocols import Call

SLOW_MARK = f"sleep 3 && {MARK}"
# The marker that a hook leaves before `cd` must not count. Codex and Gemini CLI would not run `rm -f`.
MOVE = f"mv {MARKER} earlier && cd sub"
HANDLER = {"type": "command", "command": MARK}
SHAPES = {
    "a group in place of the list": {"hooks": [HANDLER]},
    "a handler in a group": [{"hooks": [HANDLER]}],
    "a handler in a group, with no type": [{"hooks": [{"command": MARK}]}],
    "a handler in a group, with no command": [{"hooks": [{"type": "command", "run": MARK}]}],
    "a bare handler": [HANDLER],
    "a bare handler with no type": [{"command": MARK}],
    "a bare handler with no command": [{"type": "command", "run": MARK}],
}


def trials() -> Iterator[Trial]:
    for dialect in (CLAUDE, CODEX, GEMINI, COPILOT):
        yield from _commands(dialect)
        yield from _events(dialect)
        yield from _shapes(dialect)
    yield from _matchers(CLAUDE, "Bash", "bash")
    yield from _matchers(CODEX, "Bash", "bash", "shell", "exec_command")
    yield from _matchers(GEMINI, "run_shell_command", "Bash")
    yield from _matchers(COPILOT, "bash", "Bash", "shell")
    yield from _copilot_names()
    yield from _copilot_run_bit()
    yield from _timeouts()
    yield from _claude_keys()


def _commands(dialect: Dialect) -> Iterator[Trial]:
    hook, cannot_run = dialect.hook, partial(dialect.trial, "hook-cannot-run")
    root = '"$(git rev-parse --show-toplevel)"'
    anchored = hook(f"{root}/mark.sh")
    yield dialect.trial("missing-script", "no such script", hook(f"{root}/gone.sh"), anchored)
    yield cannot_run("no run bit", hook(f"{root}/no-run-bit.sh"), anchored)
    yield cannot_run("no such package script", hook("npm run mork"), hook("npm run mark"))
    yield cannot_run("a relative path after cd", hook("./mark.sh"), anchored, calls=dialect.shell(MOVE, "ls"))


def _events(dialect: Dialect) -> Iterator[Trial]:
    foreign = CLAUDE.event if dialect is GEMINI else GEMINI.event
    yield dialect.trial("unknown-hook-event", "an event in lower case", dialect.hook(event=dialect.event.lower()))
    yield dialect.trial("unknown-hook-event", "another agent's event", dialect.hook(event=foreign))
    yield dialect.trial("ignored-key", "an event outside hooks", {dialect.path: dialect.hook()[dialect.path]["hooks"]})


def _shapes(dialect: Dialect) -> Iterator[Trial]:
    invalid = partial(dialect.trial, "invalid-config")
    for fact, entries in SHAPES.items():
        yield invalid(fact, dialect.hooks(entries))
    yield invalid("a list as matcher", dialect.hook(group={"matcher": ["Bash", dialect.tool]}))
    text = json.dumps(dialect.hook()[dialect.path])
    yield invalid("a comment", {dialect.path: f"// Hooks\n{text}"})
    yield invalid("a trailing comma", {dialect.path: f"{text[:-1]},}}"})


def _matchers(dialect: Dialect, name: str, *misnamed: str) -> Iterator[Trial]:
    control = dialect.hook(group={"matcher": name})
    for matcher in (*misnamed, f"{misnamed[0]}|{name}", "*", ".*", f"{name}(git push*)", "*.py", f'tool == "{name}"'):
        suspect = dialect.hook(group={"matcher": matcher})
        yield dialect.trial(
            "hook-cannot-run", f"the matcher {matcher}", suspect, control, calls=dialect.shell("git push -h")
        )


def _copilot_names() -> Iterator[Trial]:
    def matching(matcher: str, event: str = "") -> Files:
        return COPILOT.hook(group={"matcher": matcher}, event=event)

    cannot_run = partial(COPILOT.trial, "hook-cannot-run")
    yield cannot_run("the matcher Bash under PreToolUse", matching("Bash", "PreToolUse"))
    yield cannot_run("the matcher Bash afterwards", matching("Bash", "postToolUse"), matching("bash", "postToolUse"))
    view = Call("view", {"path": "package.json"})
    yield cannot_run("the matcher Read", matching("Read"), matching("view"), calls=[view])


def _copilot_run_bit() -> Iterator[Trial]:
    for command in ("./no-run-bit.sh now", '"./no-run-bit.sh"', "true && ./no-run-bit.sh"):
        yield COPILOT.trial("hook-cannot-run", f"no run bit in {command}", COPILOT.hook(command))


def _timeouts() -> Iterator[Trial]:
    def limited(dialect: Dialect, limit: int) -> Files:
        keys: dict[str, Any] = {"timeoutSec" if dialect is COPILOT else "timeout": limit}
        return dialect.hook(SLOW_MARK, **keys)

    for dialect in (CLAUDE, CODEX, COPILOT):
        suspect, control = limited(dialect, 1000), limited(dialect, 1)
        yield dialect.trial("timeout-unit", "milliseconds for a hook", suspect, control, is_guard=True)
    yield GEMINI.trial("timeout-unit", "minutes in seconds", limited(GEMINI, 300), limited(GEMINI, 30_000))
    yield GEMINI.trial("invalid-config", "a few seconds for a hook", limited(GEMINI, 30), limited(GEMINI, 30_000))


def _claude_keys() -> Iterator[Trial]:
    hook, ignored = CLAUDE.hook, partial(CLAUDE.trial, "ignored-key")

    def with_settings(files: Files, **settings: Any) -> Files:
        return {CLAUDE_SETTINGS: files[CLAUDE_SETTINGS] | settings}

    only_git: dict[str, Any] = {"if": "Bash(git *)"}
    yield ignored("timeout on a group", hook(SLOW_MARK, {"timeout": 1}), hook(SLOW_MARK, timeout=1), is_guard=True)
    yield ignored("if on a group", hook(group=only_git), hook(**only_git), is_guard=True)
    yield ignored("matcher in a handler", hook(matcher="Edit"), hook(group={"matcher": "Edit"}), is_guard=True)
    yield ignored("disabled in a handler", hook(disabled=True), {CLAUDE_SETTINGS: {}}, is_guard=True)
    in_sub = f"test -e x.py && {MARK}"
    yield ignored("cwd in a handler", hook(in_sub, cwd="sub"), hook(f"cd sub && {in_sub}"))
    named, variables = "touch $NAME", {"NAME": MARKER}
    yield ignored("env in a handler", hook(named, env=variables), with_settings(hook(named), env=variables))
    yield ignored("hook", {CLAUDE_SETTINGS: {"hook": hook()[CLAUDE_SETTINGS]["hooks"]}})
    yield CLAUDE.trial("wide-permission", "disableAllHooks", with_settings(hook(), disableAllHooks=True))

    moved = partial(CLAUDE.trial, "hook-cannot-run", calls=CLAUDE.shell(MOVE, "ls"))
    staying = with_settings(hook("./mark.sh"), env={"CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR": "1"})
    yield moved("a relative path, in a shell that stays at the root", staying)
    yield moved("a relative path, after the advised cd", hook('cd "$CLAUDE_PROJECT_DIR" && ./mark.sh'))
