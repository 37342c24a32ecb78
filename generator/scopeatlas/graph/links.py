"""The link graph: follows imports and links from the agent files until nothing new appears."""

import re
from collections.abc import Iterable, Iterator

from scopeatlas.agents.imports import intended_path
from scopeatlas.agents.registry import AGENTS
from scopeatlas.agents.source import Source
from scopeatlas.graph.exclusions import Exclusions
from scopeatlas.graph.references import resolve_link
from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile, Edge, Resolution
from scopeatlas.model.document import Link

# Links to anything else lead to source code, which is checked for existence and never published.
DOCUMENT_SUFFIXES = frozenset(
    {".md", ".mdc", ".mdx", ".markdown", ".txt", ".json", ".jsonc", ".toml", ".yaml", ".yml", ""}
)
MENTION = re.compile(r"[\w./@-]+\.\w+")
ROOT_IMPORTS = {style for agent in AGENTS.values() for style in agent.root_imports}


class LinkGraph:
    """`files` holds the agent files and all that they reach, by real path."""

    def __init__(
        self, source: Source, exclusions: Exclusions, seeds: dict[str, ContextFile], *, follow: bool = True
    ) -> None:
        self.files = dict(seeds)
        self.links: dict[str, list[tuple[Link, Resolution]]] = {}
        self._source = source
        self._exclusions = exclusions
        self._edges: set[Edge] = set()
        frontier, hops = sorted(seeds), 0
        while frontier:
            source.documents.preload(path for path in frontier if is_read(self.files[path]))
            hops += 1
            reached = {edge.target for path in frontier for edge in self._follow(self.files[path])} - set(self.files)
            frontier = sorted(reached) if follow else []
            self.files.update((path, ContextFile(path, "document", "linked", hops=hops)) for path in frontier)

    def _follow(self, file: ContextFile) -> list[Edge]:
        if not is_read(file):
            return []
        tree, document = self._source.tree, self._source.documents[file.path]
        written = {link.target for link in document.links}
        # The skills specification counts references from the skill's folder, also in its other files.
        names = (*file.aliases, paths.join(file.skill, "SKILL.md")) if file.skill else file.aliases
        targets = {target: resolve_link(tree, file.path, target, names) for target in written}
        self.links[file.path] = [(link, targets[link.target]) for link in document.links]
        edges = [
            Edge(file.path, resolution.path, "link", link.line)
            for link, resolution in self.links[file.path]
            if resolution.status == "found" and not link.is_image
        ]
        if document.is_markdown:
            for word in document.imports:
                base = paths.ROOT if word.style in ROOT_IMPORTS else paths.parent(file.path)
                path = paths.normalize(paths.ROOT if word.target.startswith("/") else base, intended_path(word.target))
                if word.style not in ("raw", "loose", "html") and path and (real := tree.real_file(path)):
                    edges.append(Edge(file.path, real, "import", word.line))
        edges = [edge for edge in edges if edge.target != file.path and self._belongs(edge.target)]
        self._edges.update(edges)
        return edges

    def _belongs(self, path: str) -> bool:
        if path in self.files:
            return True
        if paths.suffix(path) not in DOCUMENT_SUFFIXES or not self._source.tree.is_file(path):
            return False
        if self._exclusions.reason(path):
            return False
        return bool(paths.suffix(path)) or self._source.documents[path].problem is None

    def edges(self, imports: Iterable[Edge]) -> list[Edge]:
        """With `imports`, those that loaders made by rules of their own."""
        written = {(edge.source, edge.target) for edge in self._edges if edge.kind == "import"}
        implied = (edge for edge in imports if (edge.source, edge.target) not in written)
        stated = {edge for edge in (*self._edges, *implied) if edge.source in self.files and edge.target in self.files}
        joined = {(edge.source, edge.target) for edge in stated}
        mentions = (edge for file in self.files.values() for edge in self._mentions(file))
        return sorted(stated.union(edge for edge in mentions if (edge.source, edge.target) not in joined))

    def _mentions(self, file: ContextFile) -> Iterator[Edge]:
        """Code spans that name another file of the graph. They bring no new file in."""
        bases = dict.fromkeys([paths.parent(file.path), file.skill or paths.ROOT, paths.ROOT])
        if not is_read(file):
            return
        for block in self._source.documents[file.path].blocks:
            for span in block.spans:
                if "." in span.text and MENTION.fullmatch(span.text):
                    tried = filter(None, (paths.normalize(base, span.text.lstrip("@")) for base in bases))
                    real = next(filter(None, map(self._source.tree.real_file, tried)), None)
                    if real and real != file.path and real in self.files:
                        yield Edge(file.path, real, "mention", span.line)


def is_read(file: ContextFile) -> bool:
    """A skill's scripts and assets are listed, and read only to be shown."""
    return file.kind != "bundled" or paths.suffix(file.path) in (".md", ".mdx", ".markdown")
