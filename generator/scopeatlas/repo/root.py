"""Finds the repository that a command is about, and opens it."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.model.options import Options
from scopeatlas.repo.git import Git, GitError
from scopeatlas.repo.tree import Tree
from scopeatlas.repo.worktree import WorkTree

REMOTE = re.compile(r"(?:(?:https?|ssh|git)://(?:[^/]*@)?|[\w.-]+@)([\w.-]+)(?::\d+)?[:/]([\w./-]+?)(?:\.git)?/?")


class Root(Struct, frozen=True):
    """`method` is how it was found: `explicit`, `git-directory`, `git-file` or `target-fallback`."""

    path: Path
    method: str

    def relative(self, target: Path) -> str:
        """A path on this machine as a repository path."""
        inside = self.holds(target)
        if inside is None:
            raise ScopeatlasError(f"'{target}' is outside the root; give --root a folder that holds it")
        return inside

    def holds(self, target: Path) -> str | None:
        real = Path(os.path.realpath(target))
        return real.relative_to(self.path).as_posix() if real.is_relative_to(self.path) else None


def find_root(target: Path, explicit: Path | None = None) -> Root:
    if explicit is not None:
        if not os.path.isdir(explicit):
            advice = "; clone the repository first" if str(explicit).startswith(("http:", "https:", "git@")) else ""
            raise ScopeatlasError(f"the root '{explicit}' is not a folder{advice}")
        return Root(Path(os.path.realpath(explicit)), "explicit")
    real = Path(os.path.realpath(target))
    folder = real if os.path.isdir(real) else real.parent
    if top := _work_tree_top(folder):
        return Root(top, "git-directory" if os.path.isdir(top / ".git") else "git-file")
    current = Path(os.path.realpath("."))
    return Root(current if folder.is_relative_to(current) else folder, "target-fallback")


def _work_tree_top(folder: Path) -> Path | None:
    return next((above for above in (folder, *folder.parents) if os.path.lexists(above / ".git")), None)


def open_git(root: Path) -> Git | None:
    """Git for this folder, unless no repository tracks it."""
    top = _work_tree_top(root)
    if top is None:
        return None
    git = Git(root)
    try:
        found = git.run("rev-parse", "--is-inside-work-tree", "--show-cdup").split()
    except GitError as error:
        if "not a git repository" in str(error) or "invalid gitfile" in str(error):
            return None
        raise
    # A stray `.git` or a `core.worktree` setting makes git describe some other folder.
    if found[0] != "true" or "".join(found[1:]) != "../" * len(root.relative_to(top).parts):
        return None
    ignored = top != root and not git.run("ls-files", "--cached", "--others", "--exclude-standard")
    return None if ignored else git


def origin(git: Git | None) -> tuple[str, str] | None:
    """The host and the `owner/name` of the remote `origin`, without credentials."""
    match = git and REMOTE.fullmatch((git.attempt("config", "--default=", "--get", "remote.origin.url") or "").strip())
    return (match[1], match[2]) if match else None


def open_tree(
    root: Root,
    *,
    revision: str | None = None,
    staged: bool = False,
    include_ignored: bool = False,
    omitted: Iterable[Path] = (),
    replayable: bool = False,
) -> Tree:
    """The name is the remote's. The folder's own name is never used: output must not depend on where a clone is."""
    git = open_git(root.path)
    remote = origin(git)
    name = remote[1] if remote else ""
    if staged and revision is None:
        return _staged_tree(git, name)
    if revision is None:
        inside = [path for path in map(root.holds, omitted) if path]
        return WorkTree(root.path, name, git, include_ignored=include_ignored, omitted=inside, replayable=replayable)
    if git is None:
        raise ScopeatlasError(f"'{revision}' is not a file, and cannot be a revision: the root is not a git repository")
    from scopeatlas.repo.revision import RevisionTree

    return RevisionTree(git, name, revision)


def tree_for(root: Root, options: Options) -> Tree:
    return open_tree(
        root,
        revision=options.revision,
        staged=options.staged,
        include_ignored=options.include_ignored,
        omitted=options.outputs,
        replayable=options.replayable,
    )


def _staged_tree(git: Git | None, name: str) -> Tree:
    from scopeatlas.repo.revision import IndexTree

    if git is None:
        raise ScopeatlasError("--staged needs a git repository")
    # `git commit -a` and `git commit FILE` hand their hooks an index of their own.
    index = os.environ.get("GIT_INDEX_FILE")
    tree = IndexTree(Git(git.folder, index), name)
    if tree.unmerged:
        raise ScopeatlasError(f"'{tree.unmerged[0]}' has a merge conflict; resolve it and run `git add`")
    return tree
