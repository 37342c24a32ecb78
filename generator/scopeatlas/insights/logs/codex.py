"""Codex's rollouts, in both their legacy and paginated forms."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import MsgspecError, json

from scopeatlas.insights.json_files import text
from scopeatlas.insights.logs.session import LONGEST_COMMAND, Session, between, texts
from scopeatlas.model import paths
from scopeatlas.model.data import mapping, sequence, strings
from scopeatlas.parse.shell import split_commands

EXIT_CODE = re.compile(r"^(?:Exit code:|Process exited with code) (-?\d{1,10})", re.M)
CHAIN_FOLDER = re.compile(r"# AGENTS\.md instructions for (.+)")
PATCHED_FILE = re.compile(r"^\*\*\* (?:Update|Add) File: (.+)$", re.M)
CALLS = ("function_call", "custom_tool_call", "local_shell_call", "web_search_call")
SEARCHERS = ("rg", "grep", "egrep", "fgrep")
NO_MATCH = 1


class Rollouts:
    """A fork replays its parent's lines, so calls are remembered from one file to the next."""

    def __init__(self) -> None:
        self._seen: set[int] = set()

    def read(self, session: Session, lines: Iterator[dict[str, Any]]) -> None:
        reader = Reader(session, self._seen)
        for line in lines:
            payload = mapping(line.get("payload"))
            if line.get("type") == "event_msg":
                reader.event(payload)
            elif line.get("type") == "response_item":
                reader.response(payload)


class Reader:
    def __init__(self, session: Session, seen: set[int]) -> None:
        self._session = session
        self._seen = seen
        self._pending: dict[str, tuple[str, str]] = {}
        self._searches: set[str] = set()

    def event(self, payload: dict[str, Any]) -> None:
        call = text(payload, "call_id")
        match payload.get("type"):
            case "user_message":
                self._session.hear(text(payload, "message"))
            case "turn_aborted":
                self._session.stops += payload.get("reason") == "interrupted"
            case "exec_command_end":
                self._note_search(call, _shell_line(payload.get("command")))
                self._end(call, "shell", failed=self._is_failure(call, payload.get("exit_code")))
            case "mcp_tool_call_end":
                result = mapping(payload.get("result"))
                self._session.servers.add(text(mapping(payload.get("invocation")), "server"))
                self._end(call, "mcp__", failed="Err" in result or mapping(result.get("Ok")).get("isError") is True)
            case "item_completed":
                self._item(mapping(payload.get("item")))

    def _item(self, item: dict[str, Any]) -> None:
        call = text(item, "id")
        self._note_search(call, _shell_line(item.get("command")))
        failed = self._is_failure(call, item["exit_code"]) if item.get("exit_code") else item.get("status") == "failed"
        match item.get("type"):
            case "UserMessage":
                self._session.hear("\n".join(texts(item.get("content"))))
            case "CommandExecution":
                # A command inside an `exec` script has no call of its own.
                if call not in self._pending:
                    self._session.run(_shell_line(item.get("command")), text(item, "cwd").removeprefix("file://"))
                parsed = map(mapping, sequence(item.get("parsed_cmd")))
                self._session.read.update(text(part, "path") for part in parsed if part.get("type") == "read")
                self._session.stops += item.get("status") == "declined"
                self._end(call, "shell", failed=failed and item.get("status") != "declined")
            case "McpToolCall":
                self._session.servers.add(text(item, "server"))
                self._end(call, "mcp__", failed=failed)

    def response(self, payload: dict[str, Any]) -> None:
        kind, call = text(payload, "type"), text(payload, "call_id")
        if kind in CALLS:
            namespace, name = text(payload, "namespace"), text(payload, "name")
            name = namespace.removesuffix("__") if namespace.startswith("mcp__") else name
            self._start(call, "shell" if kind == "local_shell_call" else name, self._files_of(payload))
        elif kind.endswith("_call_output") and call in self._pending:
            output = "\n".join(texts(payload.get("output")))
            self._end(call, "", failed=output.startswith("Script failed") or self._is_failure(call, _exit_code(output)))
            self._pending.pop(call, None)
        elif kind == "message" and payload.get("role") == "user":
            for part in texts(payload.get("content")):
                self._injected(part)

    def _injected(self, part: str) -> None:
        if part.startswith("<skill>"):
            self._session.skills.add(between(part, "name"))
        elif folder := CHAIN_FOLDER.match(part):
            self._session.chain_folder = folder[1].strip()

    def _files_of(self, payload: dict[str, Any]) -> str:
        """Notes what a call reads or edits, and returns the first file that it edits."""
        arguments = mapping(payload.get("action")) or _object(text(payload, "arguments"))
        line = _shell_line(arguments.get("command") or arguments.get("cmd"))
        self._session.run(line, text(arguments, "workdir"))
        self._note_search(text(payload, "call_id"), line)
        edited: list[str] = PATCHED_FILE.findall(text(payload, "input")) if payload.get("name") == "apply_patch" else []
        self._session.edited.update(edited)
        return next(iter(edited), "")

    def _note_search(self, call: str, line: str) -> None:
        """The last command of a line gives its exit code."""
        for words in [command.words for command in split_commands(line[:LONGEST_COMMAND])][-1:]:
            if call and (paths.basename(words[0]) in SEARCHERS or words[:2] == ("git", "grep")):
                self._searches.add(call)

    def _is_failure(self, call: str, exit_code: Any) -> bool:
        return bool(exit_code) and not (exit_code == NO_MATCH and call in self._searches)

    def _start(self, call: str, name: str, path: str = "") -> None:
        if not (call and hash(call) in self._seen):
            self._seen.add(hash(call))
            self._pending[call] = self._session.call(name), path

    def _end(self, call: str, name: str, *, failed: bool) -> None:
        """Several lines can report the end of one call, and in paginated files one line is all there is."""
        self._start(call, name)
        if failed and call in self._pending:
            self._session.errors[self._pending.pop(call)] += 1


def _shell_line(command: Any) -> str:
    words = strings(command)
    return words[-1] if words[1:2] in (["-lc"], ["-c"]) else " ".join(words)


def _object(written: str) -> dict[str, Any]:
    with suppress(MsgspecError, RecursionError):
        return mapping(json.decode(written)) if written.startswith("{") else {}
    return {}


def _exit_code(output: str) -> Any:
    code = EXIT_CODE.search(output.partition("Output:")[0][:LONGEST_COMMAND])
    return mapping(_object(output).get("metadata")).get("exit_code") or (code and int(code[1]))
