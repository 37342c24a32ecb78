"""The manifests of today's tree and of earlier ones."""

from collections.abc import Callable
from functools import lru_cache

from scopeatlas.claims.history import Past
from scopeatlas.ecosystems.project import Project
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.history import Commit
from scopeatlas.repo.cache import Value


class Projects:
    """Get it with `atlas.derive(Projects)`."""

    def __init__(self, atlas: Atlas) -> None:
        self.today = Project(atlas.tree)
        self._past = atlas.derive(Past)
        self.at = lru_cache(64)(self._at)

    def _at(self, commit: Commit) -> Project:
        return Project(self._past.tree(commit))

    def recall(self, commit: Commit, question: str, shape: type[Value], read: Callable[[Project], Value]) -> Value:
        """Kept between runs."""
        return self.today.tree.history.recall(f"{question} {commit.sha}", shape, lambda: read(self.at(commit)))
