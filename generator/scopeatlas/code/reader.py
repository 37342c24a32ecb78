"""Outlines source files, on several cores, and only those whose content is new since the last run."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from scopeatlas.code import go, java, javascript, python, rust
from scopeatlas.code.outline import Language, Outline
from scopeatlas.code.roles import SCRIPTS, language_of
from scopeatlas.model import paths
from scopeatlas.model.limits import MAX_SOURCE_BYTES
from scopeatlas.repo import cache
from scopeatlas.repo.parallel import map_in_processes
from scopeatlas.repo.tree import Tree, UnreadableError

LANGUAGES: dict[str | None, Language] = {
    "Python": python.LANGUAGE,
    **dict.fromkeys(SCRIPTS, javascript.LANGUAGE),
    "Go": go.LANGUAGE,
    "Rust": rust.LANGUAGE,
    "Java": java.LANGUAGE,
}
# A longer line is data or minified code, and the parser takes time for each column of each node in it.
LONGEST_LINE = 5_000
BYTES_HELD_AT_ONCE = 32 * 1024 * 1024
FILES_PER_PROCESS = 60
GENERATED = re.compile(
    r"@generated|do not edit|auto-?generated (?:file|by|from|code)|(?:code|automatically|parser) generated (?:by|from)"
    r"|^\W*(?:this file (?:is|was|has been) )?generated (?:by|from) ",
    re.I | re.M,
)
QUOTED_SUFFIX = re.compile(r"""\.(?:py|[cm]?[jt]sx?|go|rs|java|sh)(?=['"`])""")
NAME_BACKWARDS = re.compile(r"[\w.-]*+")


def read_outlines(tree: Tree, files: Sequence[str]) -> dict[str, Outline]:
    """The files that are too large or unreadable are missing from the result."""
    # Entries are found by content, so the key only has to keep most repositories apart.
    key = f"outlines {tree.name} {sorted(tree.entries(paths.ROOT))}"
    known = cache.load(key, dict[str, Outline]) or {}
    stored = set(known)
    digests: dict[str, str] = {}
    for batch in _batches(tree, files):
        new = {}
        for path, content in batch:
            digests[path] = digest = cache.digest(paths.suffix(path).encode(), content)
            if digest not in known:
                new[digest] = (path, content)
        outlines = map_in_processes(_outline, list(new.values()), len(new) // FILES_PER_PROCESS)
        known.update(zip(new, outlines, strict=True))
    if not stored.issuperset(digests.values()):
        cache.store(key, {digest: known[digest] for digest in digests.values()})
    return {path: known[digest] for path, digest in digests.items()}


def _batches(tree: Tree, files: Sequence[str]) -> Iterator[list[tuple[str, bytes]]]:
    batch, held = [], 0
    for path in files:
        try:
            content = tree.read(path)
        except UnreadableError:
            continue
        if len(content) <= MAX_SOURCE_BYTES:
            batch.append((path, content))
            held += len(content)
        if held > BYTES_HELD_AT_ONCE:
            yield batch
            batch, held = [], 0
    yield batch


def _outline(file: tuple[str, bytes]) -> Outline:
    path, text = file[0], file[1].decode("utf-8-sig", errors="replace")
    written = parsable(text)
    language = LANGUAGES.get(language_of(path))
    outline = language.outline(path, written) if language else Outline()
    return replace(
        outline,
        is_program=outline.is_program or text.startswith("#!/"),
        is_generated=bool(GENERATED.search(text, 0, 400)) or 2 * len(written) < len(text),
        mentions=tuple(sorted({_name_before(text, found) for found in QUOTED_SUFFIX.finditer(text)})),
        lines=text.removesuffix("\n").count("\n") + 1 if text else 0,
    )


def parsable(text: str) -> str:
    """The text with its overlong lines left empty."""
    lines = text.split("\n")
    is_packed = max(map(len, lines)) > LONGEST_LINE
    return "\n".join(line if len(line) <= LONGEST_LINE else "" for line in lines) if is_packed else text


def _name_before(text: str, suffix: re.Match[str]) -> str:
    """Searching for the suffix and then looking back is far quicker than searching for the name."""
    stem = NAME_BACKWARDS.findall(text[max(0, suffix.start() - 100) : suffix.start()][::-1])[0]
    return f"{stem[::-1]}{suffix[0]}"
