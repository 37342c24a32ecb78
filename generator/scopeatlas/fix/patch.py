"""Drafts as a patch that `git apply` takes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scopeatlas.fix.plan import Draft
from scopeatlas.fix.steps import CONTEXT_LINES
from scopeatlas.fix.text import FileText, Splice, decode, git_lines, spliced

NEEDS_QUOTING = re.compile(r'[\x00-\x1f\x7f"\\]')


class Rewrite(NamedTuple):
    """The lines from index `start` up to `stop`, and those that take their place."""

    start: int
    stop: int
    lines: Sequence[str]


def patch(drafts: Iterable[Draft], prefix: str) -> str:
    """`prefix` is the root's path in its work tree, from whose top git counts wherever it is run."""
    return "".join(line for draft in drafts for line in _file_patch(draft, prefix))


def _file_patch(draft: Draft, prefix: str) -> Iterator[str]:
    old, new = draft.old, draft.new
    old_path, new_path = prefix + (old or new).path, prefix + new.path
    before, after = _quoted(f"a/{old_path}"), _quoted(f"b/{new_path}")
    yield f"diff --git {before} {after}\n"
    if old is None:
        yield f"new file mode {new.mode}\n"
        yield from _names("/dev/null", after)
        yield from _hunk([], [Rewrite(0, 0, git_lines(decode(new.content)))], 0)
        return
    if old.mode != new.mode:
        yield from (f"old mode {old.mode}\n", f"new mode {new.mode}\n")
    if old_path != new_path:
        yield from (f"rename from {_quoted(old_path)}\n", f"rename to {_quoted(new_path)}\n")
    if draft.text:
        yield from _names(before, after)
        yield from _hunks(draft.text.git_lines, list(_rewrites(draft.text, draft.splices)))


def _quoted(path: str) -> str:
    escaped = NEEDS_QUOTING.sub(lambda match: f"\\{ord(match[0]):03o}", path)
    return path if escaped == path else f'"{escaped}"'


def _names(before: str, after: str) -> Iterator[str]:
    for mark, name in (("---", before), ("+++", after)):
        # The tab tells where a name with spaces ends.
        yield f"{mark} {name}\t\n" if " " in name else f"{mark} {name}\n"


def _rewrites(text: FileText, splices: Sequence[Splice]) -> Iterator[Rewrite]:
    runs: list[list[Splice]] = []
    for splice in splices:
        if runs and text.touched(splice).start <= text.touched(runs[-1][-1]).stop:
            runs[-1].append(splice)
        else:
            runs.append([splice])
    for run in runs:
        start, stop = text.touched(run[0]).start, text.touched(run[-1]).stop
        offset = text.git_starts[start]
        shifted = (Splice(first - offset, end - offset, new) for first, end, new in run)
        new = git_lines(spliced(text.text[offset : text.git_starts[stop]], shifted))
        if new != text.git_lines[start:stop]:
            yield _narrowed(Rewrite(start, stop, new), text.git_lines)


def _narrowed(rewrite: Rewrite, old: Sequence[str]) -> Rewrite:
    """Without the lines at its ends that stay as they are."""
    start, stop, new = rewrite
    while start < stop and new and old[start] == new[0]:
        start, new = start + 1, new[1:]
    while start < stop and new and old[stop - 1] == new[-1]:
        stop, new = stop - 1, new[:-1]
    return Rewrite(start, stop, new)


def _hunks(lines: Sequence[str], rewrites: Sequence[Rewrite]) -> Iterator[str]:
    groups: list[list[Rewrite]] = []
    for rewrite in rewrites:
        if groups and rewrite.start - groups[-1][-1].stop <= 2 * CONTEXT_LINES:
            groups[-1].append(rewrite)
        else:
            groups.append([rewrite])
    growth = 0
    for group in groups:
        yield from _hunk(lines, group, growth)
        growth += _growth(group)


def _growth(rewrites: Iterable[Rewrite]) -> int:
    return sum(len(lines) - (stop - start) for start, stop, lines in rewrites)


def _hunk(lines: Sequence[str], rewrites: Sequence[Rewrite], growth_above: int) -> Iterator[str]:
    first, last = max(rewrites[0].start - CONTEXT_LINES, 0), min(rewrites[-1].stop + CONTEXT_LINES, len(lines))
    yield f"@@ -{_extent(first, last - first)} +{_extent(first + growth_above, last - first + _growth(rewrites))} @@\n"
    done = first
    for start, stop, new in rewrites:
        yield from (*_marked(" ", lines[done:start]), *_marked("-", lines[start:stop]), *_marked("+", new))
        done = stop
    yield from _marked(" ", lines[done:last])


def _extent(index: int, length: int) -> str:
    return f"{index + 1},{length}" if length else f"{index},0"


def _marked(mark: str, lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        yield f"{mark}{line}" if line.endswith("\n") else f"{mark}{line}\n\\ No newline at end of file\n"
