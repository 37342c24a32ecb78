"""Separate files with the same text."""

from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import at
from scopeatlas.model.document import Document
from scopeatlas.model.wording import listing
from scopeatlas.rules.loading.flattened_symlink import flattened
from scopeatlas.rules.rule import Fault, Rule

KINDS = ("entry", "rule", "skill", "command", "subagent")
LONGEST_POINTER_BYTES = 400


def check(atlas: Atlas) -> Iterator[Fault]:
    by_text: dict[str, list[str]] = {}
    for file, document in atlas.texts():
        if file.kind in KINDS and document.blocks and not _is_pointer(document):
            by_text.setdefault(document.text.strip(), []).append(file.path)
    for twins in by_text.values():
        if len(twins) > 1 and twins[0] not in atlas.derive(flattened):
            others = listing([f"`{path}`" for path in twins[1:]])
            yield Fault(
                f"This file has the same text as {others}, so each edit must be made {len(twins):,} times.",
                [at(path) for path in twins],
                suggestion="Keep one, and make the rest symlinks to it or imports of it.",
                cause=atlas.files[twins[0]].kind,
            )


def _is_pointer(document: Document) -> bool:
    """A stub such as `@AGENTS.md` means something else in each folder."""
    return document.size <= LONGEST_POINTER_BYTES and ".md" in document.text and not document.header


RULE = Rule("info", check)
