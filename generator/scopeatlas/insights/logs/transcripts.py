"""Finds transcripts, tells their formats apart, and streams those of this repository into sessions."""

import re
from codecs import BOM_UTF8
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

from msgspec import MsgspecError, json

from scopeatlas.insights.json_files import text
from scopeatlas.insights.logs.claude import read_claude
from scopeatlas.insights.logs.codex import Rollouts
from scopeatlas.insights.logs.cursor import from_text_form, read_cursor
from scopeatlas.insights.logs.session import Session
from scopeatlas.model import paths
from scopeatlas.model.data import mapping
from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.repo.root import Root
from scopeatlas.repo.tree import Tree

MAX_LINE_BYTES = 8 * 1024 * 1024
# Claude Code may start a file with a few lines of bookkeeping that name no folder.
LINES_TO_TELL = 50
NOT_TRANSCRIPTS = frozenset({"history.jsonl", "journal.jsonl", "session_index.jsonl", "tool-results", "memory"})
CURSOR_FOLDER = "agent-transcripts"
SESSION_KEY = re.compile(rb'"sessionId"|"session_meta"')
WORKTREE = re.compile(r"^(?:\.[^/]+/|\.)?worktrees/[^/]+/?")


def _slug(path: str) -> str:
    return "-".join(re.findall("[A-Za-z0-9]+", path))


class Transcripts:
    """`left_out` counts what was not used, by a metric's name."""

    def __init__(self, tree: Tree, root: Path) -> None:
        self.left_out = Counter[str]()
        self._tree = tree
        self._root = Root(root, "explicit")
        self._sessions: dict[tuple[str, str], Session] = {}
        self._rollouts = Rollouts()
        self._names = {*tree.by_name, *map(paths.basename, tree.folders)}

    def sessions(self, places: Iterable[Path]) -> list[Session]:
        for file in _without_copies(sorted({file.resolve() for place in places for file in _files(place)})):
            if file.suffix == ".zst":
                self.left_out["compressed_files"] += 1
                continue
            try:
                with file.open("rb") as stream:
                    self._read(file, stream)
            except OSError:
                self.left_out["unreadable_files"] += 1
        # A slash command is no message, but it can be all that a session is given.
        begun = (each for each in self._sessions.values() if each.human_messages or (each.skills and each.calls))
        return list(map(self._localised, begun))

    def _localised(self, session: Session) -> Session:
        """Turns the session's paths into repository paths, and forgets those that are none."""
        groups = session.read, session.edited, session.loaded, session.touched | session.read | session.edited
        written = {path for _, path in session.errors}.union(*groups)
        local = {path: self._repository_path(session, path) for path in written}
        session.read, session.edited, session.loaded, touched = (
            {local[path] for path in group} - {""} for group in groups
        )
        session.touched = {folder for path in touched for folder in paths.lineage(path)}
        folder = self._inside(session.chain_folder)
        session.chain_folder = folder if folder and self._tree.is_folder(folder) else ""
        session.errors = Counter((kind, local[path]) for kind, path in session.errors.elements())
        return session

    def _repository_path(self, session: Session, written: str) -> str:
        """Of a file or folder; empty for anything else."""
        written = written.replace("\\", "/").rstrip("/")
        if paths.basename(written) not in self._names:
            return ""
        inside = self._inside(str(self._root.path / session.folder / written))
        return self._tree.locate(inside)[1] if inside and self._tree.exists(inside) else ""

    def _inside(self, absolute: str) -> str | None:
        """A file of a worktree that lies in the repository stands for the repository's own."""
        inside = self._root.holds(Path(absolute)) if Path(absolute).is_absolute() and "\0" not in absolute else None
        # Unless git ignores it, a worktree is a nested repository, in which any path may exist.
        if inside and self._tree.locate(inside)[0] not in ("file", "folder"):
            return WORKTREE.sub("", inside) or paths.ROOT
        return inside

    def _raw_lines(self, stream: BinaryIO) -> Iterator[bytes]:
        is_rest = False
        while piece := stream.readline(MAX_LINE_BYTES):
            is_cut = len(piece) == MAX_LINE_BYTES and not piece.endswith(b"\n")
            self.left_out["bad_lines"] += is_cut and not is_rest
            if not (is_cut or is_rest):
                yield piece.removeprefix(BOM_UTF8)
            is_rest = is_cut

    def _lines(self, stream: BinaryIO) -> Iterator[dict[str, Any]]:
        for raw in filter(bytes.strip, self._raw_lines(stream)):
            try:
                yield json.decode(raw, type=dict[str, Any])
            except (MsgspecError, UnicodeDecodeError, RecursionError):
                self.left_out["bad_lines"] += 1

    def _read(self, file: Path, stream: BinaryIO) -> None:
        lines = from_text_form(self._raw_lines(stream)) if file.suffix == ".txt" else self._lines(stream)
        opening = _opening(lines)
        first = next(filter(_tells_format, opening), {})
        is_subagent = file.parent.name == "subagents"
        name = file.parent.parent.name if is_subagent else file.stem
        if first.get("type") == "session_meta":
            self._read_codex(mapping(first.get("payload")), lines)
        elif "role" in first and "message" in first:
            if self._is_ours(self._has_our_slug(file)):
                read_cursor(self._session("Cursor", name), chain([first], lines), is_subagent=is_subagent)
        elif not first:
            self.left_out["unknown_files"] += 1
        elif self._is_ours("cwd" not in first or self._holds(text(first, "cwd"))):
            is_old_subagent = file.name.startswith("agent-") and not is_subagent
            name = text(first, "sessionId") if is_old_subagent else name
            read_claude(self._session("Claude Code", name), chain(opening, lines))

    def _read_codex(self, header: dict[str, Any], lines: Iterator[dict[str, Any]]) -> None:
        is_top_level = {"subagent", "internal"}.isdisjoint(mapping(header.get("source")))
        if is_top_level and self._is_ours(self._holds(text(header, "cwd"))):
            session = self._session("Codex", text(header, "id"))
            session.folder = text(header, "cwd")
            session.date(text(header, "timestamp"))
            self._rollouts.read(session, lines)

    def _session(self, tool: str, name: str) -> Session:
        return self._sessions.setdefault((tool, name), Session(tool))

    def _is_ours(self, verdict: bool) -> bool:
        self.left_out["files_of_other_projects"] += not verdict
        return verdict

    def _holds(self, folder: str) -> bool:
        return self._inside(folder) is not None

    def _has_our_slug(self, file: Path) -> bool:
        """Cursor records no folder but in the name of the one above its transcripts."""
        if CURSOR_FOLDER not in file.parts[2:] or "projects" not in file.parts:
            return True
        slug, ours = _slug(file.parts[file.parts.index(CURSOR_FOLDER) - 1]), _slug(str(self._root.path))
        below = slug.removeprefix(f"{ours}-")
        return slug == ours or (below != slug and below in map(_slug, self._tree.folders - {paths.ROOT}))


def _opening(lines: Iterator[dict[str, Any]]) -> list[dict[str, Any]]:
    """Up to the line that tells the format. The hooks of a session's start come before it."""
    opening = []
    for line in islice(lines, LINES_TO_TELL):
        opening.append(line)
        if _tells_format(line):
            break
    return opening


def _tells_format(line: dict[str, Any]) -> bool:
    return line.get("type") in ("session_meta", "user", "assistant") or ("role" in line and "message" in line)


def _without_copies(files: list[Path]) -> list[Path]:
    """Copies begin with the same line. The longest is kept, as the session may have gone on since."""
    alike: dict[object, list[tuple[int, Path]]] = defaultdict(list)
    for file in files:
        try:
            with file.open("rb") as stream:
                first = stream.readline(MAX_LINE_BYTES).strip()
            # Different sessions can share a line without their id and time, so then the name must agree too.
            is_unique = b'"timestamp"' in first and SESSION_KEY.search(first)
            alike[hash(first), "" if is_unique else file.name].append((file.stat().st_size, file))
        except OSError:
            alike[file].append((0, file))
    return sorted(max(copies)[1] for copies in alike.values())


def _files(place: Path) -> Iterator[Path]:
    """Nothing but transcripts is opened, since the same folders hold login data."""
    if not place.exists():
        raise ScopeatlasError(f"the logs '{place}' do not exist")
    if place.is_file():
        yield place
    if not place.is_dir():
        return
    for file in place.rglob("*"):
        is_text_form = file.suffix == ".txt" and CURSOR_FOLDER in file.parts
        is_transcript = is_text_form or file.name.endswith((".jsonl", ".jsonl.zst"))
        if is_transcript and NOT_TRANSCRIPTS.isdisjoint(file.relative_to(place).parts) and file.is_file():
            yield file
