"""What is counted about one session, whichever tool recorded it."""

import re
from collections import Counter
from typing import Any

from scopeatlas.parse.setup import mapping, sequence

FRUSTRATION = re.compile(
    r"\b(?:that's wrong|that's not what|not what i asked|i already (?:said|told)|i told you"
    r"|still (?:broken|failing|not working|doesn't work)|you broke|why did you|stop doing|(?:undo|revert) that|wtf)\b"
)
CODE_OR_QUOTE = re.compile(r"(```|~~~).*?(?:\1|\Z)|`[^`\n]*+`|^[ \t]*+>[^\n]*+", re.S | re.M)
MCP_TOOL = re.compile(r"mcp__(.*?)(?:__.*)?")
STOPS_THAT_SIGNAL = 2
TOOL_KINDS = {
    **dict.fromkeys(["Bash", "PowerShell", "shell", "shell_command", "exec_command", "exec"], "shell"),
    **dict.fromkeys(["Edit", "MultiEdit", "Write", "NotebookEdit", "apply_patch"], "edit"),
    **dict.fromkeys(["Read", "Grep", "Glob"], "read"),
}


class Session:
    """`errors` counts failed calls by kind of tool and file, if any."""

    def __init__(self, tool: str) -> None:
        self.tool = tool
        self.folder = ""
        self.human_messages = 0
        self.corrections = 0
        self.stops = 0
        self.calls = Counter[str]()
        self.errors = Counter[tuple[str, str]]()
        self.read: set[str] = set()
        self.edited: set[str] = set()
        self.skills: set[str] = set()
        self.servers: set[str] = set()

    @property
    def is_frustrated(self) -> bool:
        return self.corrections > 0 or self.stops >= STOPS_THAT_SIGNAL

    def hear(self, message: str) -> None:
        """The first message sets the task, so it cannot be about the agent's work."""
        if self.human_messages:
            prose = " ".join(CODE_OR_QUOTE.sub(" ", message).lower().replace("\u2019", "'").split())
            self.corrections += FRUSTRATION.search(prose) is not None
        self.human_messages += 1

    def call(self, name: str) -> str:
        """Counts a call of the tool of this name, and returns its kind."""
        if server := MCP_TOOL.fullmatch(name[:200]):
            self.servers.add(server[1])
        kind = "mcp" if server else TOOL_KINDS.get(name, "other")
        self.calls[kind] += 1
        return kind


def blocks(content: Any) -> list[dict[str, Any]]:
    """Content is one string, or a list of blocks."""
    return [{"type": "text", "text": content}] if isinstance(content, str) else list(map(mapping, sequence(content)))


def texts(content: Any) -> list[str]:
    return [block["text"] for block in blocks(content) if isinstance(block.get("text"), str)]


def between(text: str, tag: str) -> str:
    return text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0].strip()
