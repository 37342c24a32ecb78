"""SARIF 2.1.0, as GitHub code scanning takes it."""

from itertools import groupby
from operator import attrgetter
from typing import Any
from urllib.parse import quote

from scopeatlas.model.diagnostic import Diagnostic, Edit, Location
from scopeatlas.model.safe_text import visible
from scopeatlas.model.version import VERSION
from scopeatlas.render.gate.summary import full_message, policy_diagnostics, remarks
from scopeatlas.rules.gate import POLICIES, Gate
from scopeatlas.rules.registry import FAMILY_TITLES, RULES

LEVELS = {"error": "error", "warning": "warning", "info": "note"}
# GitHub refuses a run with more results, and shows no more related locations.
MOST_RESULTS = 25_000
MOST_RELATED = 100


def sarif(gate: Gate, prefix: str) -> dict[str, Any]:
    """`prefix` is the scanned folder's path in its repository, from whose top GitHub counts."""
    diagnostics = [*policy_diagnostics(gate), *gate.review.diagnostics]
    codes = sorted({item.code for item in diagnostics})
    notes = remarks(gate)
    if len(diagnostics) > MOST_RESULTS:
        notes.append(f"Only the first {MOST_RESULTS:,} results are given.")
    notifications = [{"level": "note", "message": _message(note)} for note in notes]
    run = {
        "tool": {"driver": {"name": "Scopeatlas", "semanticVersion": VERSION, "rules": list(map(_rule, codes))}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(item, codes.index(item.code), prefix) for item in diagnostics[:MOST_RESULTS]],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _rule(code: str) -> dict[str, Any]:
    entry = RULES.get(code)
    title, manual = (entry.title, entry.manual.partition("\n\n")[2]) if entry else POLICIES[code]
    return {
        "id": code,
        "name": code.title().replace("-", ""),
        "shortDescription": {"text": title},
        "fullDescription": {"text": " ".join(manual.partition("\n\n")[0].split())[:1000]},
        "help": {"text": manual, "markdown": manual},
        "defaultConfiguration": {"level": LEVELS[entry.rule.severity] if entry else "error"},
        "properties": {"tags": [FAMILY_TITLES[entry.family]] if entry else []},
    }


def _result(diagnostic: Diagnostic, rule_index: int, prefix: str) -> dict[str, Any]:
    first, *others = (_location(source, prefix) for source in diagnostic.sources[: MOST_RELATED + 1])
    return {
        "ruleId": diagnostic.code,
        "ruleIndex": rule_index,
        "level": LEVELS[diagnostic.severity],
        "message": _message(" ".join([full_message(diagnostic), *diagnostic.evidence])),
        "locations": [first],
        "relatedLocations": [{"id": number} | location for number, location in enumerate(others, 1)],
        "partialFingerprints": {"scopeatlas/v1": diagnostic.id},
    } | _fixes(diagnostic, prefix)


def _fixes(diagnostic: Diagnostic, prefix: str) -> dict[str, Any]:
    """SARIF can only replace text, and half a repair is none."""
    if {edit.operation for edit in diagnostic.edits} != {"replace"}:
        return {}
    changes = [
        {
            "artifactLocation": _artifact(path, prefix),
            "replacements": [
                {"deletedRegion": _region(edit), "insertedContent": {"text": edit.text}} for edit in edits
            ],
        }
        for path, edits in groupby(sorted(diagnostic.edits), key=attrgetter("path"))
    ]
    return {"fixes": [{"description": _message(diagnostic.suggestion), "artifactChanges": changes}]}


def _message(text: str) -> dict[str, str]:
    """SARIF reads brackets as links and braces as placeholders."""
    escapes = {"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"}
    return {"text": visible(text).translate(str.maketrans(escapes))}


def _location(source: Location, prefix: str) -> dict[str, Any]:
    return {"physicalLocation": {"artifactLocation": _artifact(source.path, prefix), "region": _region(source)}}


def _artifact(path: str, prefix: str) -> dict[str, str]:
    return {"uri": quote(prefix + path), "uriBaseId": "%SRCROOT%"}


def _region(place: Location | Edit) -> dict[str, int]:
    columns = {"startColumn": place.start_column, "endColumn": place.end_column} if place.start_column else {}
    return {"startLine": place.start_line, "endLine": place.end_line} | columns
