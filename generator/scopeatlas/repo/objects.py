"""Reads git objects by name, through long-lived processes."""

import os
import re
import subprocess
import weakref
from collections.abc import Iterator, Sequence

from scopeatlas.model.limits import MAX_FILE_BYTES
from scopeatlas.repo.git import Git, stop

Command = tuple[str, ...]
# A mode, a name and an id, as git stores them.
Entry = tuple[bytes, bytes, bytes]
SIZES: Command = "cat-file", "--batch-check"
CONTENTS: Command = "cat-file", "--batch"
ALL_IDS: Command = "cat-file", "--batch-all-objects", "--unordered", "--batch-check=%(objectname)"
OBJECT_ID = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
FILE_MODES = (b"100644", b"100755", b"120000")
# `diff-tree` repeats a line that names no commit, which so marks the end of an answer.
END = b"end of answer\n"
# This many names fit into any pipe, so that writing them never waits for git.
BATCH = 50
LARGEST_FOLDER_BYTES = 256 * 1024 * 1024


class Objects:
    def __init__(self, git: Git) -> None:
        self._git = git
        self._readers: dict[tuple[int, Command], subprocess.Popen[bytes]] = {}
        self._present: frozenset[str] | None = None

    def size(self, name: str) -> int | None:
        header = self._header(SIZES, name)
        return int(header[2]) if header else None

    def blob_id(self, name: str) -> str | None:
        header = self._header(SIZES, name)
        return header[0].decode() if header and header[1] == b"blob" else None

    def read(self, name: str) -> bytes | int | None:
        """The content; past the limit only its size; None when the clone has no such object."""
        return self._content(self._header(CONTENTS, name), "blob")

    def lacks(self, name: str) -> bool:
        """Whether a partial clone was spared the file `revision:path`, or all the folders of that commit."""
        if not self._git.is_partial or self.size(name) is not None:
            return False
        return bool(self._listed_id(name)) or self.lacks_folders(name.partition(":")[0])

    def lacks_folders(self, revision: str) -> bool:
        return self.size(revision) is not None and self.entries(f"{revision}:") is None

    def entries(self, folder: str) -> list[Entry] | None:
        """Of `revision:folder`; None when the clone has no such folder."""
        header = next(self._headers(CONTENTS, [folder]))
        raw = self._content(header, "tree")
        if not (header and isinstance(raw, bytes)):
            return None
        return re.findall(rb"(?s)(\d+) ([^\0]*+)\0(.{%d})" % (len(header[0]) // 2), raw)

    def _header(self, command: Command, name: str) -> list[bytes] | None:
        """Only by its id can a lacking file be known without asking git."""
        listed = self._listed_id(name) if self._present and ":" in name else None
        return next(self._headers(command, [listed or name]))

    def _listed_id(self, name: str) -> str | None:
        """The id that its folder gives the file `revision:path`, whose content the clone need not have."""
        revision, _, path = name.partition(":")
        folder, _, file = path.rpartition("/")
        entries, wanted = self.entries(f"{revision}:{folder}") or (), file.encode()
        return next((blob.hex() for mode, own, blob in entries if own == wanted and mode in FILE_MODES), None)

    def read_all(self, ids: Sequence[str]) -> Iterator[bytes | int | None]:
        """Like `read`, for many blobs."""
        for start in range(0, len(ids), BATCH):
            yield from [self._content(header, "blob") for header in self._headers(CONTENTS, ids[start : start + BATCH])]

    def diff(self, command: Command, sha: str) -> str | None:
        """What a `diff-tree -z` command prints for a commit; None when git gives up."""
        command = (*command, "--stdin")
        reader, lines = self._reader(command), []
        assert reader.stdin is not None
        assert reader.stdout is not None
        reader.stdin.write(f"{sha}\n".encode() + END)
        reader.stdin.flush()
        for line in reader.stdout:
            lines.append(line)
            if line == END or line.endswith(b"\0" + END):
                return b"".join(lines).removesuffix(END).decode(errors="replace")
        self._drop(command)
        return None

    def _content(self, header: list[bytes] | None, kind: str) -> bytes | int | None:
        if not header:
            return None
        output, size = self._reader(CONTENTS).stdout, int(header[2])
        assert output is not None
        if size > (MAX_FILE_BYTES if kind == "blob" else LARGEST_FOLDER_BYTES):
            self._drop(CONTENTS)
            return size
        content = output.read(size)
        output.read(1)
        return content if header[1] == kind.encode() else None

    def _reader(self, command: Command) -> subprocess.Popen[bytes]:
        # A forked worker must not share its parent's pipe.
        key = os.getpid(), command
        if key not in self._readers:
            self._readers[key] = self._git.start(*command, stderr=subprocess.DEVNULL)
            weakref.finalize(self, stop, self._readers[key], key[0])
        return self._readers[key]

    def _headers(self, command: Command, names: Sequence[str]) -> Iterator[list[bytes] | None]:
        """Each answer's content must be read before the next is asked for."""
        asked = None
        for index in range(len(names)):
            reader = self._reader(command)
            assert reader.stdin is not None
            assert reader.stdout is not None
            if reader is not asked:
                lines = (name if self._is_worth_asking(name) else "?" for name in names[index:])
                reader.stdin.write("".join(f"{line}\n" for line in lines).encode())
                reader.stdin.flush()
                asked = reader
            header = reader.stdout.readline().split()
            if not header:
                # Git exits when a partial clone would have to fetch the object.
                self._drop(command)
                self._list_what_is_present()
            yield header if len(header) == 3 and header[2].isdigit() else None

    def _is_worth_asking(self, name: str) -> bool:
        is_lacking = self._present and OBJECT_ID.fullmatch(name) and name not in self._present
        return not (is_lacking or "\n" in name or "\0" in name)

    def _list_what_is_present(self) -> None:
        """Starting git anew for each content that a clone lacks would take minutes."""
        if self._present is None:
            listed = self._git.is_partial and self._git.attempt(*ALL_IDS)
            self._present = frozenset((listed or "").split())

    def close(self) -> None:
        """Ends the processes. A later question starts them again."""
        for owner, command in list(self._readers):
            stop(self._readers.pop((owner, command)), owner)

    def _drop(self, command: Command) -> None:
        stop(self._readers.pop((os.getpid(), command)), os.getpid())
