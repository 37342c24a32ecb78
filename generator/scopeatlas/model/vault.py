"""Wikilinked notes, and where their links lead."""

from typing import Literal

from msgspec import Struct

from scopeatlas.model import paths

# `card` is a file placed on a canvas.
LinkForm = Literal["wikilink", "markdown", "card"]
# `elsewhere`: git-ignored, or a path that Obsidian does not index but that works in the repository.
# `placeholder` and `absent` (an attachment) have no target either, and are only counted.
Outcome = Literal["found", "elsewhere", "placeholder", "absent", "dead"]
# `home` is a way in, which needs no link. `agent` is a file that agents find by its name.
Role = Literal["note", "home", "daily", "archive", "template", "mirror", "agent", "canvas"]


class WrittenLink(Struct, frozen=True, gc=False):
    """`start` and `end` are byte offsets into the scanned text. `key` is the property that holds the link."""

    form: LinkForm
    name: str
    fragment: str = ""
    label: str = ""
    is_embed: bool = False
    line: int = 1
    start: int = 0
    end: int = 0
    in_comment: bool = False
    key: str = ""

    @property
    def destination(self) -> str:
        return f"{self.name}#{self.fragment}" if self.fragment else self.name

    def __str__(self) -> str:
        return f"[[{self.destination}]]" if self.form == "wikilink" else self.destination


class NoteLink(Struct, frozen=True, gc=False):
    """`target` is the file that Obsidian opens, and `matches` counts the files that the name fits."""

    source: str
    written: WrittenLink
    outcome: Outcome
    target: str = ""
    matches: int = 0


class Note(Struct, frozen=True):
    """A note or a canvas. Output must not name one that `is_private`."""

    path: str
    role: Role
    is_private: bool
    links: tuple[NoteLink, ...]

    @property
    def name(self) -> str:
        return note_name(self.path)

    @property
    def public_links(self) -> list[NoteLink]:
        return [] if self.is_private else [link for link in self.links if not link.written.in_comment]


def is_note_file(path: str) -> bool:
    return path[-3:].lower() == ".md"


def without_extension(path: str) -> str:
    return path[:-3] if is_note_file(path) else path


def note_name(path: str) -> str:
    return without_extension(paths.basename(path))
