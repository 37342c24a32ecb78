"""A view of a tree that notes which files were read through it."""

from scopeatlas.repo.overlay import OverlayTree
from scopeatlas.repo.tree import Tree


class WatchedTree(OverlayTree):
    def __init__(self, base: Tree) -> None:
        super().__init__(base, ())
        self.paths_read: set[str] = set()

    def read(self, path: str) -> bytes:
        self.paths_read.add(path)
        return self._base.read(path)
