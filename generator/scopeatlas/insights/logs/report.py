"""The agent logs report (LOG): repeated tool errors, signs of frustration, and what was used."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from msgspec import to_builtins

from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.insight import Cause, Evidence, Insight, Remedy
from scopeatlas.insights.logs.hooks import hook_insights, hook_times
from scopeatlas.insights.logs.loading import loading_metrics
from scopeatlas.insights.logs.named import names_used
from scopeatlas.insights.logs.session import Session
from scopeatlas.insights.logs.transcripts import Transcripts
from scopeatlas.insights.logs.usage import usage_metrics
from scopeatlas.insights.report import insight_report
from scopeatlas.model import paths
from scopeatlas.model.wording import count, listing

REPEATED_ERRORS = 3
ERROR_SHARE = 0.1
LEFT_OUT = {
    "files_of_other_projects": ("transcript from another folder", "transcripts from other folders"),
    "compressed_files": ("compressed transcript", ""),
    "unreadable_files": ("unreadable file", ""),
    "unknown_files": ("file of no known format", "files of no known format"),
    "bad_lines": ("broken or overlong line", ""),
}
# For each kind of tool: what its calls are called, and what to do when they keep failing.
TOOL_WORDS = {
    "shell": ("shell commands", "Give agents the exact commands to build, test and lint"),
    "edit": ("file edits", "Make the files that resist editing easier to change"),
    "read": ("reads and searches", "Tell agents where things are"),
    "mcp": ("MCP calls", "Check that the MCP servers start and are signed in"),
    "other": ("other tool calls", "Check the permissions and tools that agents are given"),
}


def agent_logs_report(atlas: Atlas, root: Path, places: Sequence[Path]) -> dict[str, Any]:
    transcripts = Transcripts(atlas.tree, root)
    sessions = transcripts.sessions(places)
    with_results = [session for session in sessions if session.tool != "Cursor"]
    by_tool = dict(sorted(Counter(session.tool for session in sessions).items()))
    hooks, other_hook_runs = hook_times(atlas, sessions)
    metrics = {
        "sessions_parsed": len(sessions),
        "sessions_with_frustration_signals": sum(session.is_frustrated for session in sessions),
        "tools_represented": list(by_tool),
        "sessions_by_tool": by_tool,
        "human_messages": sum(session.human_messages for session in sessions),
        "tool_calls": sum(session.calls.total() for session in sessions),
        "tool_errors": sum(session.errors.total() for session in with_results) if with_results else None,
        **usage_metrics(atlas, sessions),
        **loading_metrics(atlas, sessions),
        "names_used": to_builtins(names_used(atlas, sessions)),
        "hook_times": to_builtins(hooks),
        "other_hook_runs": other_hook_runs,
        "left_out": {name: transcripts.left_out[name] for name in LEFT_OUT},
    }
    left_out = [count(number, *LEFT_OUT[name]) for name in LEFT_OUT if (number := transcripts.left_out[name])]
    description = (
        f"Read {count(len(sessions), 'session')} that ran in this repository."
        + (f" Left out {listing(left_out, len(left_out))}." if left_out else "")
        + " Frustration is an estimate from interruptions and English phrases only."
        + (" Cursor records no tool errors." if "Cursor" in by_tool else "")
    )
    insights = [*_tool_errors(with_results), *_corrections(sessions), *hook_insights(hooks)]
    return insight_report(atlas, "agent_logs", description, metrics, insights)


def _tool_errors(sessions: Sequence[Session]) -> Iterator[Insight]:
    errors, affected = Counter[tuple[str, str]](), Counter[str]()
    for session in sessions:
        errors.update(session.errors)
        affected.update({kind for kind, _ in session.errors})
    for kind, (noun, action) in TOOL_WORDS.items():
        calls = sum(session.calls[kind] for session in sessions)
        by_file = Counter({path: number for (of, path), number in sorted(errors.items()) if of == kind})
        failed = by_file.total()
        files = [(path, number) for path, number in by_file.most_common() if path and number >= REPEATED_ERRORS]
        if failed < max(REPEATED_ERRORS, ERROR_SHARE * calls) and not files:
            continue
        spread = f"{failed:,} of {calls:,} failed, in {count(affected[kind], 'session')}."
        yield Insight(
            subcategory="RAF-102",
            topic=f"tool-errors/{kind}",
            title=f"Agents' {noun} failed {failed:,} times in {calls:,}",
            description="Each failure costs a turn. Some are part of the work, such as a test that is meant to fail.",
            evidence=[*(Evidence(path, f"Failed {number:,} times.") for path, number in files), Evidence("", spread)],
            areas=[path for path, _ in files] or [paths.ROOT],
            impact=3 + (affected[kind] > 1) + (affected[kind] >= 5 and 4 * failed >= calls),
            impact_reason=spread,
            effort=4,
            confidence="medium",
            cause=Cause(
                "Agents guess what the instructions do not tell them, and try again.",
                "When an agent fails the same way twice, write down the way that works.",
            ),
            remedy=Remedy(
                action,
                "Look at the failed calls in a few sessions, and put what worked in the end into the instructions.",
                "configure_tools" if kind in ("mcp", "other") else "add_rule",
            ),
        )


def _corrections(sessions: Sequence[Session]) -> Iterator[Insight]:
    frustrated = [session for session in sessions if session.is_frustrated]
    if len(frustrated) < 2:
        return
    edits = Counter(path for session in frustrated for path in sorted(session.edited))
    files = [(path, number) for path, number in edits.most_common(10) if number > 1]
    corrections, stops = sum(item.corrections for item in frustrated), sum(item.stops for item in frustrated)
    signals = f"{count(corrections, 'correcting message')} and {count(stops, 'interruption')}."
    yield Insight(
        subcategory="RAF-103",
        topic="corrections",
        title=f"Users corrected or stopped the agent in {len(frustrated):,} of {len(sessions):,} sessions",
        description="These sessions hold a phrase such as “that's not what I asked”, or repeated interruptions.",
        evidence=[Evidence("", signals), *(Evidence(path, f"Edited in {n:,} such sessions.") for path, n in files)],
        areas=[path for path, _ in files] or [paths.ROOT],
        impact=3
        + (10 * len(frustrated) >= len(sessions))
        + (len(frustrated) >= 5 and 3 * len(frustrated) >= len(sessions)),
        impact_reason=signals,
        effort=4,
        confidence="medium",
        cause=Cause(
            "A correction lasts for one session, so the next one makes the same mistake.",
            "After correcting an agent, have it add the lesson to the instructions.",
        ),
        remedy=Remedy(
            "Turn the usual corrections into rules",
            "Ask those who use agents here what they keep repeating, and add a line for each.",
            "add_rule",
        ),
    )
