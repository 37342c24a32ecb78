"""Claude Code's transcripts."""

from collections.abc import Iterable
from typing import Any

from scopeatlas.insights.json_files import as_number, text
from scopeatlas.insights.logs.session import HookName, Session, between, blocks, texts
from scopeatlas.model.data import mapping, sequence

INJECTED = (
    "<command-name>",
    "<command-message>",
    "<local-command-",
    "<bash-",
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
HOOK_OUTCOMES = ("hook_success", "hook_non_blocking_error", "hook_blocking_error", "hook_cancelled")
LONGEST_HOOK_MS = 86_400_000


def read_claude(session: Session, lines: Iterable[dict[str, Any]]) -> None:
    reader = Reader(session)
    for line in lines:
        session.folder = session.folder or text(line, "cwd")
        session.date(text(line, "timestamp"))
        content = mapping(line.get("message")).get("content")
        if line.get("type") == "assistant":
            reader.reply(content, text(line, "cwd"))
        elif line.get("type") == "user":
            reader.prompt(line, content)
        elif line.get("subtype") == "local_command":
            reader.command(text(line, "content"))
        elif line.get("type") == "attachment":
            _attachment(session, mapping(line.get("attachment")))
        elif line.get("subtype") == "stop_hook_summary":
            for run in sequence(line.get("hookInfos")):
                _hook_run(session, "Stop", mapping(run))


def _attachment(session: Session, given: dict[str, Any]) -> None:
    kind, event = text(given, "type"), text(given, "hookEvent")
    if kind == "instructions":
        session.records_loading = True
        session.loaded.update(text(mapping(file), "path") for file in sequence(given.get("files")))
    elif kind == "nested_memory":
        session.loaded.add(text(given, "path"))
    elif kind in HOOK_OUTCOMES:
        session.hook_failures[HookName(event, text(given, "command"))] += kind == "hook_non_blocking_error"
        # The summary of a stop lists every run, also the silent ones.
        if event != "Stop":
            _hook_run(session, event, given)


def _hook_run(session: Session, event: str, run: dict[str, Any]) -> None:
    duration = as_number(run.get("durationMs"))
    if duration is None or not 0 <= duration <= LONGEST_HOOK_MS:
        session.untimed_hook_runs += 1
    else:
        session.hook_runs[HookName(event, text(run, "command"))].append(round(duration))


class Reader:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._seen: set[int] = set()
        self._pending: dict[str, tuple[str, str]] = {}
        self._was_denied = False

    def reply(self, content: Any, folder: str) -> None:
        self._was_denied = False
        for block in blocks(content):
            call = text(block, "id")
            if block.get("type") == "tool_use" and not (call and hash(call) in self._seen):
                self._seen.add(hash(call))
                self._pending[call] = self._use(text(block, "name"), mapping(block.get("input")), folder)

    def _use(self, name: str, given: dict[str, Any], folder: str) -> tuple[str, str]:
        kind, path = self._session.call(name), text(given, "file_path")
        if name == "Skill":
            self._session.skills.add(text(given, "skill"))
        elif name == "Read":
            self._session.read.add(path)
        elif kind == "edit":
            self._session.edited.add(path)
        elif kind == "shell":
            self._session.run(text(given, "command"), folder)
        elif kind == "read":
            self._session.touched.add(text(given, "path"))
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
