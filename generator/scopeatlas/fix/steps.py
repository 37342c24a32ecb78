"""Holds each edit against the files as they are on disk."""

from pathlib import Path
from typing import NamedTuple

from scopeatlas.fix.text import FileText, Splice, encode
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import Edit
from scopeatlas.repo.writing import EXECUTABLE, REGULAR, SYMLINK, Entry, changed_meanwhile, is_vacant, read_entry

CONTEXT_LINES = 3


class Step(NamedTuple):
    """An edit that fits. It changes the file `old` by a splice, or else into `new`."""

    old: Entry | None
    new: Entry
    splice: Splice | None = None


class UnfitError(Exception):
    """Why an edit cannot be made."""


class Files:
    def __init__(self, atlas: Atlas, root: Path) -> None:
        self._atlas = atlas
        self._root = root
        self._entries: dict[str, Entry] = {}
        self._texts: dict[str, FileText] = {}

    def step(self, edit: Edit) -> Step:
        """A change of content or mode goes to the file behind a symlink, which stays one."""
        text = edit.text or ""
        if edit.operation == "create":
            return Step(None, Entry(self._vacant(edit.path), REGULAR, encode(text)))
        if edit.operation == "symlink":
            path = self._vacant(edit.path)
            if text.startswith("/") or paths.normalize(paths.parent(path), text) is None:
                raise UnfitError("the symlink would leave the repository")
            return Step(None, Entry(path, SYMLINK, encode(text)))
        if edit.operation == "rename":
            old = self._entry(self._in_real_folder(edit.path))
            return Step(old, old._replace(path=self._vacant(text, leaving=old.path)))
        old = self._entry(self._atlas.tree.real_file(edit.path) or edit.path)
        if old.mode == SYMLINK:
            raise UnfitError(f"`{edit.path}` leads to no file of the repository")
        if edit.operation == "chmod":
            return Step(old, old._replace(mode=EXECUTABLE))
        splice = self.text(old.path).splice(edit)
        if splice is None:
            raise UnfitError("its range does not hold the text that was analysed")
        return Step(old, old, splice)

    def text(self, path: str) -> FileText:
        if path not in self._texts:
            content, documents = self._entry(path).content, self._atlas.documents
            if not documents[path].digest:
                raise UnfitError(f"`{path}` was not read as text")
            if not documents.was_parsed_from(path, content):
                raise changed_meanwhile(path)
            self._texts[path] = FileText(content, documents[path])
        return self._texts[path]

    def exposes(self, step: Step) -> bool:
        """Whether its hunk would hold a line that other output withholds."""
        if step.splice is None:
            return False
        text = self.text(step.new.path)
        lines = text.touched(step.splice)
        return not text.private.isdisjoint(range(lines.start - CONTEXT_LINES, lines.stop + CONTEXT_LINES))

    def _entry(self, path: str) -> Entry:
        if path not in self._entries:
            entry = read_entry(self._root, path)
            if entry is None:
                raise UnfitError(f"`{path}` is not a file on disk")
            self._entries[path] = entry
        return self._entries[path]

    def _vacant(self, written: str, leaving: str | None = None) -> str:
        path = self._in_real_folder(written)
        if not is_vacant(self._root, path, leaving):
            raise UnfitError(f"`{path}` is taken")
        # A tracked file may lie among ignored ones already.
        if self._atlas.tree.is_ignored(path) and not (leaving and self._atlas.tree.is_ignored(leaving)):
            raise UnfitError(f"git would ignore `{path}`")
        return path

    def _in_real_folder(self, path: str) -> str:
        found, folder = self._atlas.tree.locate(paths.parent(path))
        if found not in ("folder", "missing"):
            raise UnfitError(f"`{path}` is not in a folder of the repository")
        return paths.join(folder, paths.basename(path))
