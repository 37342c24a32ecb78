"""The answer of `impact`, for scripts and for a terminal."""

from typing import Any

from scopeatlas.insights.impact import Impact
from scopeatlas.model.wording import count
from scopeatlas.render.terminal import Terminal

MOST_LISTED = 25


def impact_json(impact: Impact) -> dict[str, Any]:
    return {
        "target": impact.target,
        "atLeast": len(impact.direct) + len(impact.transitive),
        "direct": impact.direct,
        "transitive": impact.transitive,
        "tests": impact.tests,
        "mentions": sorted({mention.path for mention in impact.mentions}),
    }


def impact_text(impact: Impact, *, color: bool) -> str:
    terminal = Terminal(color=color)
    dependants = count(len(impact.direct) + len(impact.transitive), "source file")
    terminal.line(
        (impact.target, "strong"), f" reaches at least {dependants} and {count(len(impact.tests), 'test file')}."
    )
    sections = {
        "Imported directly by": impact.direct,
        "Imported through those by": impact.transitive,
        "Tests that import it, are named after it or name it": impact.tests,
        "Instructions that name it": list(map(str, impact.mentions)),
    }
    for title, entries in sections.items():
        terminal.line()
        terminal.line((title, "strong"), (f" ({len(entries):,})" if entries else ": none found", "faint"))
        for entry in entries[:MOST_LISTED]:
            terminal.line(f"  {entry}")
        if len(entries) > MOST_LISTED:
            terminal.line((f"  and {len(entries) - MOST_LISTED:,} more; --format json lists them all", "faint"))
    terminal.line()
    for caveat in ("Code that is loaded by a computed name is not seen.", *impact.caveats):
        terminal.line((caveat, "faint"))
    return str(terminal)
