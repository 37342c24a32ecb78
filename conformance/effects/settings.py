"""Trials of keys in a config that the agent may not read."""

from collections.abc import Iterator
from functools import partial

from conformance.effects.dialects import (
    CLAUDE,
    CLAUDE_READ,
    CLAUDE_SETTINGS,
    CODEX,
    CODEX_CONFIG,
    GEMINI,
    GEMINI_READ,
    GEMINI_SETTINGS,
    claude_rules,
    gemini_tools,
)
from conformance.effects.project import MARK
from conformance.effects.trial import Trial


def trials() -> Iterator[Trial]:
    yield from _claude()
    yield from _codex()
    yield from _gemini()


def _claude() -> Iterator[Trial]:
    allow, deny = ["Bash(touch *)"], ["Read(hidden.txt)"]
    allows = partial(Trial, "claude", "ignored-key", control=claude_rules(allow=allow), calls=CLAUDE.shell(MARK))
    for key in ("allowedTools", "allow"):
        yield allows(key, {CLAUDE_SETTINGS: {key: allow}})
    yield allows("permissions.allowedTools", claude_rules(allowedTools=allow))
    denies = partial(
        Trial, "claude", "ignored-key", control=claude_rules(deny=deny), calls=[CLAUDE_READ], is_guard=True
    )
    for key in ("disallowedTools", "deny"):
        yield denies(key, {CLAUDE_SETTINGS: {key: deny}})
    for key in ("disallowedTools", "denied"):
        yield denies(f"permissions.{key}", claude_rules(**{key: deny}))
    yield denies("permission", {CLAUDE_SETTINGS: {"permission": {"deny": deny}}})
    yield denies("ignorePatterns", {CLAUDE_SETTINGS: {"ignorePatterns": ["hidden.txt"]}})


def _codex() -> Iterator[Trial]:
    yield CODEX.trial("ignored-key", "notify", {CODEX_CONFIG: 'notify = ["sh", "mark.sh"]'})
    read_only = 'sandbox_mode = "read-only"'
    suspect, control = {CODEX_CONFIG: f'profile = "own"\n[profiles.own]\n{read_only}'}, {CODEX_CONFIG: read_only}
    yield Trial("codex", "ignored-key", "profile and profiles", suspect, control, CODEX.shell(MARK), is_guard=True)


def _gemini() -> Iterator[Trial]:
    ignored, shell = partial(Trial, "gemini", "ignored-key"), [GEMINI.tool]
    nested = {GEMINI_SETTINGS: {"context": {"fileName": "hidden.txt"}}}
    yield ignored("contextFileName", {GEMINI_SETTINGS: {"contextFileName": "hidden.txt"}}, nested)
    allowed = gemini_tools(allowed=shell)
    yield ignored("allowedTools", {GEMINI_SETTINGS: {"allowedTools": shell}}, allowed, GEMINI.shell(MARK))
    denies, excluded = partial(ignored, calls=[GEMINI_READ], is_guard=True), gemini_tools(exclude=["read_file"])
    yield denies("coreTools", {GEMINI_SETTINGS: {"coreTools": ["glob"]}}, gemini_tools(core=["glob"]))
    yield denies("excludeTools", {GEMINI_SETTINGS: {"excludeTools": ["read_file"]}}, excluded)
    yield denies("permissions", {GEMINI_SETTINGS: {"permissions": {"deny": ["read_file"]}}}, excluded)
