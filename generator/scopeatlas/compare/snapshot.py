"""Reduces a scan to what a later comparison needs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import json
from msgspec.structs import replace

from scopeatlas.compare.details import with_details
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.links import is_read
from scopeatlas.model.chain import Chain, Listing
from scopeatlas.model.context import ContextFile, Edge
from scopeatlas.model.diagnostic import Diagnostic
from scopeatlas.model.document import Document
from scopeatlas.model.options import Options
from scopeatlas.model.snapshot import (
    SCHEMA_VERSION,
    Instruction,
    Snapshot,
    StoredChain,
    StoredDiagnostic,
    StoredFile,
    StoredListing,
    StoredRow,
    short_hash,
)
from scopeatlas.model.version import RULESET_VERSION, VERSION
from scopeatlas.repo.uncommitted import edits_in
from scopeatlas.rules.registry import RULES

# A catalogue of skills holds megabytes of text that no agent loads by itself, and report.html must stay small.
UNLOADED_TEXT_BUDGET = 300_000


def take_snapshot(atlas: Atlas, files: Mapping[str, ContextFile], edges: Sequence[Edge], options: Options) -> bytes:
    """The snapshot as it is stored: JSON, with no more text than may be published.

    It has no diagnostics yet, so that it can be taken while the rules run.
    """
    snapshot = with_details(full_snapshot(atlas, (), files, edges), atlas)
    stored = without_source(snapshot) if options.no_source else _within_budget(snapshot, files)
    return json.encode(stored)


def with_diagnostics(stored: bytes, diagnostics: Sequence[Diagnostic], options: Options) -> dict[str, Any]:
    items = [title_only(item) if options.no_source else item for item in map(_diagnostic, diagnostics)]
    return json.decode(stored, type=dict[str, Any]) | {"diagnostics": json.decode(json.encode(items))}


def full_snapshot(
    atlas: Atlas,
    diagnostics: Sequence[Diagnostic],
    files: Mapping[str, ContextFile],
    edges: Sequence[Edge],
) -> Snapshot:
    ids = {path: number for number, path in enumerate(files)}
    listings = dict.fromkeys(listing for chain in atlas.chains for listing in chain.listings)
    listing_ids = {listing: number for number, listing in enumerate(listings)}
    real = {rule.path: atlas.tree.locate(rule.path)[1] for rule in atlas.scoping.glob_rules}
    globs = {real[rule.path]: tuple(rule.globs.written) for rule in atlas.scoping.glob_rules if rule.globs}
    head = atlas.history.head

    def known(real_paths: Iterator[str]) -> tuple[int, ...]:
        return tuple(ids[path] for path in real_paths if path in ids)

    return Snapshot(
        schema_version=SCHEMA_VERSION,
        version=VERSION,
        ruleset_version=RULESET_VERSION,
        title=atlas.title,
        commit=head.sha if head else "",
        date=head.date if head else "",
        uncommitted=bool(edits_in(atlas.tree, files)),
        agents=atlas.agents,
        files=tuple(_file(file, atlas.documents[path], globs.get(path, ())) for path, file in files.items()),
        listings=tuple(StoredListing(known(e.real_path for e in item.entries), item.size) for item in listings),
        rows=tuple(
            StoredRow(
                row.directory,
                row.target,
                {agent: _chain(chain, ids, listing_ids) for agent, chain in row.chains.items()},
                known(real[rule] for rule in row.rules),
                row.globs,
            )
            for row in atlas.rows
        ),
        links=tuple(dict.fromkeys((ids[edge.source], ids[edge.target], edge.kind) for edge in edges)),
        diagnostics=tuple(map(_diagnostic, diagnostics)),
    )


def without_source(snapshot: Snapshot) -> Snapshot:
    """Any message may quote a file, so each gives way to the title of its rule."""
    files, diagnostics = map(hashes_only, snapshot.files), map(title_only, snapshot.diagnostics)
    return replace(snapshot, files=tuple(files), diagnostics=tuple(diagnostics))


def title_only(item: StoredDiagnostic) -> StoredDiagnostic:
    return replace(item, message=RULES[item.code].title if item.code in RULES else item.code, suggestion="")


def _within_budget(snapshot: Snapshot, files: Mapping[str, ContextFile]) -> Snapshot:
    """Files in a chain keep their text. Of the rest, the project's own come first."""
    loaded = snapshot.loaded_paths()
    kept, left = list(snapshot.files), UNLOADED_TEXT_BUDGET
    for number, file in sorted(enumerate(kept), key=lambda item: files[item[1].path].standing != "project"):
        if file.path not in loaded:
            left -= sum(len(item.text) for item in (*file.instructions, *file.headings, *file.links))
            kept[number] = file if left >= 0 else replace(hashes_only(file), powers=file.powers)
    return replace(snapshot, files=tuple(kept))


def hashes_only(file: StoredFile) -> StoredFile:
    return replace(
        file,
        instructions=tuple(replace(item, text="") for item in file.instructions),
        headings=tuple(replace(item, text="") for item in file.headings),
        links=tuple(replace(item, text="") for item in file.links),
        powers=tuple(replace(item, text="", runs="", breadth="") for item in file.powers),
    )


def _file(file: ContextFile, document: Document, globs: tuple[str, ...]) -> StoredFile:
    statements = sorted(_statements(document)) if is_read(file) and file.kind != "note" else ()
    instructions = tuple(Instruction(line, short_hash(text), text) for line, text in statements if text)
    return StoredFile(file.path, file.kind, document.digest, document.size, globs, instructions)


def _statements(document: Document) -> Iterator[tuple[int, str]]:
    """A changed description or code block tells an agent something new, as a changed sentence does."""
    yield document.header_line("description"), document.header_text("description")
    yield from ((block.start_line, block.text) for block in document.blocks)
    yield from ((fence.line, " ".join(fence.text.split())) for fence in document.fences)


def _chain(chain: Chain, ids: Mapping[str, int], listing_ids: Mapping[Listing, int]) -> StoredChain:
    return StoredChain(
        files=tuple(ids[scope.real_path] for scope in chain.scopes),
        bytes=chain.loaded_bytes,
        cuts=tuple((ids[scope.real_path], scope.cut_line) for scope in chain.scopes if scope.cut_line),
        listings=tuple(listing_ids[listing] for listing in chain.listings),
    )


def _diagnostic(item: Diagnostic) -> StoredDiagnostic:
    return StoredDiagnostic(
        item.id, item.code, item.severity, item.message, item.sources, short_hash(item.subject), item.suggestion
    )
