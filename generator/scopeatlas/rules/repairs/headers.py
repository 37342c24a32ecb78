"""Frontmatter, changed one key at a time."""

import json
import re
from collections.abc import Iterable
from itertools import takewhile

from scopeatlas.model.diagnostic import Edit
from scopeatlas.model.document import Document
from scopeatlas.parse.frontmatter import NEEDS_QUOTES, parse_frontmatter
from scopeatlas.parse.wrapped_text import outer_fence

CONTINUATION = re.compile(r"[ \t]+\S|- ")
KEY_OR_CONTINUATION = re.compile(rf"[\w-]+:|{CONTINUATION.pattern}")


def inserting(path: str, line: int, lines: Iterable[str]) -> Edit:
    """Whole lines, above `line`."""
    return Edit("replace", path, line, 1, line, 1, "".join(f"{text}\n" for text in lines))


def key_lines(document: Document, key: str) -> list[str]:
    """The line of a key, and those that continue its value."""
    assert document.frontmatter is not None
    first, *rest = document.lines[document.header_line(key) - 1 : document.frontmatter.end_line - 1] or [""]
    lines = [first, *takewhile(lambda line: CONTINUATION.match(line) or not line.strip(), rest)]
    while len(lines) > 1 and not lines[-1].strip():
        lines.pop()
    return lines


def rewriting_key(path: str, document: Document, key: str, text: str) -> Edit:
    """`text` takes the place of a key and its whole value."""
    line, old = document.header_line(key), key_lines(document, key)
    last = line + len(old) - 1
    return Edit("replace", path, line, 1, last, document.raw_column(last, len(old[-1]) + 1), text)


def quoted(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)


def _is_valid(header_lines: Iterable[str]) -> bool:
    header = parse_frontmatter("\n".join(["---", *header_lines, "---"]))
    return header is not None and header.error is None


def quoting_values(path: str, document: Document) -> list[Edit]:
    """Only the values that are invalid by themselves, so that a list stays a list."""
    assert document.frontmatter is not None
    lines, edits = document.lines[1 : document.frontmatter.end_line - 1], []
    for index, line in enumerate(lines):
        if (found := NEEDS_QUOTES.fullmatch(line.rstrip())) and not _is_valid([line]):
            if found[2].startswith("*") and " #" in found[2]:  # A glob, and a comment that the quotes would take in.
                return []
            lines[index], number = found[1] + quoted(found[2]), index + 2
            edits.append(Edit("replace", path, number, found.start(2) + 1, number, found.end(2) + 1, quoted(found[2])))
    return edits if _is_valid(lines) else []


def delimiting(path: str, document: Document, opening: int) -> list[Edit]:
    """Moves a header that opens on this line to the top, or closes one that is there."""
    above, below = document.lines[: opening - 1], document.lines[opening:]
    length = next((index for index, line in enumerate(below) if not KEY_OR_CONTINUATION.match(line)), 0)
    if not length or not _is_valid(below[:length]) or document.lines[opening - 1].strip() != "---":
        return []
    if any(line.startswith("```") for line in above):
        return _without_outer_fence(path, document, opening)
    end = opening + length + 1
    if not above:
        return [] if KEY_OR_CONTINUATION.match("".join(below[length + 1 :][:1])) else [inserting(path, end, ["---"])]
    if below[length].strip() != "---":
        return []
    kept = "\n".join(above).strip()
    moved = [Edit("replace", path, end, 1, end, 4, f"---\n{kept}")] if kept else []
    return [Edit("replace", path, 1, 1, opening, 1, ""), *moved]


def _without_outer_fence(path: str, document: Document, opening: int) -> list[Edit]:
    if not (fence := outer_fence(document)):
        return []
    last = fence[1]
    start, end = (len(line) + 1 for line in document.lines[last - 1 : last + 1])
    return [Edit("replace", path, 1, 1, opening, 1, ""), Edit("replace", path, last, start, last + 1, end, "")]


def in_known_spelling(path: str, document: Document, key: str, values: Iterable[str]) -> list[Edit]:
    """For a value that differs from a known one in letter case or separators alone."""
    written = re.sub(r"[\W_]", "", document.header_text(key).lower())
    meant = (value for value in values if value.lower().replace("_", "") == written)
    return [rewriting_key(path, document, key, f"{key}: {value}") for value in meant]


def on_one_line(path: str, document: Document, key: str) -> list[Edit]:
    """As Cursor reads a value: the items of a list joined by commas, or the lines of a text by spaces."""
    rest = [line.strip() for line in key_lines(document, key)[1:] if line.strip()]
    if key == "alwaysApply":
        value = "true"
    elif key == "globs":
        value = ",".join(line.removeprefix("- ").partition(" #")[0].strip("\"' ") for line in rest)
    else:
        value = " ".join(rest)
    return [rewriting_key(path, document, key, f"{key}: {value}")] if value else []


def described_header(path: str, document: Document, always_key: str) -> list[Edit]:
    """The kind of rule that commits to least: the model is shown its title, and reads it when that fits."""
    title = next((heading.text for heading in document.headings[:1] if heading.level == 1), "")
    if not title or "---" in title or re.search(r"(?m)^(?:globs|alwaysApply|description):", document.text):
        return []
    # Cursor takes the rest of the line as it is, but other readers take it as YAML.
    title = title.lstrip("@`*[{&!|>%'\"#-? ").replace(": ", ", ").replace(" #", " ")
    return [inserting(path, 1, ["---", f"description: {title}", f"{always_key}: false", "---"])]
