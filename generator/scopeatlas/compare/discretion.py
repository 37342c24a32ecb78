"""Takes out of the earlier side of a comparison what the later side keeps private or excludes."""

import re
from collections.abc import Iterator, Sequence
from typing import TypeVar
from urllib.parse import unquote

from msgspec.structs import replace

from scopeatlas.compare.snapshot import hashes_only, title_only
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.snapshot import Instruction, Snapshot, StoredDiagnostic, StoredFile
from scopeatlas.vault.graph import is_withheld
from scopeatlas.vault.private_text import PrivateText, shares_a_word

CODE_SPAN = re.compile(r"`([^`]+)`")
Item = TypeVar("Item", bound=Instruction)


def without_private(old: Snapshot, earlier: Atlas | None, new: Snapshot, scan: Atlas) -> Snapshot:
    """Hashes, lines and costs stay, so the comparison counts as before. A stored report has no `earlier` scan."""
    private, present = PrivateText(scan), {file.path for file in new.files}
    private_names = set(map(paths.basename, private.withheld))
    hidden = {
        file.path
        for file in old.files
        if _is_hidden(scan, file.path, present, private_names) or (earlier and is_withheld(earlier, file.path))
    }
    old = _unquoted(old, new, hidden, private)
    return _unnamed(old, new, hidden - present - _named(hidden - present, [*old.files, *new.files]))


def _named(hidden: set[str], files: Sequence[StoredFile]) -> set[str]:
    """Those that some file's public text names, from its own folder or from the root."""
    named: set[str] = set()
    if not hidden:
        return named
    for file in files:
        text, folder = unquote(" ".join(_texts([file]))), paths.parent(file.path)
        candidates = (path for path in hidden if paths.basename(path) in text)
        named.update(path for path in candidates if path in text or paths.relative(path, folder) in text)
    return named


def _is_hidden(scan: Atlas, path: str, present: set[str], private_names: set[str]) -> bool:
    if scan.tree.is_file(path) and is_withheld(scan, path):
        return True
    if path in present:
        return False
    has_moved_there = not scan.tree.is_file(path) and paths.basename(path) in private_names
    return has_moved_there or bool(scan.exclusions.reason(path)) or scan.tree.is_ignored(path)


def _texts(files: Sequence[StoredFile]) -> Iterator[str]:
    for file in files:
        yield from (item.text for item in (*file.instructions, *file.headings, *file.links))


def _unquoted(old: Snapshot, new: Snapshot, hidden: set[str], private: PrivateText) -> Snapshot:
    """Text is private by where it stood, or by where it stands now."""
    still_public = set(_texts(new.files))
    spans = (span for item in old.diagnostics for span in CODE_SPAN.findall(item.message))
    quoted = private.quoted({*_texts(old.files), *spans, old.title} - still_public)
    hidden_words = {file.path: private.hidden_words(file.path) for file in old.files}

    def is_private(path: str, text: str) -> bool:
        return text in quoted or (text not in still_public and shares_a_word(text, hidden_words.get(path, set())))

    def unquoted_file(file: StoredFile) -> StoredFile:
        def kept(items: tuple[Item, ...]) -> tuple[Item, ...]:
            return tuple(replace(item, text="") if is_private(file.path, item.text) else item for item in items)

        if file.path in hidden:
            return hashes_only(file)
        return replace(file, instructions=kept(file.instructions), headings=kept(file.headings), links=kept(file.links))

    def unquoted_diagnostic(item: StoredDiagnostic) -> StoredDiagnostic:
        spans = CODE_SPAN.findall(f"{item.message} {item.suggestion}")
        is_about_hidden = not hidden.isdisjoint([*spans, *(source.path for source in item.sources)])
        return title_only(item) if is_about_hidden or any(is_private(item.path, span) for span in spans) else item

    return replace(
        old,
        title=new.title if old.title in quoted else old.title,
        files=tuple(map(unquoted_file, old.files)),
        diagnostics=tuple(map(unquoted_diagnostic, old.diagnostics)),
    )


def _unnamed(old: Snapshot, new: Snapshot, unnamed: set[str]) -> Snapshot:
    """A row goes too where its folder or its globs are known only from such a file."""
    numbers = {number for number, file in enumerate(old.files) if file.path in unnamed}
    files = list(old.files)
    for count, number in enumerate(sorted(numbers), 1):
        files[number] = replace(files[number], path=f"(private file {count})", globs=())
    folders = {folder for path in unnamed for folder in paths.lineage(paths.parent(path))}
    folders.difference_update([paths.ROOT, *(row.directory for row in new.rows)])
    return replace(
        old,
        files=tuple(files),
        rows=tuple(row for row in old.rows if row.directory not in folders and numbers.isdisjoint(row.rules)),
        diagnostics=tuple(item for item in old.diagnostics if unnamed.isdisjoint(at.path for at in item.sources)),
    )
