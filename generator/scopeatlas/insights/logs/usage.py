"""Which of the repository's skills, servers and documents the sessions used, and which none did."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.insight import Cause, Evidence, Insight, Remedy
from scopeatlas.insights.inventory.setup import server_path
from scopeatlas.insights.logs.idle import idle_insights
from scopeatlas.insights.logs.pooled import Pooled, Use
from scopeatlas.insights.logs.session import Session
from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile
from scopeatlas.model.wording import count

SESSIONS_TO_JUDGE = 5


def usage_metrics(atlas: Atlas, sessions: Sequence[Session]) -> dict[str, Any]:
    """Numbers of sessions, by path. A name that matches nothing in the repository is never published."""
    skills_named = defaultdict(set)
    for file in atlas.files.values():
        for name in _names(atlas, file):
            skills_named[name].add(file.path)
    skills, servers, documents = Counter[str](), Counter[str](), Counter[str]()
    for session in sessions:
        read = session.read & atlas.files.keys()
        called = {path for name in session.skills for path in skills_named.get(name.rpartition(":")[2], ())}
        skills.update(called | {path for path in read if atlas.files[path].kind == "skill"})
        documents.update(path for path in read if atlas.files[path].kind != "skill")
        servers.update({server_path(server) for server in atlas.servers if _was_called(server.name, session)})
    used = {"skills_used": skills, "servers_used": servers, "documents_read": documents}
    return {name: dict(sorted(counts.items())) for name, counts in used.items()}


def _names(atlas: Atlas, file: ContextFile) -> set[str]:
    if file.kind == "skill":
        folders = (paths.basename(paths.parent(name)) for name in file.names)
        return {*folders, atlas.documents[file.path].header_text("name")} - {""}
    return {paths.basename(file.path).partition(".")[0]} if file.kind == "command" else set()


def _was_called(configured: str, session: Session) -> bool:
    """Claude Code and Codex respell a server's name, and Cursor puts a prefix before it."""
    spelt = re.sub(r"[^A-Za-z0-9]", "_", configured)
    has_prefix = session.tool == "Cursor" and any(name.endswith(f"-{configured}") for name in session.servers)
    return has_prefix or any(re.sub(r"[^A-Za-z0-9]", "_", name) == spelt for name in session.servers)


def unused(atlas: Atlas, pooled: Pooled) -> Iterator[Insight]:
    """Only where an agent that is offered the skill or server has enough sessions, over all contributors."""
    if not pooled.reports:
        return
    called = pooled.counts("servers_used")
    servers = {
        server_path(server): Use(called[server_path(server)], pooled.sessions_of(atlas.files[server.config].agents))
        for server in atlas.servers
        if atlas.files[server.config].standing == "project"
    }
    for noun, uses in (("skill", pooled.skills(atlas)), ("MCP server", servers)):
        if idle := {path: n for path, (used, n) in uses.items() if n >= SESSIONS_TO_JUDGE and not used}:
            yield _unused(noun, idle)
    yield from idle_insights(atlas, pooled)


def _unused(noun: str, idle: dict[str, int]) -> Insight:
    return Insight(
        subcategory="TCG-2",
        topic=f"unused/{noun}",
        title=f"{count(len(idle), noun)} went unused in every logged session",
        description="Agents are told about each of these at the start of a session, which costs tokens and attention.",
        evidence=[Evidence(path, f"Not used in {number:,} sessions.") for path, number in idle.items()],
        areas=list(idle),
        impact=3,
        impact_reason="The logs may not cover the tasks that these are for.",
        effort=2,
        confidence="medium",
        exclusive=False,
        cause=Cause(
            "The task it was added for is rare, or its description does not say when to use it.",
            "Look at what is used from time to time, and remove the rest.",
        ),
        remedy=Remedy(
            f"Remove or redescribe the unused {noun}{'s' if len(idle) > 1 else ''}",
            "Keep what serves a rare task, and say in the instructions when to reach for it.",
            "configure_tools",
        ),
    )
