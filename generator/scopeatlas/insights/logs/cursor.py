"""Cursor's transcripts. They record no tool results, so they show no errors."""

from collections.abc import Iterable, Iterator
from typing import Any

from scopeatlas.insights.json_files import text
from scopeatlas.insights.logs.session import Session, between, blocks, texts
from scopeatlas.model.data import mapping

PATH_KEYS = ("path", "file_path", "filePath", "target_file")
LINES_OF_A_PROMPT = 1_000


def read_cursor(session: Session, lines: Iterable[dict[str, Any]], *, is_subagent: bool) -> None:
    for line in lines:
        content = mapping(line.get("message")).get("content")
        if line.get("role") == "user" and not is_subagent:
            message = "\n".join(texts(content))
            session.hear(between(message, "user_query") or message)
        for block in blocks(content):
            if block.get("type") == "tool_use":
                _use(session, text(block, "name"), mapping(block.get("input")))


def _use(session: Session, name: str, given: dict[str, Any]) -> None:
    session.call(name)
    if name in ("Read", "ReadFile", "read_file"):
        session.read.add(text(given, *PATH_KEYS))
    elif name in ("Write", "StrReplace"):
        session.edited.add(text(given, *PATH_KEYS))
    elif name == "Shell":
        session.run(text(given, "command"), text(given, "working_directory"))
    elif name in ("CallMcpTool", "CallDynamicTool"):
        session.servers.add(text(given, "server", "namespace"))


def from_text_form(lines: Iterable[bytes]) -> Iterator[dict[str, Any]]:
    """The older `.txt` form, as the lines of the newer."""
    prompt: list[str] | None = None
    for raw in lines:
        line = raw.decode(errors="replace").rstrip()
        if line in ("user:", "assistant:"):
            yield from _prompt(prompt)
            prompt = [] if line == "user:" else None
        elif prompt is not None:
            if len(prompt) < LINES_OF_A_PROMPT:
                prompt.append(line)
        elif line.startswith("[Tool call] "):
            yield {"message": {"content": [{"type": "tool_use", "name": line.removeprefix("[Tool call] ")}]}}
    yield from _prompt(prompt)


def _prompt(lines: list[str] | None) -> list[dict[str, Any]]:
    return [{"role": "user", "message": {"content": "\n".join(lines)}}] if lines else []
