"""The instructions of which enough transcripts show no sign of use."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopeatlas.claims.claim import Claim
from scopeatlas.claims.stance import prose_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.insight import Cause, Evidence, Insight, Remedy
from scopeatlas.insights.logs.named import key_of, usable_claims
from scopeatlas.insights.logs.pooled import Pooled, Use
from scopeatlas.model.diagnostic import Location, at
from scopeatlas.model.document import Block
from scopeatlas.model.wording import count

# What one session in seven needs is missed by this many with a chance below 5%.
ENOUGH_SESSIONS = 20
# Leaving a thing alone is how a prohibition is obeyed, and a duty that nobody fulfils needs enforcing, not removing.
BINDS = re.compile(r"\b(?:not|never|no|avoid|only|instead|without|must|always|before|after)\b|n['\u2019]t\b")


class Idle(NamedTuple):
    """`sessions` had the instruction in context, and none of them used a command or path that it names."""

    place: Location
    sessions: int


def idle_instructions(atlas: Atlas, pooled: Pooled) -> list[Idle]:
    """Only an instruction all of whose code names commands and paths: of any other, a transcript shows no use."""
    uses = pooled.names()
    on_line: dict[str, dict[int, list[Claim]]] = defaultdict(lambda: defaultdict(list))
    if uses:
        for claim in usable_claims(atlas):
            on_line[claim.place.path][claim.place.start_line].append(claim)
    found = []
    for path, lines in on_line.items():
        for block in atlas.documents[path].blocks:
            claims = [claim for line in range(block.start_line, block.end_line + 1) for claim in lines.get(line, ())]
            counts = [uses.get((path, key_of(claim)), Use(0, 0)) for claim in claims]
            sessions = min((use.sessions for use in counts), default=0)
            lead = atlas.documents[path].blocks[block.lead] if block.lead >= 0 else block
            is_unused = sessions >= ENOUGH_SESSIONS and not any(use.used for use in counts)
            if is_unused and _only_points(block, claims) and not BINDS.search(prose_of(lead)):
                found.append(Idle(at(path, block.start_line, block.end_line), sessions))
    return found


def _only_points(block: Block, claims: Sequence[Claim]) -> bool:
    is_seen = all(span.in_link or any(claim.text in span.text for claim in claims) for span in block.spans)
    return is_seen and not BINDS.search(prose_of(block))


def idle_insights(atlas: Atlas, pooled: Pooled) -> Iterator[Insight]:
    if idle := idle_instructions(atlas, pooled):
        yield _insight(
            "instructions",
            f"{count(len(idle), 'instruction')} showed no sign of use",
            "No logged session that had one of these in context ran a command or opened a path that it names.",
            [Evidence(str(each.place), f"No sign of use in {each.sessions:,} sessions.") for each in idle],
            Remedy(
                "Move the unused instructions out of the loaded files",
                "`scopeatlas trim --logs` lists them with their cost. Link to what serves a rare task.",
                "create_context",
            ),
        )
    files = pooled.files(atlas).items()
    if unloaded := {path: use for path, use in files if use.sessions >= ENOUGH_SESSIONS and not use.used}:
        yield _insight(
            "scoped files",
            f"{count(len(unloaded), 'scoped file')} loaded in no logged session",
            "Either no agent worked where these apply, or agents start where they do not load.",
            [Evidence(path, f"Not loaded in {use.sessions:,} sessions.") for path, use in unloaded.items()],
            Remedy(
                "Check that the unloaded files cover the places where agents work",
                "`scopeatlas inspect PATH` shows what loads there.",
                "configure_tools",
            ),
        )


def _insight(topic: str, title: str, description: str, evidence: Sequence[Evidence], remedy: Remedy) -> Insight:
    return Insight(
        subcategory="SCX-104",
        topic=f"unused/{topic}",
        title=title,
        description=description,
        evidence=evidence,
        areas=[re.sub(r":\d+$", "", item.location) for item in evidence],
        impact=2,
        impact_reason="The logs may not cover the tasks that these are for.",
        effort=2,
        confidence="medium",
        exclusive=False,
        cause=Cause(
            "It was written for a task that agents are seldom given.",
            "Keep in the loaded files what most sessions need, and link the rest.",
        ),
        remedy=remedy,
    )
