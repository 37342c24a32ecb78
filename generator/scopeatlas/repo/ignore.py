"""Patterns in gitignore syntax."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from scopeatlas.model import paths
from scopeatlas.model.limits import MAX_IGNORE_GLOBS, MAX_PATH_CHARACTERS
from scopeatlas.repo.wildcards import WILDCARD, compile_glob

NOT_LITERAL = re.compile(r"[*?\\/]|\[.*")
UNCLOSED_BRACKET = re.compile(r"(?:[^\[\\]|\\.|\[[!^]?+.[^\]]*+\])*+\[")


class Pattern(NamedTuple):
    """Of two patterns that match, the one with the higher `position` decides."""

    position: int
    ignores: bool
    is_anchored: bool
    folders_only: bool


class IgnorePatterns:
    """One list of patterns, relative to one folder. Malformed patterns match nothing, as in git."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.is_past_limit = False
        self._literals: dict[tuple[str, bool, bool], Pattern] = {}
        # Each glob comes with text that any match holds, so that most are never compiled.
        self._globs: list[tuple[str, str, Pattern]] = []
        self._covered = {paths.ROOT: False}
        for position, line in enumerate(lines):
            if not line.startswith("#"):
                self._add(line if line.endswith("\\ ") else line.rstrip(" "), position)

    def _add(self, line: str, position: int) -> None:
        body = line.removeprefix("!").removesuffix("/")
        pattern = Pattern(position, not line.startswith("!"), "/" in body, line.endswith("/"))
        body = body.removeprefix("/")
        if not body or UNCLOSED_BRACKET.match(body):
            return
        if not WILDCARD.search(body):
            self._literals[body, pattern.is_anchored, pattern.folders_only] = pattern
        elif len(self._globs) < MAX_IGNORE_GLOBS:
            self._globs.append((max(NOT_LITERAL.split(body), key=len), body, pattern))
        else:
            self.is_past_limit = True

    def __bool__(self) -> bool:
        return bool(self._literals or self._globs)

    def verdict(self, entry: str) -> bool | None:
        """What the last pattern that names this very entry says. A folder's `entry` ends with a slash."""
        if not self:
            return None
        is_folder, path = entry.endswith("/"), entry.removesuffix("/")
        name, found = paths.basename(path), []
        if self._literals:
            keys = (name, False, False), (path, True, False), (name, False, is_folder), (path, True, is_folder)
            found = [self._literals[key] for key in keys if key in self._literals]
        for literal, glob, pattern in self._globs:
            fits = literal in path and (is_folder or not pattern.folders_only)
            if fits and compile_glob(glob).match(path if pattern.is_anchored else name):
                found.append(pattern)
        return max(found).ignores if found else None

    def covers(self, path: str) -> bool:
        """A matched folder takes in all that it holds, whatever later patterns say."""
        if not self:
            return False
        folder = paths.parent(path)
        if folder not in self._covered:
            for step in paths.lineage(folder):
                if step not in self._covered:
                    self._covered[step] = self._covered[paths.parent(step)] or bool(self.verdict(f"{step}/"))
        return self._covered[folder] or bool(self.verdict(path))


class IgnoreRules:
    """The `.gitignore` files of a tree, the deepest one deciding. `cut` are the folders whose file passes the limit."""

    def __init__(self, ignore_file: Callable[[str], str]) -> None:
        self.cut: set[str] = set()
        self._ignore_file = ignore_file
        self._lists: dict[str, tuple[tuple[str, IgnorePatterns], ...]] = {}
        self._folders: dict[str, bool] = {paths.ROOT: False}

    def _lists_for(self, folder: str) -> tuple[tuple[str, IgnorePatterns], ...]:
        unread = [folder]
        while unread[-1] not in self._lists and unread[-1] != paths.ROOT:
            unread.append(paths.parent(unread[-1]))
        for step in reversed(unread):
            if step not in self._lists:
                own = IgnorePatterns(self._ignore_file(step).splitlines())
                above = self._lists.get(paths.parent(step), ())
                self._lists[step] = ((step, own), *above) if own else above
                if own.is_past_limit:
                    self.cut.add(step)
        return self._lists[folder]

    def names(self, path: str, *, is_folder: bool) -> bool:
        """Whether a pattern names this very entry; its folders are not considered."""
        for folder, patterns in self._lists_for(paths.parent(path)):
            verdict = patterns.verdict(paths.below(path, folder) + ("/" if is_folder else ""))
            if verdict is not None:
                return verdict
        return False

    def covers(self, path: str) -> bool:
        if len(path) > MAX_PATH_CHARACTERS:
            return False
        for folder in paths.lineage(path):
            if folder not in self._folders:
                self._folders[folder] = self.names(folder, is_folder=True)
            if self._folders[folder]:
                return True
        return path != paths.ROOT and self.names(path, is_folder=False)
