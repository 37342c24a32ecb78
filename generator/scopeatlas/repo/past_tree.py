"""The files of an earlier commit, read one at a time. A `RevisionTree` lists them all first, as a scan needs."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from scopeatlas.model import paths
from scopeatlas.model.limits import MAX_PATH_CHARACTERS
from scopeatlas.repo.history import History
from scopeatlas.repo.tree import Kind, Tree, UnreadableError

KINDS: dict[bytes, Kind] = {b"120000": "symlink", b"160000": "checkout", b"40000": "folder"}
LACKING = "this clone lacks its content"


class PastTree(Tree):
    """What the clone lacks of it is noted in `history.gaps`."""

    def __init__(self, history: History, sha: str) -> None:
        super().__init__("", history)
        self._sha = sha
        self._children: dict[str, dict[str, Kind]] = {}

    @cached_property
    def files(self) -> Sequence[str]:
        return sorted(self.history.blobs_at(self._sha))

    def children(self, folder: str) -> Mapping[str, Kind]:
        if folder not in self._children:
            entries = self.history.objects.entries(self._name(folder))
            # The scanned folder may not have been there yet.
            if entries is None and (folder != paths.ROOT or self.history.objects.lacks_folders(self._sha)):
                self.history.note_lacking(folder)
            self._children[folder] = {
                name.decode(errors="replace"): KINDS.get(mode, "file") for mode, name, _ in entries or ()
            }
        return self._children[folder]

    def link_target(self, path: str) -> str:
        raw = self.history.objects.read(self._name(path))
        if raw is None:
            self.history.note_lacking(path)
            self.unread[path] = LACKING
        return raw.decode(errors="replace") if isinstance(raw, bytes) and len(raw) <= MAX_PATH_CHARACTERS else "/"

    def size(self, real_path: str) -> int:
        return self.history.objects.size(self._name(real_path)) or 0

    def _read(self, real_path: str) -> bytes | int:
        content = self.history.objects.read(self._name(real_path))
        if content is None:
            self.history.note_lacking(real_path)
            raise UnreadableError(LACKING)
        return content

    def _name(self, path: str) -> str:
        return f"{self._sha}:{self.history.prefix}{'' if path == paths.ROOT else path}"
