"""How Claude Code's hooks, settings and subagents are written, and the keys that people write in vain."""

from scopeatlas.agents.claude_listing import SETTINGS_FILES
from scopeatlas.agents.formats import ConfigFormat, HookFormat, IgnoredKey, PermissionLists, SubagentFormat, UserModes

EVENTS = """PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionDenied SessionStart SessionEnd Setup
    Notification SubagentStart SubagentStop PreCompact PostCompact ConfigChange DirectoryAdded FileChanged StopFailure
    InstructionsLoaded UserPromptExpansion Elicitation ElicitationResult UserPromptSubmit PostToolBatch Stop
    TeammateIdle TaskCreated TaskCompleted WorktreeCreate WorktreeRemove MessageDisplay CwdChanged Interrupt
    PreModelSwitch PostModelSwitch PreSkillShellCommand""".split()
TOOLS = "Agent Bash Edit Glob Grep NotebookEdit Read Skill TodoWrite WebFetch WebSearch Write".split()
BUILT_IN_COMMANDS = frozenset({"init", "review", "security-review", "simplify", "loop"})
BRACKETED_TOOLS = ("Bash", "Edit", "MultiEdit", "Read", "Write")
PATH_TOOLS = {"Write": "Edit", "MultiEdit": "Edit", "NotebookEdit": "Edit", "Glob": "Read"}
TO_ALLOW = "Move them to `permissions.allow`."
TO_DENY = "Move them to `permissions.deny`."
STILL_ASKS = "these still need approval"
NOT_DENIED = "these are not denied"

HOOKS = HookFormat(
    ".claude",
    EVENTS,
    ".claude-plugin",
    handlers={"command": "command", "http": "url", "mcp_tool": "tool", "prompt": "prompt", "agent": "prompt"},
    files=[*SETTINGS_FILES, ".claude/skills/*.md", ".claude/agents/*.md"],
    root_variable="$CLAUDE_PROJECT_DIR",
    stays_at_root_with="CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR",
    opening_events=["SessionStart", "Setup"],
    tool_events="PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionDenied".split(),
    misnamed_tools={tool.lower(): tool for tool in TOOLS},
    bracketed_tools=BRACKETED_TOOLS,
    ignored_in_group=[
        IgnoredKey("timeout", "the default time limit holds", "Move it into each handler."),
        IgnoredKey("if", "the hooks run whatever it says", "Move it into each handler."),
    ],
    ignored_in_handler=[
        IgnoredKey("matcher", "the hook runs for every tool", "Move it beside the `hooks` list."),
        IgnoredKey("disabled", "the hook runs all the same", "Remove the hook to turn it off."),
        IgnoredKey("cwd", "the hook runs in the session's folder", "Start the command with `cd`."),
        IgnoredKey("env", "these variables are not set", "Set them in the command, or under `env` in the settings."),
    ],
)
IGNORED_SETTINGS = [
    IgnoredKey("mcpServers", "no server starts from here", "Remove the key, and keep the servers in `.mcp.json`."),
    IgnoredKey("allowedTools", STILL_ASKS, TO_ALLOW),
    IgnoredKey("allow", STILL_ASKS, TO_ALLOW),
    IgnoredKey("permissions.allowedTools", STILL_ASKS, TO_ALLOW),
    *(
        IgnoredKey(key, NOT_DENIED, TO_DENY, is_guard=True)
        for key in ("disallowedTools", "deny", "permissions.disallowedTools", "permissions.denied")
    ),
    IgnoredKey("ignorePatterns", "these files can be read", "Deny `Read(PATTERN)` for each.", is_guard=True),
    IgnoredKey("permission", "these rules do not hold", "Write `permissions`.", is_guard=True),
    IgnoredKey("hook", "these hooks never run", "Write `hooks`.", is_guard=True),
]
SETTINGS = [
    ConfigFormat(
        name,
        is_strict_json=True,
        ignored=IGNORED_SETTINGS,
        plugins="enabledPlugins",
        commands={"statusLine.command": "The status line"},
        permission_lists=PermissionLists(
            "permissions",
            ["deny", "ask", "allow"],
            ["Bash", "Read", "Edit", "WebFetch", "WebSearch", "Grep", *PATH_TOOLS],
            "Bash",
            PATH_TOOLS,
        ),
        user_modes=UserModes(
            ["permissions.defaultMode", "defaultMode"],
            ["auto", "bypassPermissions"],
            "in `~/.claude/settings.json` or with `--permission-mode`",
        ),
    )
    for name in SETTINGS_FILES
]
IGNORED_IN_HEADERS = {
    "subagent": [
        *(
            IgnoredKey(key, "the subagent gets every tool", "Write `tools`.", is_guard=True, unless="tools")
            for key in ("allowed-tools", "allowedTools")
        ),
        IgnoredKey("disallowed-tools", NOT_DENIED, "Write `disallowedTools`.", is_guard=True, unless="disallowedTools"),
    ],
    "skill": [
        *(
            IgnoredKey(key, STILL_ASKS, "Write `allowed-tools`.", unless="allowed-tools")
            for key in ("allowed_tools", "allowedTools")
        ),
        *(
            IgnoredKey(
                key,
                "the model can call this skill by itself",
                "Write `disable-model-invocation`.",
                is_guard=True,
                unless="disable-model-invocation",
            )
            for key in ("disable_model_invocation", "disableModelInvocation")
        ),
    ],
}
SUBAGENTS = SubagentFormat(
    tools=TOOLS,
    withheld=["AskUserQuestion", "EnterPlanMode", "ScheduleWakeup", "Workflow"],
    skill_tool="Skill",
    aliases={"Task": "Agent"},
    tools_key="tools",
    refused_key="disallowedTools",
    skills_key="skills",
    manual_key="disable-model-invocation",
    implied_by_key={"memory": ["Read", "Write", "Edit"]},
)
