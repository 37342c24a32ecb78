"""The atlas's files in the terms of Tessl's inventory: six categories, three agents, and symmetric links."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.links import is_read
from scopeatlas.insights.inventory.usefulness import Usefulness, rate_file
from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile
from scopeatlas.model.tokens import estimate_tokens
from scopeatlas.model.wording import shorten

CROSS_AGENT = "cross-agent"
VENDORS = {
    "claude": re.compile(r"(?:^|/)(?:\.claude(?:-plugin)?/|CLAUDE(?:\.local)?\.md$)"),
    "cursor": re.compile(r"(?:^|/)(?:\.cursor(?:-plugin)?/|\.cursorrules$)"),
}
KIND_CATEGORIES = {"entry": "entry_point", "skill": "skill", "command": "skill", "subagent": "skill"}
WORKSPACE = re.compile(r"(?:^|/)(?:apps|packages)/([^/]+)/")
CURSOR_RULE = re.compile(r"(?:^|/)\.cursor/rules/([^/]+)\.mdc$")
LONGEST_PURPOSE = 160


def vendor_of(path: str) -> str | None:
    return next((vendor for vendor, pattern in VENDORS.items() if pattern.search(path)), None)


def entry(path: str, category: str, agents: list[str], usefulness: Usefulness, **optional: Any) -> dict[str, Any]:
    return {
        "path": path,
        "category": category,
        "agents": agents,
        "usefulness": usefulness.level,
        "usefulness_reasoning": usefulness.reason,
        **{key: value for key, value in optional.items() if value not in ("", [])},
    }


def workspace_scope(path: str) -> list[str]:
    return WORKSPACE.findall(path)[:1]


class FileEntries:
    """`files` maps each listed name to its file. A symlinked file is listed under both names, a folder is not."""

    def __init__(self, atlas: Atlas, *, quote: bool) -> None:
        self._atlas = atlas
        self._quote = quote
        self._links: dict[str, set[str]] = defaultdict(set)
        self._linked_from: dict[str, set[str]] = defaultdict(set)
        self._imported: set[str] = set()
        self.files = self._reach()

    def _reach(self) -> dict[str, ContextFile]:
        allowed = {path: file for path, file in self._atlas.files.items() if self._is_allowed(file)}
        leaving = defaultdict(list)
        for edge in self._atlas.edges:
            if edge.kind in ("import", "link") and edge.target in allowed and edge.target != edge.source:
                leaving[edge.source].append(edge)
        pending = [file for file in allowed.values() if self._stands_alone(file)]
        files = {file.path: file for file in pending}
        while pending:
            file = pending.pop()
            names = [file.path, *filter(self._is_file_symlink, file.aliases)]
            files.update(dict.fromkeys(names, file))
            for edge in leaving[file.path]:
                self._linked_from[edge.target].update(names)
                for name in names:
                    self._links[name].add(edge.target)
                if edge.kind == "import":
                    self._imported.add(edge.target)
                if edge.target not in files:
                    files[edge.target] = allowed[edge.target]
                    pending.append(allowed[edge.target])
        return dict(sorted(files.items()))

    def _is_allowed(self, file: ContextFile) -> bool:
        """A config is represented by its hooks and servers, and a skill's scripts and assets by the skill."""
        if file.kind in ("config", "plugin") or "tessl__" in file.path or self._atlas.exclusions.reason(file.path):
            return False
        if not is_read(file) and paths.suffix(file.path) not in (".json", ".jsonc", ".toml", ".yaml", ".yml", ".txt"):
            return False
        problem = self._atlas.documents[file.path].problem if file.kind == "document" else None
        return problem is None or problem.kind != "binary"

    def _stands_alone(self, file: ContextFile) -> bool:
        if file.kind in ("document", "misplaced"):
            return file.path in self._atlas.loaded_by and file.path not in self._import_targets
        return is_read(file)

    @cached_property
    def _import_targets(self) -> set[str]:
        return {edge.target for edge in self._atlas.edges if edge.kind == "import"}

    def _is_file_symlink(self, name: str) -> bool:
        return self._atlas.tree.locate(paths.parent(name))[1] == paths.parent(name) and "tessl__" not in name

    @cached_property
    def _always_loaded(self) -> set[str]:
        return {scope.real_path for chain in self._atlas.chains for scope in chain.scopes if scope.mode == "always"}

    def _category(self, file: ContextFile) -> str:
        if file.kind in KIND_CATEGORIES:
            return KIND_CATEGORIES[file.kind]
        if file.path in self._imported:
            return "always_on_rule"
        if file.kind == "rule" and vendor_of(file.path) == "cursor":
            always = self._atlas.documents[file.path].header.get("alwaysApply") in (True, "true")
            return "always_on_rule" if always and file.path.endswith(".mdc") else "referenced_doc"
        return "always_on_rule" if file.path in self._always_loaded else "referenced_doc"

    def _agents(self) -> dict[str, set[str]]:
        """A document has the agents of the files that lead to it; every other file has those of its place."""
        agents: dict[str, set[str]] = {}
        heirs = set()
        for name, file in self.files.items():
            is_led_to = file.kind in ("document", "misplaced") or (file.kind == "rule" and name in self._imported)
            if is_led_to and self._linked_from[name] and not vendor_of(name):
                heirs.add(name)
            agents[name] = set() if name in heirs else {vendor_of(name) or CROSS_AGENT}
        pending = list(agents.keys() - heirs)
        while pending:
            name = pending.pop()
            for target in self._links[name] & heirs:
                if not agents[name] <= agents[target]:
                    agents[target] |= agents[name]
                    pending.append(target)
        return agents

    @cached_property
    def _originals(self) -> dict[str, str]:
        """Of the files with one text, the one that the others are copies of."""
        real = {file.path: file for file in self.files.values() if is_read(file)}
        by_standing = sorted(real, key=lambda path: (real[path].kind != "entry", path.count("/"), path), reverse=True)
        return {self._atlas.documents[path].digest: path for path in by_standing}

    def _usefulness(self, name: str, file: ContextFile) -> Usefulness:
        if not is_read(file):
            return Usefulness("medium", "Data that its skill links to")
        original = self._originals.get(self._atlas.documents[file.path].digest, file.path)
        rating = rate_file(self._atlas, file.path, copy_of=original if original != file.path else None)
        return rating if name == file.path else rating._replace(reason=f"Symlink to {file.path}: {rating.reason}")

    def _purpose(self, file: ContextFile, category: str) -> str:
        notes = [
            "Part of a plugin or catalogue" if file.standing == "shipped" else "",
            "Rule loaded on demand" if file.kind == "rule" and category == "referenced_doc" else "",
            {"command": "Command", "subagent": "Subagent", "bundled": "Bundled with a skill"}.get(file.kind, ""),
            self._stated_purpose(file.path) if self._quote and is_read(file) else "",
        ]
        return shorten(". ".join(filter(None, notes)), LONGEST_PURPOSE)

    def _stated_purpose(self, path: str) -> str:
        document = self._atlas.documents[path]
        return document.header_text("description") or next((heading.text for heading in document.headings), "")

    def _scope(self, name: str) -> list[str]:
        rule = CURSOR_RULE.search(name)
        is_app = rule and any(self._atlas.tree.is_folder(f"{home}/{rule[1]}") for home in ("apps", "packages"))
        return workspace_scope(name) or ([rule[1]] if rule and is_app else [])

    def __iter__(self) -> Iterator[dict[str, Any]]:
        agents = self._agents()
        for name, file in self.files.items():
            category = self._category(file)
            yield entry(
                name,
                category,
                sorted(agents[name]) or [CROSS_AGENT],
                self._usefulness(name, file),
                purpose=self._purpose(file, category),
                scope=self._scope(name),
                tokens=estimate_tokens(self._atlas.tree.size(file.path)),
                links=sorted(self._links[name]),
                linked_from=sorted(self._linked_from[name]),
            )
