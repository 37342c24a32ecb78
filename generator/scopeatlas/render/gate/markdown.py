"""For a step summary or a comment on a pull request."""

from collections.abc import Sequence

from scopeatlas.model.diagnostic import Diagnostic
from scopeatlas.model.safe_text import markdown_code, markdown_table, message_for_markdown
from scopeatlas.model.wording import count, listing, shorten
from scopeatlas.render.gate.summary import changed, outcome, overrun_message, remarks
from scopeatlas.rules.gate import Gate

# GitHub drops a step summary of over 1 MiB whole.
MOST_ROWS = 150
MOST_CHARACTERS = 500
MOST_PLACES = 20


def markdown_summary(gate: Gate) -> str:
    serious = [item for item in (*changed(gate), *gate.review.diagnostics) if item.severity != "info"]
    infos = [item for item in gate.review.diagnostics if item.severity == "info"]
    parts = ["## Scopeatlas check", f"**{outcome(gate)}**"]
    parts += [message_for_markdown(overrun_message(overrun)) for overrun in gate.overruns]
    parts += [f"> [!WARNING]\n> {message_for_markdown(gap)}" for gap in gate.review.gaps]
    parts += _table(serious)
    if infos:
        parts += [f"<details><summary>{len(infos):,} info</summary>", *_table(infos), "</details>"]
    others = [remark for remark in remarks(gate) if remark not in gate.review.gaps]
    parts.append("\n".join(f"- {message_for_markdown(remark)}" for remark in others))
    return "\n\n".join(filter(None, parts)) + "\n"


def _table(diagnostics: Sequence[Diagnostic]) -> list[str]:
    if not diagnostics:
        return []
    rows = []
    for item in diagnostics[:MOST_ROWS]:
        where = listing([markdown_code(shorten(str(source), MOST_CHARACTERS)) for source in item.sources], MOST_PLACES)
        texts = (message_for_markdown(shorten(text, MOST_CHARACTERS)) for text in (item.message, item.suggestion))
        rows.append((item.severity, f"`{item.code}`", where, *texts))
    rest = len(diagnostics) - MOST_ROWS
    table = markdown_table(("Severity", "Rule", "Where", "What", "Fix"), rows)
    return [table, f"And {count(rest, 'more diagnostic')}; `--format json` has them all." if rest > 0 else ""]
