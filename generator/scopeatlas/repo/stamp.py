"""A cheap sign that files have not changed, for cache keys."""

import os
from collections.abc import Sequence

from scopeatlas.repo.cache import digest
from scopeatlas.repo.tree import Tree
from scopeatlas.repo.worktree import WorkTree


def stamp_of(tree: Tree, files: Sequence[str]) -> str:
    """Changes when any of the files does. Like git, it trusts a file's size, inode and time of change."""
    if isinstance(tree, WorkTree):
        states = [_state(f"{tree.root}/{path}") for path in files]
    else:
        states = [f"{tree.history.head and tree.history.head.sha} {tree.history.prefix}"]
    return digest(os.fsencode("\0".join([*files, *states])))


def _state(host_path: str) -> str:
    try:
        status = os.lstat(host_path)
    except OSError:
        return ""
    return f"{status.st_size} {status.st_ino} {status.st_mtime_ns} {status.st_ctime_ns}"
