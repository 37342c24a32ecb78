"""The parts of a repository that are left out of a scan, each with its reason."""

import re
from collections.abc import Sequence

from scopeatlas.model import paths
from scopeatlas.model.settings import Settings
from scopeatlas.repo.ignore import IgnorePatterns
from scopeatlas.repo.tree import Tree

EXCLUDED_FOLDERS = frozenset(
    """node_modules .git dist build .next .turbo
    test-fixtures golden-run golden-runs fixtures __fixtures__ testdata""".split()
)
# Below these a folder's name is that of a skill, rule or command, so `build` is not build output.
NAMED_BY_AUTHOR = re.compile(r"(?:^|/)(?:skills?|\.[\w-]+/(?:rules|commands|agents|instructions|prompts)(?:/.*)?)$")
BY_SETTINGS = "excluded in the settings"
VENDORED = re.compile(r"^[ \t]*(\S+)[ \t].*?([-!]?)linguist-vendored(=false)?", re.M)


class Exclusions:
    """`kept` is a path whose own folders are never excluded: the target of a question."""

    def __init__(self, tree: Tree, settings: Settings, kept: str = paths.ROOT) -> None:
        self._tree = tree
        self._exclude = IgnorePatterns(settings.exclude)
        self._has_patterns = bool(settings.exclude or settings.include)
        self._include = IgnorePatterns(settings.include)
        self._folders: dict[str, str | None] = dict.fromkeys(paths.lineage(kept))
        self._attributes: dict[str, list[tuple[str, IgnorePatterns, bool]]] = {}

    def reason(self, path: str) -> str | None:
        """Why a file is excluded, or None."""
        reason = self._folder_reason(paths.parent(path)) or self._own_reason(path)
        return None if reason and self._include.covers(path) else reason

    def kept(self, files: Sequence[str]) -> list[str]:
        """The files that are not excluded. Mostly their folder decides, which spares a test of each."""
        attributes = (paths.parent(path) for path in files if path.endswith(".gitattributes"))
        if self._has_patterns or any(map(self._vendoring, attributes)):
            return [path for path in files if not self.reason(path)]
        folders = {path.rpartition("/")[0] for path in files}
        excluded = {
            one for one in folders if not EXCLUDED_FOLDERS.isdisjoint(one.split("/")) and self._folder_reason(one)
        }
        return [path for path in files if path.rpartition("/")[0] not in excluded and "tessl__" not in path]

    def _own_reason(self, path: str) -> str | None:
        if "tessl__" in path:
            return "installed by Tessl"
        if self._exclude.verdict(path):
            return BY_SETTINGS
        rules = reversed(self._vendoring(paths.parent(path)))
        vendored = next((is_set for base, pattern, is_set in rules if pattern.covers(paths.below(path, base))), False)
        return "marked as vendored in .gitattributes" if vendored else None

    def _folder_reason(self, folder: str) -> str | None:
        if folder not in self._folders:
            for step in paths.lineage(folder):
                if step not in self._folders:
                    self._folders[step] = self._folders[paths.parent(step)] or self._name_reason(step)
        return self._folders[folder]

    def _name_reason(self, folder: str) -> str | None:
        if self._exclude.verdict(f"{folder}/"):
            return BY_SETTINGS
        name = paths.basename(folder)
        if name not in EXCLUDED_FOLDERS or NAMED_BY_AUTHOR.search(paths.parent(folder)):
            return None
        is_skill = name in ("build", "dist") and self._tree.is_file(f"{folder}/SKILL.md")
        return None if is_skill else f"in a `{name}` folder"

    def _vendoring(self, folder: str) -> list[tuple[str, IgnorePatterns, bool]]:
        if folder not in self._attributes:
            for step in paths.lineage(folder):
                if step not in self._attributes:
                    has_file = ".gitattributes" in self._tree.entries(step)
                    lines = (
                        VENDORED.findall(self._tree.read_text(paths.join(step, ".gitattributes"))) if has_file else []
                    )
                    own = [(step, IgnorePatterns([pattern]), not (sign or false)) for pattern, sign, false in lines]
                    self._attributes[step] = self._attributes.get(paths.parent(step), []) + own
        return self._attributes[folder]
