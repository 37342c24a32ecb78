"""What is left of a file whose text must not be published."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from scopeatlas.agents.imports import intended_path
from scopeatlas.model import paths
from scopeatlas.model.document import Document
from scopeatlas.parse.document import parse_document, syntax_of
from scopeatlas.repo.tree import Tree

# Read from the text too, so that a slip elsewhere in the YAML does not publish the note.
PUBLISH_FALSE = re.compile(r"""^["']?publish["']?[ \t]*+:[ \t]*+["']?(?:false|no|off)\b""", re.M | re.I)
HEADER = re.compile(r"\s*+---[ \t]*+((?:\n(?!---)[^\n]*+)++)")
# Markdown that no agent reads as such, and that a page would show as plain text.
RARE_SUFFIXES = (".mdown", ".mkd", ".mkdn", ".mdwn", ".qmd", ".rmd")
# These decide where a rule or skill loads, so a chain needs them.
SCOPE_KEYS = frozenset(
    "alwaysApply applyTo disable-model-invocation excludeAgent fileMatchPattern globs inclusion paths trigger".split()
)
# These are listed to the agent, so their length is part of a chain's cost.
LISTED_KEYS = ("name", "description", "when_to_use")
TOP_LEVEL_KEY = re.compile(r"([^\s#-][^:]*+):?")
REMARK = re.compile(r"(?:^|\s)#.*|%%.*")
WITHHELD = "This note is marked `publish: false`, so its text is not shown."
EXCLUDED = "This file is excluded in the settings, so its text is not shown."


class PublicView(NamedTuple):
    document: Document
    private_lines: range | frozenset[int] = frozenset()
    is_withheld: bool = False


def is_markdown(path: str) -> bool:
    return syntax_of(path) in ("markdown", "mdc") or paths.suffix(path) in RARE_SUFFIXES


def is_withheld(document: Document) -> bool:
    header = HEADER.match(document.text)
    return document.header.get("publish") is False or bool(header and PUBLISH_FALSE.search(header[1]))


def withheld_view(tree: Tree, path: str, whole: Document, remark: str) -> PublicView:
    kept = list(_scope_lines(path, whole))
    header = "\n".join(["---", *kept, "---\n"]) if any(kept) else ""
    public = stand_in(whole, header + remark)
    if header:
        public = replace(public, frontmatter=parse_document(header.encode(), whole.syntax).frontmatter)
    return PublicView(as_loaded(tree, path, public, whole), range(whole.line_count + 2), is_withheld=True)


def _scope_lines(path: str, whole: Document) -> Iterator[str]:
    """One line for each of the header's, with only what a loader needs."""
    key = ""
    if not whole.frontmatter:
        return
    for line in whole.lines[1 : whole.frontmatter.end_line - 1]:
        opening = TOP_LEVEL_KEY.match(line)
        key = opening[1].strip("\"' ") if opening else key
        if key in SCOPE_KEYS:
            yield REMARK.sub("", line)
        elif opening and key in LISTED_KEYS and (value := whole.header_text(key)):
            size = len(value.encode())
            is_in_path = key == "name" and value in re.split("[/.]", path)
            yield f"{key}: {value if is_in_path else 'private'.ljust(size, '.')[:size]}"
        else:
            yield ""


def stand_in(whole: Document, text: str) -> Document:
    """Not blank, because agents pass over a blank file and would load this one."""
    return Document(whole.syntax, whole.size, whole.digest, text + "\n" * (whole.line_count - text.count("\n")))


def as_loaded(tree: Tree, path: str, public: Document, whole: Document) -> Document:
    """Agents read the private parts too, so their cost stays, and so do the imports in them that load a file."""
    shown, folder = set(public.imports), paths.parent(path)
    imports = (
        word for word in whole.imports if word in shown or tree.is_file(f"{folder}/{intended_path(word.target)}")
    )
    return replace(
        public,
        size=whole.size,
        line_offsets=whole.line_offsets,
        stripped_bytes=whole.stripped_bytes,
        problem=whole.problem,
        secrets=whole.secrets,
        imports=tuple(imports),
    )
