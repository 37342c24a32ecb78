"""The answer of `trim`, for a terminal, a pull request and a script."""

from collections.abc import Iterator
from typing import Any

from scopeatlas.agents.registry import AGENTS
from scopeatlas.model.grouping import grouped
from scopeatlas.model.safe_text import for_markdown, markdown_code, markdown_table, message_for_markdown
from scopeatlas.model.sections import Section
from scopeatlas.model.tokens import estimate_tokens
from scopeatlas.model.wording import count, listing, shorten
from scopeatlas.render.terminal import Terminal
from scopeatlas.trim.guide import Guide
from scopeatlas.trim.plan import Start, Trim
from scopeatlas.trim.proposal import Proposal

UNAFFECTED = "does not have this text now"
MOST_SECTIONS = 12


def trim_json(trim: Trim) -> dict[str, Any]:
    return {
        "kind": "scopeatlas-trim",
        "schemaVersion": 1,
        "proposals": [
            {
                "kind": each.kind,
                "path": each.path,
                "startLine": each.lines[0],
                "endLine": each.lines[-1],
                "tokens": each.tokens,
                "reason": each.reason,
                "replacement": each.replacement,
                "agents": _outcomes(trim, each),
                "prohibitionsKept": each.kept,
                "inPatch": bool(each.edits),
            }
            for each in trim.proposals
        ],
        "sections": [
            {"path": guide.path, "title": section.title, "level": section.level}
            | {"startLine": section.start_line, "endLine": section.end_line}
            | {"bytes": section.size, "tokens": estimate_tokens(section.size), "agents": guide.readers}
            for guide in trim.guides
            for section in guide.sections
        ],
        "agents": [
            {"agent": agent, "before": _start_json(before), "after": _start_json(after)}
            for agent, (before, after) in trim.starts.items()
        ],
        "notes": trim.notes,
    }


def _start_json(start: Start) -> dict[str, int]:
    sizes = {"loadedBytes": start.loaded_bytes, "listedBytes": start.listed_bytes}
    return sizes | {"tokens": estimate_tokens(start.size), "prohibitions": start.prohibitions}


def _outcomes(trim: Trim, proposal: Proposal) -> dict[str, str]:
    return {agent: proposal.outcomes.get(agent, UNAFFECTED) for agent in trim.starts}


def _details(trim: Trim, proposal: Proposal) -> Iterator[tuple[str, str]]:
    yield "Instead", proposal.replacement
    by_outcome = grouped((outcome, AGENTS[agent].title) for agent, outcome in _outcomes(trim, proposal).items())
    for outcome, titles in by_outcome.items():
        yield listing(titles, most=len(titles)), f"{'each ' if titles[1:] else ''}{outcome}."
    if proposal.kept:
        yield "Stays here", f"{count(proposal.kept, 'prohibition')}."
    if not proposal.edits:
        yield "Not in the patch", "this needs a person."


def _saving(proposal: Proposal) -> str:
    whom = f", only for {AGENTS[proposal.only_for].title}" if proposal.only_for else ""
    return f"saves about {count(proposal.tokens, 'token')}{whom}" if proposal.tokens else "is about quality, not size"


def _start_cells(before: Start, after: Start) -> tuple[str, str, str]:
    share = (before.size - after.size) / before.size if before.size else 0
    return (
        f"{estimate_tokens(before.size):,} ({count(before.size, 'byte')})",
        f"{estimate_tokens(after.size):,}" + (f" ({-share:+.0%})" if abs(share) >= 0.005 else ""),
        f"{before.prohibitions:,} → {after.prohibitions:,}",
    )


def _dearest(trim: Trim) -> list[tuple[Guide, Section]]:
    sections = ((guide, section) for guide in trim.guides for section in guide.sections)
    return sorted(sections, key=lambda pair: -pair[1].own_size)


def closing(trim: Trim) -> str:
    if not trim.guides and not trim.proposals:
        return "No agent loads any text at the start here, so there is nothing to trim."
    if not trim.proposals:
        return "Nothing to propose."
    patched = sum(bool(proposal.edits) for proposal in trim.proposals)
    rest = f"`scopeatlas trim --diff` makes {patched:,} of them" if patched else "none can be made as a patch"
    return f"{count(len(trim.proposals), 'proposal')}; {rest}."


def trim_text(trim: Trim, *, color: bool) -> str:
    out, sections = Terminal(color=color), _dearest(trim)
    if sections:
        out.line(("Always loaded", "strong"), (" (≈ tokens of each section, without its subsections)", "faint"))
        for guide, section in sections[:MOST_SECTIONS]:
            only = f", only for {AGENTS[guide.readers[0]].title}" if len(guide.readers) == 1 < len(trim.starts) else ""
            place = f"  {guide.path}:{section.start_line}{only}"
            out.line(f"{estimate_tokens(section.own_size):>7,}  {shorten(section.title, 60)}", (place, "faint"))
        if rest := [section.own_size for _, section in sections[MOST_SECTIONS:]]:
            out.line((f"{estimate_tokens(sum(rest)):>7,}  in {len(rest):,} more; the other formats list them", "faint"))
        out.line()
    for proposal in trim.proposals:
        out.line((proposal.kind, "info"), " ", (proposal.place, "strong"), " ", (_saving(proposal), "good"))
        out.line(f"  {proposal.reason}")
        for label, text in _details(trim, proposal):
            out.line((f"  {label}: ", "faint"), text)
        out.line()
    for agent, starts in trim.starts.items():
        now, after, prohibitions = _start_cells(*starts)
        change = f", after the patch {after}; prohibitions {prohibitions}" if trim.drafts else ""
        out.line((AGENTS[agent].title, "strong"), f", in ≈ tokens at the start: {now}{change}.")
    for note in trim.notes:
        out.line((note, "faint"))
    out.line(closing(trim))
    return str(out)


def trim_markdown(trim: Trim) -> str:
    parts = ["# Trimming the context", message_for_markdown(closing(trim))]
    if trim.starts:
        headings = ("Agent", "≈ Tokens at the start", "After the patch", "Prohibitions")
        rows = ((AGENTS[agent].title, *_start_cells(*starts)) for agent, starts in trim.starts.items())
        parts.append(markdown_table(headings, rows))
    for number, proposal in enumerate(trim.proposals, 1):
        parts.append(f"## {number}. {proposal.kind}: {markdown_code(proposal.place)} {_saving(proposal)}")
        parts.append(message_for_markdown(proposal.reason))
        parts.append("\n".join(f"- {label}: {message_for_markdown(text)}" for label, text in _details(trim, proposal)))
    parts += map(message_for_markdown, trim.notes)
    if sections := _dearest(trim):
        costs = (
            (
                for_markdown(shorten(section.title)),
                markdown_code(f"{guide.path}:{section.start_line}"),
                f"{estimate_tokens(section.own_size):,}",
            )
            for guide, section in sections
        )
        parts += ["## Cost by section", markdown_table(("Section", "Place", "≈ Tokens, without subsections"), costs)]
    return "\n\n".join(parts) + "\n"
