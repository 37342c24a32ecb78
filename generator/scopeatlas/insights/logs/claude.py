"""Claude Code's transcripts."""

from collections.abc import Iterable
from typing import Any

from scopeatlas.insights.json_files import text
from scopeatlas.insights.logs.session import Session, between, blocks, texts
from scopeatlas.parse.setup import mapping

INJECTED = (
    "<command-name>",
    "<command-message>",
    "<local-command-",
    "<task-notification>",
    "<session-start-hook>",
    "<tick>",
    "<goal>",
    "[Request interrupted",
    "Stop hook feedback:",
    "This session is being continued",
)
EDITOR_MARKUP = ("</ide_opened_file>", "</ide_selection>")
NOT_HUMAN = ("isSidechain", "isMeta", "isCompactSummary")


def read_claude(session: Session, lines: Iterable[dict[str, Any]]) -> None:
    reader = Reader(session)
    for line in lines:
        session.folder = session.folder or text(line, "cwd")
        content = mapping(line.get("message")).get("content")
        if line.get("type") == "assistant":
            reader.reply(content)
        elif line.get("type") == "user":
            reader.prompt(line, content)
        elif line.get("subtype") == "local_command":
            reader.command(text(line, "content"))


class Reader:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._seen: set[int] = set()
        self._pending: dict[str, tuple[str, str]] = {}
        self._was_denied = False

    def reply(self, content: Any) -> None:
        self._was_denied = False
        for block in blocks(content):
            call = text(block, "id")
            if block.get("type") == "tool_use" and not (call and hash(call) in self._seen):
                self._seen.add(hash(call))
                self._pending[call] = self._use(text(block, "name"), mapping(block.get("input")))

    def _use(self, name: str, given: dict[str, Any]) -> tuple[str, str]:
        kind, path = self._session.call(name), text(given, "file_path")
        if name == "Skill":
            self._session.skills.add(text(given, "skill"))
        elif name == "Read":
            self._session.read.add(path)
        elif kind == "edit":
            self._session.edited.add(path)
        return kind, path

    def prompt(self, line: dict[str, Any], content: Any) -> None:
        results = [block for block in blocks(content) if block.get("type") == "tool_result"]
        for result in results:
            self._result(result, text(line, "toolDenialKind"))
        written = [part.strip() for part in texts(content)]
        message = "\n".join(part for part in written if not (part.startswith("<ide_") and part.endswith(EDITOR_MARKUP)))
        if message.startswith("[Request interrupted by user") and not line.get("isSidechain"):
            # A rejected call is followed by such a line too, and the two are one act.
            self._session.stops += not self._was_denied
        self.command(message)
        is_human = not any(map(line.get, NOT_HUMAN)) and mapping(line.get("origin")).get("kind", "human") == "human"
        if message and is_human and not results and not message.startswith(INJECTED):
            self._session.hear(message)

    def _result(self, result: dict[str, Any], denial: str) -> None:
        call = self._pending.pop(text(result, "tool_use_id"), None)
        if denial in ("user-rejected", "interrupted"):
            self._session.stops += 1
            self._was_denied = True
        elif call and result.get("is_error") is True and not denial:
            self._session.errors[call] += 1

    def command(self, message: str) -> None:
        if message.startswith("<command-"):
            self._session.skills.add(between(message, "command-name").removeprefix("/"))
