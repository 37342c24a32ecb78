"""Writes an output folder whole or not at all, and deletes only what an earlier run wrote."""

import os
import shutil
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from scopeatlas.model import paths
from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.render.site.swap import exchange, locked_folder
from scopeatlas.repo.parallel import map_in_processes
from scopeatlas.repo.worktree import SITE_MARKER

Content = str | bytes | Callable[[], str | bytes]
Advance = Callable[[float], None] | None
FILES_WORTH_A_PROCESS = 20
WORK_SUFFIX = ".scopeatlas-work"


def check_output(folder: Path, root: Path | None = None) -> None:
    """Refuses a folder that is not ours to fill. `root` is the input, which it must not swallow."""
    real = Path(os.path.realpath(folder))
    top = root and Path(os.path.realpath(root))
    if top and top.is_relative_to(real):
        raise ScopeatlasError(f"the output folder '{folder}' holds the input; choose another with -o")
    # The scanned repository must not choose where we write.
    if top and Path(os.path.abspath(folder)).is_relative_to(top) and not real.is_relative_to(top):
        raise ScopeatlasError(f"the output '{folder}' leaves the root through a symlink; give its real path with -o")
    if real.exists() and not real.is_dir():
        raise ScopeatlasError(f"the output '{folder}' is not a folder")
    if real.is_dir() and not (real / SITE_MARKER).is_file() and set(os.listdir(real)) - {WORK_SUFFIX}:
        raise ScopeatlasError(f"'{folder}' is not empty and Scopeatlas did not write it; choose another with -o")


def write_file(file: Path, text: str) -> None:
    """A reader sees the old file or the new one. A symlink in its place is replaced, not followed."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".scopeatlas-", dir=file.parent) as work:
        Path(work, SITE_MARKER).touch()
        Path(work, "file").write_bytes(text.encode())
        Path(work, "file").replace(file)


def write_folder(
    folder: Path, contents: Mapping[str, Content], root: Path | None = None, advance: Advance = None
) -> None:
    """`contents` maps names to text, or to a function that makes it, which may run in another process."""
    check_output(folder, root)
    real = Path(os.path.realpath(folder))
    real.parent.mkdir(parents=True, exist_ok=True)
    # A mount point cannot be swapped, and swapping the current folder would strand the user's shell.
    in_place = real.is_dir() and (
        os.path.ismount(real) or Path.cwd().is_relative_to(real) or not os.access(real.parent, os.W_OK)
    )
    with locked_folder(real / WORK_SUFFIX if in_place else real.with_name(f".{real.name}{WORK_SUFFIX}")) as work:
        (work / SITE_MARKER).touch()
        staged = work / "site"
        _fill(staged, contents, advance)
        (staged / SITE_MARKER).write_bytes(_marker(contents))
        check_output(folder, root)
        ours = _recorded(real)
        theirs = [name for name in _entries(real) if name not in ours]
        _refuse_clashes(folder, theirs, contents)
        if not real.exists():
            staged.rename(real)
        elif in_place or not _swap(staged, real, theirs):
            _move_each(staged, real, contents.keys(), ours)


def _marker(names: Collection[str]) -> bytes:
    return "".join(f"{name}\n" for name in sorted(names)).encode()


def _recorded(folder: Path) -> set[str]:
    marker = folder / SITE_MARKER
    return {SITE_MARKER, *marker.read_text("utf-8", "replace").splitlines()} if marker.is_file() else set()


def _entries(folder: Path, prefix: str = "") -> Iterator[str]:
    """The files, symlinks and empty folders below `folder`. No symlink is followed."""
    if not folder.is_dir():
        return
    for entry in list(os.scandir(folder)):
        if entry.name != WORK_SUFFIX:
            below = list(_entries(Path(entry), f"{prefix}{entry.name}/")) if entry.is_dir(follow_symlinks=False) else []
            yield from below or [f"{prefix}{entry.name}"]


def _fill(folder: Path, contents: Mapping[str, Content], advance: Advance) -> None:
    def write(name: str) -> None:
        content = contents[name]
        made = content() if callable(content) else content
        with open(f"{folder}/{name}", "wb") as file:
            file.write(made.encode() if isinstance(made, str) else made)

    for parent in {paths.parent(name) for name in contents}:
        (folder / parent).mkdir(parents=True, exist_ok=True)
    map_in_processes(write, list(contents), len(contents) // FILES_WORTH_A_PROCESS, advance)


def _refuse_clashes(folder: Path, theirs: Collection[str], names: Collection[str]) -> None:
    folders = {above for name in names for above in paths.lineage(paths.parent(name))}
    for name in theirs:
        is_folder = (folder / name).is_dir() and not (folder / name).is_symlink()
        if any(above in names for above in paths.lineage(name)) or (name in folders and not is_folder):
            raise ScopeatlasError(f"'{folder / name}' is in the way, and Scopeatlas did not write it; move it")


def _swap(staged: Path, folder: Path, theirs: Collection[str]) -> bool:
    """Links the user's files into the new site, then trades the two folders in one step."""
    try:
        for name in theirs:
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            if (folder / name).is_dir() and not (folder / name).is_symlink():
                (staged / name).mkdir(exist_ok=True)
            else:
                os.link(folder / name, staged / name, follow_symlinks=False)
        shutil.copymode(folder, staged)
    except (OSError, NotImplementedError):
        return False
    return exchange(staged, folder)


def _move_each(staged: Path, folder: Path, names: Collection[str], ours: set[str]) -> None:
    """Where folders cannot be traded. Everything is on disk by now, so only renames remain."""
    stale = [name for name in _entries(folder) if name in ours and name not in names and name != SITE_MARKER]
    both = staged.with_name("both")
    both.write_bytes(_marker({*names, *stale}))
    both.replace(folder / SITE_MARKER)
    for name in sorted(names, key=lambda name: "/" not in name):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (staged / name).replace(folder / name)
    for name in stale:
        (folder / name).unlink()
    (staged / SITE_MARKER).replace(folder / SITE_MARKER)
