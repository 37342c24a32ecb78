"""Which source files tests reach, and which nothing seems to use. Both are floors: code can be loaded unseen."""

import re
from collections import Counter
from functools import cache, cached_property

from scopeatlas.code.index import CodeIndex, is_resolved, reachable
from scopeatlas.code.manifests import closest
from scopeatlas.code.roles import SCRIPTS, TEST_NAME, language_of, subject_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths

# A name that more files share says nothing about which one is meant.
MOST_NAMESAKES = 20
# Tools and frameworks find these by name.
FOUND_BY_NAME = re.compile(
    r"(?:^|/)(?:index|main|mod|lib|app|cli|server|worker|setup|manage|build|doc|__\w+__|package-info|module-info"
    r"|page|layout|route|loading|error|not-found|template|middleware|instrumentation[\w-]*|\+\w+|admin|apps|[aw]sgi)\.\w+$"
    r"|\.(?:config|setup|stories|bench|worker)\.|(?:^|/)(?:\.\w+|examples?|scripts?|bin|migrations|pages|routes|templates?)/"
)
MOSTLY = 0.75
MANIFESTS = ("package.json", "pyproject.toml", "Cargo.toml", "Makefile")


class Usage:
    """Get it with `atlas.derive(Usage)`."""

    def __init__(self, atlas: Atlas) -> None:
        self._manifest_text = cache(atlas.tree.read_text)
        self._index = atlas.derive(CodeIndex)

    @cached_property
    def subjects(self) -> dict[str, list[str]]:
        """For each test, the source files that it is named after or names in a string."""
        by_key: dict[object, list[str]] = {}
        for path in self._index.source:
            by_key.setdefault(_family_name(path), []).append(path)
            by_key.setdefault(paths.basename(path), []).append(path)

        def meant(test: str, key: object) -> str | None:
            namesakes = by_key.get(key, [])
            beside = [path for path in namesakes[:MOST_NAMESAKES] if paths.parent(path) == paths.parent(test)]
            return closest(beside or namesakes, test) if len(namesakes) <= MOST_NAMESAKES else None

        def keys_of(test: str) -> tuple[object, ...]:
            # Python's runners collect by name, so another file among the tests is a helper or a sample.
            is_collected = not test.endswith(".py") or TEST_NAME.search(paths.basename(test))
            mentions = self._index.files[test].mentions
            return (_family_name(test), *mentions) if is_collected else tuple(mentions)

        return {
            test: [found for key in keys_of(test) if (found := meant(test, key))]
            for test in self._index.with_role("test")
        }

    @cached_property
    def untested(self) -> list[str]:
        """Source that no test imports, however indirectly, is named after, or names."""
        index = self._index
        named = [path for subjects in self.subjects.values() for path in subjects]
        reached = reachable([*self.subjects, *named], index.imports)
        return [
            path
            for path, lines in index.source.items()
            if lines and path not in reached and is_resolved(path) and not index.files[path].has_tests
        ]

    @cached_property
    def unreferenced(self) -> list[str]:
        """Source that nothing imports or names, in a folder where nearly everything else is imported."""
        index = self._index
        mentioned = {name for file in index.files.values() for name in file.mentions}
        files = Counter(map(paths.parent, index.source))
        imported = Counter(paths.parent(path) for path in index.source if path in index.importers)
        return [
            path
            for path in index.source
            if path not in index.importers
            and imported[paths.parent(path)] >= max(1, MOSTLY * (files[paths.parent(path)] - 1))
            and paths.basename(path) not in mentioned
            and self._needs_an_importer(path)
        ]

    def _needs_an_importer(self, path: str) -> bool:
        file = self._index.files[path]
        # A Go file may hold only methods, which are reached through their type.
        is_methods = language_of(path) == "Go" and not file.defines
        if file.is_program or is_methods or not is_resolved(path) or FOUND_BY_NAME.search(path):
            return False
        stem = paths.basename(path).partition(".")[0]
        manifests = (paths.join(folder, name) for folder in paths.lineage(paths.parent(path)) for name in MANIFESTS)
        return not any(f"/{stem}." in text or f".{stem}:" in text for text in map(self._manifest_text, manifests))


def _family_name(path: str) -> tuple[str, str]:
    language = str(language_of(path))
    return subject_of(path), "JavaScript" if language in SCRIPTS else language
