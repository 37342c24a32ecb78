"""Reads a findings.json or a report.html, which any release may have written and anything may have damaged."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.model.snapshot import SCHEMA_VERSION, Snapshot

START, END = "/*FINDINGS_JSON*/", "/*END_FINDINGS_JSON*/"
MAX_REPORT_BYTES = 256 * 1024 * 1024


class StoredReport(NamedTuple):
    """A report that `synthesize` or another tool wrote has no snapshot."""

    document: dict[str, Any]
    snapshot: Snapshot | None


def read_report(path: Path) -> StoredReport:
    try:
        document = msgspec.json.decode(_json_in(path), type=dict[str, Any])
        if "scopeatlas" in document:
            return StoredReport(document, _snapshot(path, document["scopeatlas"]))
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise ScopeatlasError(f"'{path}' is damaged ({error}); download or build it again") from None
    if "findings" not in document:
        raise _not_a_report(path)
    return StoredReport(document, None)


def read_snapshot(path: Path) -> Snapshot:
    if snapshot := read_report(path).snapshot:
        return snapshot
    raise ScopeatlasError(f"'{path}' holds findings but no scan to compare; use one that `build` or `report` wrote")


def _json_in(path: Path) -> str:
    if path.is_dir():
        raise ScopeatlasError(f"'{path}' is a folder; give the report.html or findings.json in it")
    with path.open("rb") as file:
        raw = file.read(MAX_REPORT_BYTES + 1)
    if len(raw) > MAX_REPORT_BYTES:
        raise ScopeatlasError(f"'{path}' is larger than {MAX_REPORT_BYTES >> 20} MiB, the limit for a report")
    try:
        text = raw.decode("utf-8-sig").lstrip()
    except UnicodeDecodeError:
        raise ScopeatlasError(f"'{path}' is not UTF-8 text; unpack it, or save it again as UTF-8") from None
    if text.startswith("{"):
        return text
    if START not in text:
        raise _not_a_report(path)
    if END not in text:
        raise ValueError("it ends in the middle of its data")
    return text.partition(START)[2].rpartition(END)[0]


def _not_a_report(path: Path) -> ScopeatlasError:
    return ScopeatlasError(f"'{path}' is not a report; give a findings.json or the report.html of a whole repository")


def _snapshot(path: Path, stored: Any) -> Snapshot:
    version = stored.get("schemaVersion") if isinstance(stored, dict) else None
    if isinstance(version, int) and version > SCHEMA_VERSION:
        raise ScopeatlasError(
            f"'{path}' was written by a newer Scopeatlas (format {version}, and this one reads {SCHEMA_VERSION}); "
            "upgrade Scopeatlas"
        )
    snapshot = msgspec.convert(stored, Snapshot)
    if snapshot.schema_version < 1:
        raise ValueError(f"there is no format {snapshot.schema_version}")
    chains = [chain for row in snapshot.rows for chain in row.chains.values()]
    _check_ids("listing", len(snapshot.listings), (chain.listings for chain in chains))
    _check_ids(
        "file",
        len(snapshot.files),
        [
            *(chain.files for chain in chains),
            *(listing.files for listing in snapshot.listings),
            *(row.rules for row in snapshot.rows),
            *(link[:2] for link in snapshot.links),
        ],
    )
    return snapshot


def _check_ids(what: str, known: int, lists: Iterable[tuple[int, ...]]) -> None:
    if any(number >= known for numbers in lists for number in numbers):
        raise ValueError(f"it refers to a {what} that it does not hold")
