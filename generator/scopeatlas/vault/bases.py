"""Which notes a Base gathers. Only its conditions on properties, tags, links and folders are understood."""

import operator
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.data import mapping, sequence
from scopeatlas.model.vault import Note, note_name
from scopeatlas.parse.document import parse_document
from scopeatlas.vault.index import Vault
from scopeatlas.vault.resolver import fold

CALL = re.compile(r"(?:list\((?P<listed>[\w. -]+)\)|(?P<field>[\w.-]+))\.(?P<method>\w+)\((?P<arguments>.*)\)")
COMPARISON = re.compile(r"(?P<field>[\w.-]+) *(?P<sign>==|[<>]=?) *(?P<arguments>.+)")
ARGUMENT = re.compile(r"""["']([^"']*)["']|\b(this)\b""")
NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
TAG = re.compile(r"(?<!\S)#([\w/-]+)")
SIGNS = {"==": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}

# True picks a note and False rules it out. None does neither: the condition is not understood, or only excludes others.
Answer = bool | None


class Base(NamedTuple):
    """`filters` has one condition for each view. `hosts` are the names of the notes that show it: its `this`."""

    filters: list[Any]
    hosts: set[str]


def gathered(atlas: Atlas, vault: Vault, candidates: Iterable[str]) -> set[str]:
    """A Base without a condition lists the whole vault, which is no way to any one note."""
    bases = list(_bases(atlas, vault))
    notes = (Facts(atlas, vault, vault.notes[path]) for path in candidates)
    return {note.path for note in notes if any(note.meets(view, base.hosts) for base in bases for view in base.filters)}


def _bases(atlas: Atlas, vault: Vault) -> Iterator[Base]:
    hosts: dict[str, set[str]] = {}
    for note in vault.notes.values():
        for link in note.links:
            if link.written.is_embed:
                hosts.setdefault(link.target, set()).add(fold(note.name))
    for path in vault.bases:
        yield Base(_filters(atlas.tree.read_text(path)), hosts.get(path, set()))
    for note in vault.public_notes:
        for fence in atlas.documents[note.path].fences:
            if fence.language == "base":
                yield Base(_filters(fence.text), {fold(note.name)})


def _filters(text: str) -> list[Any]:
    base = parse_document(f"---\n{text}\n---\n".encode(), "markdown").header
    views = sequence(base.get("views")) or [{}]
    return [{"and": [base.get("filters"), mapping(view).get("filters")]} for view in views]


class Facts:
    """What a filter can ask of one note."""

    def __init__(self, atlas: Atlas, vault: Vault, note: Note) -> None:
        self.path = note.path
        self._note = note
        self._document = atlas.documents[note.path]
        self._folder = paths.parent(paths.below(note.path, vault.root))

    def meets(self, condition: Any, hosts: set[str]) -> Answer:
        if isinstance(condition, str):
            return self._statement(condition.strip(), hosts)
        for word, parts in mapping(condition).items():
            return _joined(word, [self.meets(part, hosts) for part in sequence(parts)])
        return None

    def _statement(self, text: str, hosts: set[str]) -> Answer:
        for sign, word in (("||", "or"), ("&&", "and")):
            if sign in text:
                return _joined(word, [self._statement(part.strip(), hosts) for part in text.split(sign)])
        match = CALL.fullmatch(text.lstrip("!")) or COMPARISON.fullmatch(text.lstrip("!"))
        if match is None:
            return None
        wanted: set[str] = set()
        for quoted, this in ARGUMENT.findall(match["arguments"]):
            wanted |= hosts if this else {_plain(quoted)}
        answer = self._call(match, wanted) if match.re is CALL else self._comparison(match, wanted)
        return _joined("not", [answer]) if text.startswith("!") else answer

    def _call(self, match: re.Match[str], wanted: set[str]) -> Answer:
        field, method = match["listed"] or match["field"], match["method"]
        if field == "file" and method == "inFolder":
            return not wanted.isdisjoint(map(fold, paths.lineage(self._folder)))
        if field == "file":
            field, method = {"hasTag": "file.tags", "hasLink": "file.links"}.get(method, "file.other"), "contains"
        values = self._values(field)
        if values is None or method not in ("contains", "containsAny"):
            return None
        if field in ("file.name", "file.path", "file.folder"):
            return any(part in values[0] for part in wanted)
        return not wanted.isdisjoint(values)

    def _comparison(self, match: re.Match[str], wanted: set[str]) -> Answer:
        values, written = self._values(match["field"]), match["arguments"]
        if values is not None and NUMBER.fullmatch(written):
            return any(
                SIGNS[match["sign"]](float(value), float(written)) for value in values if NUMBER.fullmatch(value)
            )
        if values is None or match["sign"] != "==":
            return None
        return not (wanted or {written}).isdisjoint(values)

    def _values(self, field: str) -> list[str] | None:
        if field.startswith(("file.", "formula.", "this.")):
            return self._of_file.get(field)
        value = self._document.header.get(field.removeprefix("note."))
        return [_plain(item) for item in (value if isinstance(value, list) else [value]) if item is not None]

    @cached_property
    def _of_file(self) -> dict[str, list[str]]:
        inline = (fold(tag) for block in self._document.blocks for tag in TAG.findall(block.text))
        tags = [*(self._values("tags") or ()), *inline]
        return {
            "file.name": [fold(self._note.name)],
            "file.path": [fold(paths.join(self._folder, paths.basename(self.path)))],
            "file.folder": [fold(self._folder)],
            "file.links": [fold(note_name(link.written.name)) for link in self._note.links],
            # A nested tag also counts as each tag above it.
            "file.tags": [above for tag in tags for above in paths.lineage(tag.strip("/") or paths.ROOT)],
        }


def _plain(value: Any) -> str:
    """A link by the name of its note, and a tag without its sign."""
    text = fold(str(value)).removeprefix("#")
    return note_name(text[2:-2].partition("|")[0]) if text.startswith("[[") else text


def _joined(word: str, answers: list[Answer]) -> Answer:
    if word == "not":
        return False if True in answers else None
    if word == "and" and False in answers:
        return False
    if True in answers:
        return True
    return None if None in answers or not answers else False
