"""Reads listings of files, drawn as by `tree` or just indented."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scopeatlas.claims.sighting import Sighting
from scopeatlas.code.roles import language_of
from scopeatlas.model import paths
from scopeatlas.model.document import Fence

A_TASK = re.compile(r"[\w-]++:\w")
BRANCH = re.compile(r"((?:[│\s]|\|(?![-─]))*+)(?:[├└|]─+|[|`+]--++) ?(?:[📁📂📄] )?([^\s|+>](?:(?!(?<=/)#|# )\S)*+)")
INDENTED_ENTRY = re.compile(
    r"( *+)((?:[\w.()\[\]@~$-]|<\w++>)(?:[\w./()\[\]@-]|<\w++>)*+)(?: ++(?:#|//|[-\u2013\u2014←→(]).*+)? *+$"
)
# A drawn tree may give its upper folders no branch.
INDENTED_FOLDER = re.compile(r"( ++)(\w[\w./-]*+)(?<=/)(?: ++#.*+)? *+$")
TOP_FOLDER = re.compile(r"\w[\w.-]*+/(?: ++#|$)")
FEWEST_TOPS = 3


class Entry(NamedTuple):
    """`written` leads through the folders above it. A line that is not `is_listed` only stands among the entries."""

    seen: Sighting
    written: str
    is_listed: bool


def entries_of(code: Sighting) -> Iterator[Entry]:
    assert isinstance(code.part, Fence)
    lines = code.text.split("\n")
    is_drawn = any(map(BRANCH.match, lines))
    if not is_drawn and not is_indented_listing(code.part):
        return
    above: list[tuple[int, str]] = []
    # A single top line is often the project's name. Several are its folders.
    has_many_tops = is_drawn and sum(map(bool, map(TOP_FOLDER.match, lines))) >= FEWEST_TOPS
    offset = 0
    for line in lines:
        entry = (BRANCH if is_drawn else INDENTED_ENTRY).match(line)
        if is_drawn and not entry:
            entry = INDENTED_FOLDER.match(line)
        if entry or (line[:1].strip("│| ") and is_drawn):
            depth, name = (len(entry[1]), entry[2]) if entry else (-1, line.split()[0])
            above = [*(step for step in above if step[0] < depth), (depth, name)]
            steps = [step.strip("/") for _, step in above]
            written = "/".join(step for step in steps if step not in ("", ".")) + ("/" if name.endswith("/") else "")
            is_listed = entry or (has_many_tops and TOP_FOLDER.match(line))
            # What hangs from a source file is what it imports or holds.
            is_a_path = not any(_is_a_source_file(step) for _, step in above[:-1])
            is_a_path = is_a_path and not (entry and A_TASK.match(line, entry.start(2)))
            if is_a_path and (is_listed or "/" in name.strip("/")):
                yield Entry(code.piece(name, offset), written, bool(is_listed))
        offset += len(line) + 1


def _is_a_source_file(name: str) -> bool:
    """`Next.js` and `chart.js` may be folders."""
    return bool(language_of(name)) and (not name.endswith(".js") or paths.basename(name) in ("index.js", "main.js"))


def is_indented_listing(fence: Fence) -> bool:
    if fence.language not in ("", "text", "txt", "plaintext", "tree") or "/" not in fence.text:
        return False
    entries = [INDENTED_ENTRY.match(line) for line in fence.text.split("\n") if line.strip()]
    names = [entry[2] for entry in entries if entry]
    return len(names) >= max(0.8 * len(entries), 2) and any(name.endswith("/") for name in names)
