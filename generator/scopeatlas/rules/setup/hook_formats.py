"""Each agent's hook events, and whose format a file of hooks is in."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile
from scopeatlas.model.document import Document
from scopeatlas.parse.setup import hook_table

CLAUDE_EVENTS = """PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionDenied SessionStart SessionEnd
    Setup Notification SubagentStart SubagentStop PreCompact PostCompact ConfigChange DirectoryAdded FileChanged
    StopFailure InstructionsLoaded UserPromptExpansion Elicitation ElicitationResult UserPromptSubmit PostToolBatch Stop
    TeammateIdle TaskCreated TaskCompleted WorktreeCreate WorktreeRemove MessageDisplay CwdChanged Interrupt
    PreModelSwitch PostModelSwitch PreSkillShellCommand""".split()
EVENTS = {
    "claude": CLAUDE_EVENTS,
    "codex": """SessionStart SessionEnd UserPromptSubmit PreToolUse PermissionRequest PostToolUse PreCompact PostCompact
        SubagentStart SubagentStop Stop Interrupt""".split(),
    "gemini": """SessionStart SessionEnd BeforeAgent AfterAgent BeforeModel AfterModel BeforeToolSelection BeforeTool
        AfterTool PreCompress Notification""".split(),
    "cursor": """sessionStart sessionEnd workspaceOpen beforeSubmitPrompt preToolUse postToolUse postToolUseFailure
        beforeShellExecution afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile afterFileEdit
        beforeTabFileRead afterTabFileEdit subagentStart subagentStop preCompact afterAgentResponse afterAgentThought
        stop""".split(),
    "copilot": """sessionStart sessionEnd userPromptSubmitted userPromptTransformed preToolUse postToolUse
        postToolUseFailure permissionRequest preCompact subagentStart subagentStop agentStop errorOccurred notification
        ErrorOccurred""".split()
    + CLAUDE_EVENTS,
}
FOLDERS = {".claude": "claude", ".codex": "codex", ".gemini": "gemini", ".cursor": "cursor", ".github": "copilot"}
MANIFESTS = {
    ".claude-plugin": "claude",
    ".codex-plugin": "codex",
    ".cursor-plugin": "cursor",
    "gemini-extension.json": "gemini",
    ".github/plugin": "copilot",
}
# Options that Gemini CLI and Codex keep beside the events.
NOT_EVENTS = frozenset({"enabled", "disabled", "notifications", "state"})


class HookFile(NamedTuple):
    """`agents` has several members for a plugin that several agents can install."""

    path: str
    document: Document
    agents: list[str]
    events: dict[str, Any]

    def line(self, *keys: str | int) -> int:
        return (
            self.document.header_line("hooks")
            if self.document.is_markdown
            else self.document.value_line("hooks", *keys)
        )


def hook_files(atlas: Atlas) -> Iterator[HookFile]:
    for file, document in atlas.texts():
        table = hook_table(document) if file.kind in ("config", "plugin", "skill", "subagent") else {}
        if events := {name: value for name, value in table.items() if name not in NOT_EVENTS and name[:1].isalpha()}:
            yield HookFile(file.path, document, _agents(atlas, file), events)


def _agents(atlas: Atlas, file: ContextFile) -> list[str]:
    if file.plugin:
        found = [agent for name, agent in MANIFESTS.items() if atlas.tree.exists(paths.join(file.plugin, name))]
    else:
        found = [agent for folder, agent in FOLDERS.items() if any(f"/{folder}/" in f"/{name}" for name in file.names)]
    return found or list(EVENTS)
