"""What is left of a note once its private parts are gone."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from scopeatlas.agents.imports import intended_path
from scopeatlas.model import paths
from scopeatlas.model.document import Document
from scopeatlas.model.vault import is_note_file
from scopeatlas.parse.document import parse_document
from scopeatlas.repo.tree import Tree
from scopeatlas.vault.syntax import scan, without_comments

# Read from the text too, so that a slip elsewhere in the YAML does not publish the note.
PUBLISH_FALSE = re.compile(r"""^["']?publish["']?[ \t]*+:[ \t]*+["']?(?:false|no|off)\b""", re.M | re.I)
HEADER = re.compile(r"\s*+---[ \t]*+\n(.*?)(?:^---|\Z)", re.M | re.S)
WITHHELD = "This note is marked `publish: false`, so its text is not shown."
ONLY_COMMENTS = "This note holds only comments, which are not shown."


class PublicView(NamedTuple):
    document: Document
    private_lines: range | frozenset[int] = frozenset()
    is_withheld: bool = False


def is_withheld(document: Document) -> bool:
    header = HEADER.match(document.text)
    return document.header.get("publish") is False or bool(header and PUBLISH_FALSE.search(header[1]))


def public_view(tree: Tree, path: str, whole: Document) -> PublicView:
    """A canvas is an attachment: its links are checked, and its text is never shown."""
    if not is_note_file(path):
        return PublicView(Document(whole.syntax, whole.size))
    if is_withheld(whole):
        stand_in = _stand_in(whole, WITHHELD)
        return PublicView(_as_loaded(tree, path, stand_in, whole), range(whole.line_count + 2), is_withheld=True)
    comments = scan(whole.body).comments if "%%" in whole.text else ()
    if not comments:
        return PublicView(whole)
    header_lines = whole.frontmatter.end_line if whole.frontmatter else 0
    written = whole.text.split("\n")
    kept = written[:header_lines] + without_comments(whole.body, comments).split("\n")[header_lines:]
    public = parse_document("\n".join(kept).encode(), whole.syntax)
    if public.is_blank:
        public = _stand_in(whole, ONLY_COMMENTS)
    changed = frozenset(number for number, line in enumerate(written, 1) if line != kept[number - 1])
    return PublicView(_as_loaded(tree, path, public, whole), changed)


def _stand_in(whole: Document, remark: str) -> Document:
    """Not blank, because agents pass over a blank file and would load this one."""
    return Document(whole.syntax, whole.size, whole.digest, remark + "\n" * whole.line_count)


def _as_loaded(tree: Tree, path: str, public: Document, whole: Document) -> Document:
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
