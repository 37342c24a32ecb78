"""Workflow commands that GitHub Actions shows as annotations."""

from scopeatlas.model.safe_text import for_terminal
from scopeatlas.render.gate.summary import full_message, outcome, overrun_message, remarks
from scopeatlas.rules.gate import Gate

LEVELS = {"error": "error", "warning": "warning", "info": "notice"}


def annotations(gate: Gate, prefix: str) -> str:
    """`prefix` is the scanned folder's path in its repository, from whose top GitHub counts."""
    lines = [f"::error title=max-tokens::{_data(overrun_message(overrun))}" for overrun in gate.overruns]
    for item in gate.review.diagnostics:
        source = item.sources[0]
        place = f"file={_property(prefix + source.path)},line={source.start_line},endLine={source.end_line}"
        lines.append(f"::{LEVELS[item.severity]} {place},title={item.code}::{_data(full_message(item))}")
    return "".join(f"{line}\n" for line in (*lines, *map(for_terminal, (*remarks(gate), outcome(gate)))))


def _data(text: str) -> str:
    return for_terminal(text).replace("%", "%25")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
