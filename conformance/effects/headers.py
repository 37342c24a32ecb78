"""Trials of what the header of a Claude Code subagent or skill gives it."""

import json
from collections.abc import Iterator
from functools import partial

from conformance.effects.dialects import CLAUDE, CLAUDE_READ, CLAUDE_SETTINGS
from conformance.effects.hooks import MOVE
from conformance.effects.project import HIDDEN_WORD, MARK, Files
from conformance.effects.trial import Trial
from conformance.protocols import Call

# The mock's next calls go to the subagent that this starts.
START = Call("Agent", {"description": "Help", "prompt": "Go.", "subagent_type": "own", "run_in_background": False})
USE_SKILL = Call("Skill", {"skill": "deploy"})
MANUAL = "disable-model-invocation: true"


def trials() -> Iterator[Trial]:
    yield from _tools()
    yield from _skills()
    yield from _keys()
    calls, hooks = [START, *CLAUDE.shell(MOVE, "ls")], CLAUDE.hook("./mark.sh")[CLAUDE_SETTINGS]["hooks"]
    suspect = _subagent(f"hooks: {json.dumps(hooks)}")
    yield CLAUDE.trial(
        "hook-cannot-run", "a relative path in a subagent", suspect, {**_subagent(""), **CLAUDE.hook()}, calls=calls
    )


def _subagent(header: str, text: str = "Help.") -> Files:
    return {".claude/agents/own.md": f"---\nname: own\ndescription: Helps.\n{header}\n---\n{text}\n"}


def _skill(header: str = "", text: str = HIDDEN_WORD) -> Files:
    return {".claude/skills/deploy/SKILL.md": f"---\nname: deploy\ndescription: Deploys.\n{header}\n---\n{text}\n"}


def _tools() -> Iterator[Trial]:
    order = "Use the Read tool."
    control = _subagent("tools: Read", order)
    cannot = partial(Trial, "claude", "subagent-cannot-use", control=control, calls=[START, CLAUDE_READ])
    yield cannot("a tool left out", _subagent("tools: Edit", order))
    yield cannot("a tool refused", _subagent("disallowedTools: Read", order))
    yield cannot("a tool in lower case", _subagent("tools: read, Edit"))
    # The mock records only requests that offer a tool, so the text arrives only if the subagent got its one tool.
    for tool in ("ScheduleWakeup", "Workflow", "Task"):
        suspect, control = (_subagent(f"tools: {name}", HIDDEN_WORD) for name in (tool, "Read"))
        yield cannot(f"given only {tool}", suspect, control=control, calls=[START])


def _skills() -> Iterator[Trial]:
    cannot = partial(Trial, "claude", "subagent-cannot-use")
    given = _subagent("skills: deploy")
    yield cannot("given a manual skill", {**given, **_skill(MANUAL)}, {**given, **_skill()}, [START])
    yield cannot("given a missing skill", {**_subagent("skills: ship"), **_skill()}, {**given, **_skill()}, [START])
    able, unable = (_subagent(f"tools: {tool}", "Use the deploy skill.") for tool in ("Skill", "Read"))
    yield cannot("told of a manual skill", {**able, **_skill(MANUAL)}, {**able, **_skill()}, [START, USE_SKILL])
    yield cannot("told of a skill, without Skill", {**unable, **_skill()}, {**able, **_skill()}, [START, USE_SKILL])


def _keys() -> Iterator[Trial]:
    ignored = partial(Trial, "claude", "ignored-key")
    unread = partial(ignored, calls=[START, CLAUDE_READ], is_guard=True)
    for key in ("allowed-tools", "allowedTools"):
        yield unread(f"{key} in a subagent", _subagent(f"{key}: Edit"), _subagent("tools: Edit"))
    suspect, control = (_subagent(f"{key}: Read") for key in ("disallowed-tools", "disallowedTools"))
    yield unread("disallowed-tools in a subagent", suspect, control)
    for key in ("disable_model_invocation", "disableModelInvocation"):
        yield ignored(f"{key} in a skill", _skill(f"{key}: true"), _skill(MANUAL), [USE_SKILL], is_guard=True)
    for key in ("allowed_tools", "allowedTools"):
        suspect, control = (_skill(f"{name}: Bash(touch *)", "Deploy.") for name in (key, "allowed-tools"))
        yield ignored(f"{key} in a skill", suspect, control, [USE_SKILL, *CLAUDE.shell(MARK)], ["--allowedTools=Skill"])
