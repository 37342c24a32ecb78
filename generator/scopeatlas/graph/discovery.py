"""Finds every agent file: those that agents load here, and those that the repository only ships."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from msgspec.structs import replace

from scopeatlas.agents.agent import Agent
from scopeatlas.agents.other_tools import TOOLS, Tool
from scopeatlas.agents.registry import AGENTS
from scopeatlas.agents.source import Source
from scopeatlas.graph import places
from scopeatlas.graph.exclusions import Exclusions
from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile, FileKind, Standing
from scopeatlas.model.data import mapping, sequence, strings

MANIFEST_FILES = "|".join(re.escape(name) for name in places.MANIFESTS if name.endswith(".json"))
MANIFEST_FOLDERS = "|".join(re.escape(name) for name in places.MANIFESTS if not name.endswith(".json"))
PLUGIN_MANIFEST = re.compile(
    rf"(?:(.*)/)??(?:(?:\.\w+-plugin|\.agents/plugins|{MANIFEST_FOLDERS})/(?:plugin|marketplace)\.json|{MANIFEST_FILES})"
)
PLUGIN_PARTS: tuple[tuple[str, str | tuple[str, ...], FileKind], ...] = (
    ("commands", (".md", ".toml"), "command"),
    ("agents", ".md", "subagent"),
    ("rules", (".md", ".mdc"), "rule"),
    ("output-styles", ".md", "rule"),
)
PLUGIN_CONFIGS = ("hooks/hooks.json", ".mcp.json", "mcp.json", ".lsp.json")
SHIPPED: tuple[tuple[re.Pattern[str], FileKind], ...] = (
    (re.compile(r"/SKILL\.md$"), "skill"),
    (re.compile(r"/\.tessl/(?:RULES\.md|tiles/.*/rules/[^/]+\.md)$"), "rule"),
    *((re.compile(f"{re.escape(ending)}$"), kind) for ending, kind in places.KIND_BY_ENDING.items()),
)
ENTRY_FOLDERS = {agent.entry_folder for agent in AGENTS.values() if agent.entry_folder}
SKILL_FOLDERS = ("assets", "references", "scripts")
DOCUMENTATION_SITES = ("docs", "doc", "site", "website")
RIGHT_CASE = {name.lower(): name for name in places.EXACT_NAMES}


class Discovery:
    """`files` is keyed by real path. `owners` are the agents that have files of their own here.

    `anchors` are the folders at which some chain changes. `excluded` and `dangling` hold the agent files that
    were left out, and those that are not regular files inside the root.
    """

    def __init__(self, source: Source, exclusions: Exclusions) -> None:
        self.files: dict[str, ContextFile] = {}
        self.owners: set[str] = set()
        self.anchors = {paths.ROOT}
        self.excluded: dict[str, str] = {}
        self.dangling: list[str] = []
        self._source = source
        self._tree = source.tree
        self._exclusions = exclusions
        names = list(places.candidates(self._tree, self._tree.files))
        for name in names:
            self._recognise(name)
        self._add_configured_entries()
        self._add_plugins(names)
        self._add_bundled_files()

    def _add(self, name: str, kind: FileKind, standing: Standing, agents: tuple[str, ...] = (), tool: str = "") -> bool:
        if reason := self._exclusions.reason(name):
            self.excluded[name] = reason
            return False
        found, real = self._tree.locate(name)
        if found != "file":
            if found not in ("folder", "checkout") or kind == "entry":
                self.dangling.append(name)
            return False
        known = self.files.get(real) or ContextFile(real, kind, standing)
        if standing == "project" and (known.standing != "project" or kind == "entry" or known.kind == "misplaced"):
            known = replace(known, kind=kind, standing=standing)
        aliases = dict.fromkeys(alias for alias in (*known.aliases, name) if alias != real)
        agents = tuple(dict.fromkeys((*known.agents, *agents)))
        self.files[real] = replace(
            known, agents=agents, aliases=tuple(aliases), tool="" if agents else known.tool or tool
        )
        return True

    def _recognise(self, name: str) -> None:
        if match := places.match(name):
            if self._add(name, match.kind, "project", match.agents, match.tool):
                self.owners.update(match.owners)
                self.anchors.update(_anchors(name, match))
        elif shipped := next((kind for pattern, kind in SHIPPED if pattern.search(f"/{name}")), None):
            self._add(name, shipped, "shipped")
        elif self._is_miscased(name):
            self._add(name, "misplaced", "project")

    def _is_miscased(self, name: str) -> bool:
        """`docs/agents.md` is an ordinary page; `agents.md` at the top of a project is a misnamed entry point."""
        right = RIGHT_CASE.get(paths.basename(name).lower())
        folder = paths.parent(name)
        siblings = self._tree.entries(folder)
        if right is None or right in siblings:
            return False
        if right == "SKILL.md":
            return places.match(paths.join(folder, right)) is not None and paths.parent(folder).endswith("/skills")
        is_project = not {"package.json", "pyproject.toml", "go.mod", "Cargo.toml", "pom.xml"}.isdisjoint(siblings)
        is_project = is_project and paths.basename(folder) not in DOCUMENTATION_SITES
        is_emphatic = paths.basename(name)[:2].isupper()
        return is_emphatic or folder == paths.ROOT or paths.basename(folder) in ENTRY_FOLDERS or is_project

    def _add_configured_entries(self) -> None:
        for config in [file for file in self.files.values() if file.kind == "config"]:
            readers: list[Agent | Tool] = [
                *map(AGENTS.__getitem__, config.agents),
                *(tool for tool in TOOLS if tool.title == config.tool),
            ]
            for reader in readers:
                agents = (reader.id,) if isinstance(reader, Agent) else ()
                if reader.entry_names:
                    for name in reader.entry_names(self._source, config.path):
                        self._add_entries_named(name, agents, config.tool)

    def _add_entries_named(self, name: str, agents: tuple[str, ...], tool: str) -> None:
        for path in self._tree.by_name.get(paths.basename(name), ()):
            if f"/{path}".endswith(f"/{name}") and self._add(path, "entry", "project", agents, tool):
                self.anchors.add(path.removesuffix(name).removesuffix("/") or paths.ROOT)

    def _add_plugins(self, names: list[str]) -> None:
        manifests = [found for found in map(PLUGIN_MANIFEST.fullmatch, names) if found]
        manifests = [found for found in manifests if self._add(found[0], "plugin", "shipped")]
        # One batch for all that has been found lets a large catalogue be parsed on several cores.
        self._source.documents.preload(self.files)
        roots: dict[str, list[str]] = {}
        for manifest in manifests:
            folder = manifest[1] or paths.ROOT
            if manifest[0].endswith("marketplace.json"):
                for root in self._catalogued(manifest[0], folder):
                    roots.setdefault(root, [])
            else:
                roots.setdefault(folder, []).append(manifest[0])
        for root, own_manifests in roots.items():
            for path, kind in self._plugin_parts(root, own_manifests):
                if paths.basename(path) != "README.md":
                    self._add(path, kind, "shipped")
        for path, file in self.files.items():
            plugin = next((folder for folder in reversed(paths.lineage(paths.parent(path))) if folder in roots), None)
            is_plugin_config = plugin not in (None, paths.ROOT) and path == f"{plugin}/.mcp.json"
            if file.standing == "shipped" or is_plugin_config:
                self.files[path] = replace(file, plugin=plugin, standing="shipped")

    def _catalogued(self, marketplace: str, folder: str) -> Iterator[str]:
        for entry in sequence(self._source.documents[marketplace].value("plugins")):
            for written in strings(mapping(entry).get("source")):
                if (root := paths.normalize(folder, written)) and self._tree.locate(root) == ("folder", root):
                    yield root

    def _plugin_parts(self, root: str, manifests: list[str]) -> Iterator[tuple[str, FileKind]]:
        source = self._source
        for key, endings, kind in PLUGIN_PARTS:
            named = [written for manifest in manifests for written in strings(source.documents[manifest].value(key))]
            for place in filter(None, (paths.normalize(root, written) for written in (key, *named))):
                found = [place] if self._tree.is_file(place) else self._tree.walk(place, 3)
                yield from ((path, kind) for path in found if path.endswith(endings))
        values = (source.documents[manifest].value(key) for manifest in manifests for key in ("hooks", "mcpServers"))
        for written in (*PLUGIN_CONFIGS, *(name for value in values for name in strings(value))):
            if (path := paths.normalize(root, written)) and self._tree.is_file(path):
                yield path, "config"

    def _add_bundled_files(self) -> None:
        every = self._tree.files
        # Outer skills first, so that a skill nested in another takes its own files.
        for skill in sorted(
            (file for file in self.files.values() if file.kind == "skill"), key=lambda file: len(file.path)
        ):
            folder = paths.parent(skill.path)
            self.files[skill.path] = replace(skill, skill=folder)
            # There, a skill would claim the whole repository, or all of an agent's files.
            is_shared = folder == paths.ROOT or places.leads_to_context(folder)
            prefixes = [f"{paths.join(folder, name)}/" for name in SKILL_FOLDERS] if is_shared else [f"{folder}/"]
            for prefix in prefixes:
                for path in every[bisect_left(every, prefix) : bisect_left(every, f"{prefix[:-1]}0")]:
                    self._bundle(path, skill, folder)

    def _bundle(self, path: str, skill: ContextFile, folder: str) -> None:
        known = self.files.get(path)
        if known and known.kind not in ("bundled", "misplaced"):
            self.files[path] = known if known.kind == "skill" else replace(known, skill=folder)
        elif self._tree.locate(path) == ("file", path) and not self._exclusions.reason(path):
            self.files[path] = ContextFile(
                path, "bundled", skill.standing, skill.agents, skill=folder, plugin=skill.plugin, tool=skill.tool
            )


def _anchors(name: str, match: places.Match) -> Iterator[str]:
    """The folder whose chains a file changes: the one above its dot folder, and for an entry point its own."""
    dot_folders = list(re.finditer(r"(?:^|/)\.[^/]+(?=/)", name))
    for dot_folder in dot_folders:
        yield name[: dot_folder.start()] or paths.ROOT
    if not dot_folders or (match.kind == "entry" and match.is_bare):
        yield paths.parent(name)
