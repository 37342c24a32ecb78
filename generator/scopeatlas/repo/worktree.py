"""The files on disk: those that git lists, or in a plain folder those that `.gitignore` leaves.

What a sparse checkout left off the disk comes from the index. With ignored files, the disk alone is described.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import filterfalse
from pathlib import Path

from scopeatlas.model import paths
from scopeatlas.model.wording import count
from scopeatlas.repo.disk import Disk
from scopeatlas.repo.git import Git
from scopeatlas.repo.history import History
from scopeatlas.repo.tree import Kind, Tree, UnreadableError, folders_of

# Every site holds this file, so that no later scan reads our own output, wherever it was written.
SITE_MARKER = "scopeatlas-files.txt"
# Too large to walk, and never context. Their files can still be opened by name.
UNWALKED = frozenset({".git", "node_modules", ".venv", "venv", "__pycache__", ".next", ".turbo", ".tox"})


class WorkTree(Tree):
    """`omitted` are paths that are treated as absent, such as the output of this very run."""

    can_be_shared = True

    def __init__(
        self,
        root: Path,
        name: str,
        git: Git | None,
        *,
        include_ignored: bool = False,
        omitted: Collection[str] = (),
        replayable: bool = False,
    ) -> None:
        super().__init__(name, History(git))
        self.root = root
        self.place = f"{root} {include_ignored}"
        self.disk = Disk(root, git, is_noting=replayable)
        self._git = git
        self._include_ignored = include_ignored
        self._omitted = frozenset(omitted)
        self._children: dict[str, dict[str, Kind]] = {}
        self._misnamed: set[str] = set()

    @cached_property
    def _rows(self) -> list[str]:
        """Each name after a tag: `S` for what a sparse checkout left out, and `R` for what was deleted.

        The tag is in lower case where git is to assume that the file is unchanged.
        """
        return self.disk.listing(paths.ROOT).decode().split("\0")[:-1]

    @cached_property
    def _listed(self) -> list[str]:
        # A nested repository ends with a slash.
        names = dict.fromkeys([row[2:].removesuffix("/") for row in self._rows])
        deleted = {row[2:] for row in self._rows if row[0] == "R"}
        odd = (name for name in names if "\ufffd" in name and name not in deleted)
        self._misnamed.update(filterfalse(self.disk.exists, odd))
        # They keep git's order, which is nearly the sorted one.
        return self._without_output(list(filterfalse((deleted | self._misnamed).__contains__, names)))

    def _without_output(self, names: Collection[str]) -> list[str]:
        sites = [row[2:].removesuffix(SITE_MARKER) for row in self._rows if row.endswith(f"/{SITE_MARKER}")]
        hidden = (*sites, *(f"{path}/" for path in self._omitted))
        return sorted([name for name in names if name not in self._omitted and not name.startswith(hidden)])

    @cached_property
    def _folders(self) -> Collection[str]:
        return folders_of(self._listed)

    @cached_property
    def _members(self) -> Collection[str]:
        return {*self._folders, *self._listed}

    @cached_property
    def _off_disk(self) -> frozenset[str]:
        rows = self._rows if self._git and not self._include_ignored else ()
        return frozenset(row[2:] for row in rows if row[0] in "Ss" and not self.disk.exists(row[2:]))

    @cached_property
    def _index(self) -> Tree:
        from scopeatlas.repo.revision import IndexTree

        assert self._git is not None
        # These answers do not come from the disk, so a later run could not tell that they still hold.
        self.disk.is_noting = False
        return IndexTree(self._git, self.name)

    @cached_property
    def absent(self) -> frozenset[str]:
        return self._off_disk and self._off_disk & self._index.absent

    @cached_property
    def may_hide_edits(self) -> bool:
        rows = self._rows if self._git else ()
        return any(row[0] in "hsS" and row[2:] not in self._off_disk for row in rows)

    @cached_property
    def uncommitted(self) -> Mapping[str, bool]:
        from scopeatlas.repo.uncommitted import uncommitted_files

        found = uncommitted_files(self.history)
        return {path: found[path] for path in self._without_output(found)} if found else {}

    @cached_property
    def files(self) -> Sequence[str]:
        return self._listed if self._git and not self._include_ignored else sorted(self._walk_disk())

    def differing_from(self, sha: str) -> list[str]:
        if paths.ROOT in self.uncommitted:
            return list(self.history.blobs_at(sha))
        return sorted(self.uncommitted)

    def stamps(self, files: Sequence[str]) -> dict[str, str]:
        stamps = self.disk.stamps("\0".join(files)) if files else []
        return {path: stamp for path, stamp in zip(files, stamps, strict=True) if stamp}

    def read_stamped(self, path: str) -> bytes | None:
        return self.disk.stamped_content(path)

    def read_ahead(self) -> None:
        super().read_ahead()
        self.disk.list_ahead()

    def object_ids(self) -> Mapping[str, str]:
        if self.history.head is None or paths.ROOT in self.uncommitted:
            return {}
        return {path: known for path, known in self._index.object_ids().items() if path not in self.uncommitted}

    def tracked_files(self) -> Sequence[str]:
        return self._git.run("ls-files", "-z").split("\0")[:-1] if self._git else self.files

    def _walk_disk(self) -> Iterator[str]:
        pending = [paths.ROOT]
        while pending:
            folder = pending.pop()
            for name, kind in self.children(folder).items():
                path = paths.join(folder, name)
                if kind != "folder":
                    yield path
                elif name not in UNWALKED and not self.is_checkout(path):
                    pending.append(path)

    def children(self, folder: str) -> Mapping[str, Kind]:
        if folder not in self._children:
            # The ignore rules of a plain folder look for `.gitignore` here while the rest is being filtered.
            self._children[folder] = found = self._scan(folder)
            above = paths.join(folder, "")
            self._children[folder] = {name: kind for name, kind in found.items() if self._belongs(above + name, kind)}
        return self._children[folder]

    def _scan(self, folder: str) -> dict[str, Kind]:
        entries = self.disk.entries(folder)
        if isinstance(entries, str):
            self.unread[folder] = entries
            return {}
        if self._include_ignored:
            return {name: "folder" if kind == "checkout" else kind for name, kind in entries.items()}
        if self._git is None:
            return entries
        # Git lists a folder by itself only if it is a submodule, which may not be initialised.
        subfolders = (name for name, kind in entries.items() if kind == "folder")
        unentered: dict[str, Kind] = {
            name: "checkout" for name in subfolders if paths.join(folder, name) not in self._folders
        }
        return {**(self._index.children(folder) if self._off_disk else {}), **entries, **unentered}

    def _belongs(self, path: str, kind: Kind) -> bool:
        if self._git and not self._include_ignored:
            return path in self._members
        if not path.isascii() and any("\ud800" <= character <= "\udfff" for character in path):
            self._misnamed.add(path)
            return False
        if path in self._omitted or (kind == "folder" and self.disk.exists(f"{path}/{SITE_MARKER}")):
            return False
        return self._include_ignored or not self.ignore_rules.names(path, is_folder=kind == "folder")

    def is_checkout(self, folder: str) -> bool:
        return self.disk.exists(f"{folder}/.git")

    def link_target(self, path: str) -> str:
        return (self._index if path in self._off_disk else self.disk).link_target(path)

    def has_run_bit(self, real_path: str) -> bool:
        return self.disk.has_run_bit(real_path)

    def size(self, real_path: str) -> int:
        return (self._index if real_path in self._off_disk else self.disk).size(real_path)

    def _read(self, real_path: str) -> bytes | int:
        if real_path in self._off_disk:
            return self._index._read(real_path)
        content = self.disk.content(real_path)
        if isinstance(content, str):
            raise UnreadableError(content)
        return content

    def is_ignored(self, path: str) -> bool:
        # A file on disk that git does not list is ignored by a rule outside the tree, such as the user's own.
        unlisted = self.locate(path)[0] == "missing" and self.disk.is_file(path)
        return (unlisted and not self.in_other_case(path)) or super().is_ignored(path)

    @property
    def notes(self) -> list[str]:
        misnamed = f"Left out {count(len(self._misnamed), 'file')} whose name is not UTF-8."
        return [misnamed, *super().notes] if self._misnamed else super().notes
