"""SARIF 2.1.0, as GitHub code scanning takes it."""

from typing import Any
from urllib.parse import quote

from scopeatlas.model.diagnostic import Diagnostic, Location, at
from scopeatlas.model.safe_text import visible
from scopeatlas.model.version import VERSION
from scopeatlas.render.gate.summary import full_message, overrun_message, remarks
from scopeatlas.rules.gate import Gate
from scopeatlas.rules.registry import FAMILY_TITLES, RULES

LEVELS = {"error": "error", "warning": "warning", "info": "note"}
# GitHub refuses a run with more results, and shows no more related locations.
MOST_RESULTS = 25_000
MOST_RELATED = 100
BUDGET_RULE = "max-tokens"


def sarif(gate: Gate, prefix: str) -> dict[str, Any]:
    """`prefix` is the scanned folder's path in its repository, from whose top GitHub counts."""
    diagnostics = [*_overruns(gate), *gate.review.diagnostics]
    codes = sorted({item.code for item in diagnostics})
    notes = remarks(gate) + [f"Only the first {MOST_RESULTS:,} results are given."] * (len(diagnostics) > MOST_RESULTS)
    notifications = [{"level": "note", "message": _message(note)} for note in notes]
    run = {
        "tool": {"driver": {"name": "Scopeatlas", "semanticVersion": VERSION, "rules": list(map(_rule, codes))}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "results": [_result(item, codes.index(item.code), prefix) for item in diagnostics[:MOST_RESULTS]],
    }
    return {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}


def _overruns(gate: Gate) -> list[Diagnostic]:
    return [
        Diagnostic(
            f"{BUDGET_RULE}:{overrun.budget.agent}:{overrun.budget.path}",
            BUDGET_RULE,
            "error",
            overrun_message(overrun),
            (at(max(overrun.chain.scopes, key=lambda scope: scope.loaded_bytes).real_path),),
        )
        for overrun in gate.overruns
    ]


def _rule(code: str) -> dict[str, Any]:
    entry = RULES.get(code)
    title = entry.title if entry else "A chain is over its token budget"
    manual = entry.manual.partition("\n\n")[2] if entry else "Shorten the chain's files, or raise the budget."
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
    }


def _message(text: str) -> dict[str, str]:
    """SARIF reads brackets as links and braces as placeholders."""
    escapes = {"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"}
    return {"text": visible(text).translate(str.maketrans(escapes))}


def _location(source: Location, prefix: str) -> dict[str, Any]:
    return {
        "physicalLocation": {
            "artifactLocation": {"uri": quote(prefix + source.path), "uriBaseId": "%SRCROOT%"},
            "region": {"startLine": source.start_line, "endLine": source.end_line},
        }
    }
