"""Patterns in gitignore syntax."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from scopeatlas.model import paths
from scopeatlas.model.limits import MAX_GLOB_CHARACTERS, MAX_GLOB_WILDCARDS


def is_tame(pattern: str) -> bool:
    """Whether matching is sure to be quick: each wildcard multiplies the ways in which a match can be tried."""
    if len(pattern) > MAX_GLOB_CHARACTERS:
        return False
    per_segment = [segment.replace("**", "*").count("*") for segment in pattern.split("/")]
    return sum(per_segment) <= MAX_GLOB_WILDCARDS and max(per_segment) <= 4 and pattern.count("**") <= 4


class IgnorePatterns:
    """One list of patterns, relative to one folder. Malformed patterns match nothing, as in git."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._patterns: list[tuple[re.Pattern[str], bool]] = []
        for line in lines:
            if line.strip() and not line.startswith("#") and is_tame(line):
                self._add(line)

    def _add(self, line: str) -> None:
        from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

        with suppress(ValueError, re.error):
            # `a/**` names what is in `a`, not `a` itself.
            source, matches = GitIgnoreSpecPattern.pattern_to_regex(f"{line}/*" if line.endswith("/**") else line)
            if isinstance(source, str) and matches is not None:
                # Folders are tested one by one, so a pattern must not also take in what lies below them.
                self._patterns.append((re.compile(source.replace("(?P<ps_d>/)", "/$")), matches))

    def verdict(self, entry: str) -> bool | None:
        """What the last pattern that names this very entry says. A folder's `entry` ends with a slash."""
        return next((matches for regex, matches in reversed(self._patterns) if regex.search(entry)), None)

    def covers(self, path: str) -> bool:
        """A matched folder takes in all that it holds, whatever later patterns say."""
        if not self._patterns:
            return False
        folders = paths.lineage(paths.parent(path))[1:]
        return any(self.verdict(f"{folder}/") for folder in folders) or bool(self.verdict(path))


class IgnoreRules:
    """The `.gitignore` files of a tree, the deepest one deciding."""

    def __init__(self, ignore_file: Callable[[str], str]) -> None:
        self._ignore_file = ignore_file
        self._patterns: dict[str, IgnorePatterns] = {}
        self._folders: dict[str, bool] = {paths.ROOT: False}

    def names(self, path: str, *, is_folder: bool) -> bool:
        """Whether a pattern names this very entry; its folders are not considered."""
        for folder in reversed(paths.lineage(paths.parent(path))):
            if folder not in self._patterns:
                self._patterns[folder] = IgnorePatterns(self._ignore_file(folder).splitlines())
            verdict = self._patterns[folder].verdict(paths.below(path, folder) + "/" * is_folder)
            if verdict is not None:
                return verdict
        return False

    def covers(self, path: str) -> bool:
        for folder in paths.lineage(path):
            if folder not in self._folders:
                self._folders[folder] = self.names(folder, is_folder=True)
            if self._folders[folder]:
                return True
        return path != paths.ROOT and self.names(path, is_folder=False)
