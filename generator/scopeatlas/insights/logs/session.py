"""What is counted about one session, whichever tool recorded it."""

import posixpath
import re
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from scopeatlas.model import paths
from scopeatlas.model.data import mapping, sequence
from scopeatlas.parse.shell import split_commands

FRUSTRATION = re.compile(
    r"\b(?:that's wrong|that's not what|not what i asked|i already (?:said|told)|i told you"
    r"|still (?:broken|failing|not working|doesn't work)|you broke|why did you|stop doing|(?:undo|revert) that|wtf)\b"
)
CODE_OR_QUOTE = re.compile(r"(```|~~~).*?(?:\1|\Z)|`[^`\n]*+`|^[ \t]*+>[^\n]*+", re.S | re.M)
MCP_TOOL = re.compile(r"mcp__(.*?)(?:__.*)?")
STOPS_THAT_SIGNAL = 2
LONGEST_COMMAND = 2_000
READERS = frozenset({"cat", "head", "tail", "nl", "sed"})
TOOL_KINDS = {
    **dict.fromkeys(["Bash", "PowerShell", "shell", "shell_command", "exec_command", "exec"], "shell"),
    **dict.fromkeys(["Edit", "MultiEdit", "Write", "NotebookEdit", "apply_patch"], "edit"),
    **dict.fromkeys(["Read", "Grep", "Glob"], "read"),
}


class HookName(NamedTuple):
    """`label` is the hook's command, or its status message if it has one."""

    event: str
    label: str


class Session:
    """`errors` counts failed calls by kind of tool and file, if any.

    `touched` are the paths that it read, edited, searched or gave to a command, and `programs_given` has for each word
    of its commands the programs that got it. `chain_folder` is where Codex says that it loaded its instructions.
    """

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
        self.started: float | None = None
        self.touched: set[str] = set()
        self.programs_given: dict[str, set[str]] = defaultdict(set)
        self.records_loading = False
        self.loaded: set[str] = set()
        self.chain_folder = ""
        self.hook_runs: dict[HookName, list[int]] = defaultdict(list)
        self.hook_failures = Counter[HookName]()
        self.untimed_hook_runs = 0

    @property
    def is_frustrated(self) -> bool:
        return self.corrections > 0 or self.stops >= STOPS_THAT_SIGNAL

    def hear(self, message: str) -> None:
        """The first message sets the task, so it cannot be about the agent's work."""
        if self.human_messages:
            prose = " ".join(CODE_OR_QUOTE.sub(" ", message).lower().replace("\u2019", "'").split())
            self.corrections += FRUSTRATION.search(prose) is not None
        self.human_messages += 1

    def date(self, timestamp: str) -> None:
        """The first time that is given counts."""
        if self.started is None:
            with suppress(ValueError):
                moment = datetime.fromisoformat(timestamp)
                self.started = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()

    def run(self, line: str, folder: str = "") -> None:
        """Notes what a shell line runs and names. Any word may be a path; those that are none fall away later."""
        for command in split_commands(line[:LONGEST_COMMAND]):
            program = paths.basename(command.words[0])
            named = {posixpath.join(folder, *command.moves, word) for word in command.words if word[:1] != "-"}
            self.touched |= named
            if program in READERS:
                self.read |= named
            for word in command.words:
                self.programs_given[word].add(program)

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
