"""What Claude Code's settings, and the headers of its skills and subagents, allow and deny."""

import re
from collections.abc import Iterator

from scopeatlas.agents.permissions import (
    ANY_TOOL,
    breadth_of_pattern,
    header_rules,
    labelled,
    listed,
    mode,
    tool_and_argument,
)
from scopeatlas.model.document import Document
from scopeatlas.model.powers import Permission

SUBAGENT_MODES = {"acceptEdits": "", "bypassPermissions": ANY_TOOL}
# A rule for one of these does not approve the command that follows it.
STILL_ASKED = ("eval", "exec")


def permissions(name: str, document: Document) -> Iterator[Permission]:
    if name.endswith((".claude/settings.json", ".claude/settings.local.json")):
        yield from _in_settings(document)
    elif ".claude/agents/" in name:
        if (chosen := document.header_text("permissionMode")) in SUBAGENT_MODES:
            line = document.header_line("permissionMode")
            yield Permission("allow", f"permissionMode: {chosen}", line, SUBAGENT_MODES[chosen])
    else:
        for rule in header_rules(document, "allowed-tools"):
            yield Permission("allow", rule, document.header_line("allowed-tools"), _breadth(rule))


def _in_settings(settings: Document) -> Iterator[Permission]:
    yield from listed(settings, ("permissions", "deny"), "deny")
    yield from listed(settings, ("permissions", "ask"), "ask")
    yield from listed(settings, ("permissions", "allow"), "allow", _breadth)
    yield from labelled(settings, ("permissions", "additionalDirectories"), "allow")
    # `auto` and `bypassPermissions` are left out, since a project cannot choose them.
    yield from mode(
        settings,
        ("permissions", "defaultMode"),
        {"acceptEdits": ("allow", ""), "plan": ("deny", ""), "dontAsk": ("deny", "")},
    )
    yield from mode(settings, ("permissions", "disableBypassPermissionsMode"), {"disable": ("deny", "")})
    yield from mode(settings, ("sandbox", "enabled"), {True: ("deny", "")})
    yield from labelled(settings, ("sandbox", "excludedCommands"), "allow")
    yield from labelled(settings, ("sandbox", "network", "allowedDomains"), "allow")
    yield from mode(settings, ("disableAllHooks",), {True: ("allow", "to work with every hook turned off")})
    yield from mode(
        settings,
        ("enableAllProjectMcpServers",),
        {True: ("allow", "every server in `.mcp.json`, also one that is added later")},
    )
    yield from labelled(settings, ("enabledMcpjsonServers",), "allow")
    yield from labelled(settings, ("disabledMcpjsonServers",), "deny")


def _breadth(rule: str) -> str:
    tool, argument = tool_and_argument(rule)
    if server := re.fullmatch(r"mcp__((?:(?!__)[^*])++)(?:__\*)?", tool):
        return f"every tool of the server `{server[1]}`"
    if tool not in ("Bash", "PowerShell") or argument.rstrip("*: ") in STILL_ASKED:
        return ""
    return breadth_of_pattern(argument or "*")
