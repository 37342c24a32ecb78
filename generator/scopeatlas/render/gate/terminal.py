"""For a person: each error and warning with its source lines."""

from collections import Counter
from collections.abc import Callable, Sequence

from scopeatlas.model.diagnostic import Diagnostic, Location
from scopeatlas.model.document import Document
from scopeatlas.model.grouping import grouped
from scopeatlas.model.wording import listing, shorten
from scopeatlas.render.gate.summary import changed, outcome, overrun_message, remarks
from scopeatlas.render.terminal import Terminal
from scopeatlas.rules.gate import Gate

MOST_EXCERPTS = 3
MOST_ALIKE = 10
SHORT_LIST = 15
BRIEF_LINES_PER_RULE = 3
EXCERPT_WIDTH = 140


def terminal_view(gate: Gate, text_of: Callable[[str], Document], *, color: bool, verbose: bool) -> str:
    out = Terminal(color=color)
    in_full = verbose or gate.fail_on == "info"
    shown = [item for item in gate.review.diagnostics if in_full or item.severity != "info"]
    alike = grouped(((item.severity, item.code, item.message), item) for item in shown)
    for item in shown:
        group = alike[item.severity, item.code, item.message]
        is_a_flood = len(group) > MOST_ALIKE and not verbose
        if item is group[0] or not is_a_flood:
            _in_full(out, item, text_of)
        if item is group[0] and is_a_flood:
            places = listing([str(other.sources[0]) for other in group[1:]])
            out.line((f"The same at {places}; --verbose shows them.", "faint"))
            out.line()
    if not in_full:
        in_brief(out, [item for item in gate.review.diagnostics if item.severity == "info"], "--verbose shows them")
    for overrun in gate.overruns:
        out.line(("error[max-tokens]", "error"), f": {overrun_message(overrun)}")
    for item in changed(gate):
        out.line((f"error[{item.code}]", "error"), " ", (str(item.sources[0]), "strong"), f": {item.message}")
    for remark in remarks(gate):
        out.line((remark, "faint"))
    out.line((outcome(gate), "error" if gate.failures else "good" if gate.has_context else "warning"))
    return str(out)


def in_brief(out: Terminal, diagnostics: Sequence[Diagnostic], way_to_rest: str) -> None:
    """In a long list, each rule gets a few lines, so that a frequent one does not bury the others."""
    seen, rest = Counter[str](), Counter[str]()
    for item in diagnostics:
        seen[item.code] += 1
        if len(diagnostics) > SHORT_LIST and seen[item.code] > BRIEF_LINES_PER_RULE:
            rest[item.code] += 1
            continue
        out.line(
            (f"{item.severity}[{item.code}]", item.severity), " ", (str(item.sources[0]), "strong"), f": {item.message}"
        )
    if rest:
        by_code = listing([f"{number:,} {code}" for code, number in rest.most_common()], most=len(rest))
        out.line((f"Also {by_code}; {way_to_rest}.", "faint"))
    if diagnostics:
        out.line()


def _in_full(out: Terminal, diagnostic: Diagnostic, text_of: Callable[[str], Document]) -> None:
    out.line((f"{diagnostic.severity}[{diagnostic.code}]", diagnostic.severity), (f": {diagnostic.message}", "strong"))
    sources = list({str(source): source for source in diagnostic.sources}.values())
    for source in sources[:MOST_EXCERPTS]:
        out.line(("  --> ", "faint"), str(source))
        if excerpt := _excerpt(text_of(source.path), source, diagnostic.subject):
            out.line((f"{source.start_line:>5} | ", "faint"), excerpt)
    if others := [str(source) for source in sources[MOST_EXCERPTS:]]:
        out.line(("      = also: ", "faint"), listing(others))
    for evidence in diagnostic.evidence:
        out.line(("      = note: ", "faint"), evidence)
    if diagnostic.suggestion:
        out.line(("      = fix: ", "good"), diagnostic.suggestion)
    out.line()


def _excerpt(document: Document, source: Location, subject: str) -> str:
    """The line, or the part of a long one that holds the subject."""
    line = "".join(document.lines[source.start_line - 1 : source.start_line]).strip()
    start = max(line.find(subject) + len(subject) - EXCERPT_WIDTH + 20, 0) if subject in line else 0
    return ("…" if start else "") + shorten(line[start:], EXCERPT_WIDTH)
