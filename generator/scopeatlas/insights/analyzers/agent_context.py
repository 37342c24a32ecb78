"""The agent context report (CTX): the rules' diagnostics by cause, and the absence of an entry point."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict

from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.analyzers.diagnostic_groups import diagnostic_insights
from scopeatlas.insights.insight import Cause, Evidence, Insight, Remedy
from scopeatlas.insights.inventory.gaps import INVENTORY_RULES
from scopeatlas.insights.report import insight_report
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import SEVERITIES, Review
from scopeatlas.model.wording import count, listing
from scopeatlas.rules.registry import RULES

GUIDANCE = ("skill", "command", "subagent", "rule")
# What it means when none of these rules reports anything.
ASSURANCES = {
    "Links and imports resolve": ("broken-reference", "unsafe-reference", "broken-import", "broken-anchor"),
    "Every instruction file reaches its agents": (
        *("never-loaded", "shadowed-file", "inert-import", "flattened-symlink", "dead-glob", "ignored-scope-key"),
        "parity-gap",
    ),
    "No instructions are cut off": ("truncated-context",),
    "Configs and frontmatter parse": ("invalid-config", "invalid-frontmatter"),
    "No secret or hidden text was found": ("secret-in-context", "hidden-text"),
}


def agent_context_report(atlas: Atlas, review: Review, *, quote: bool) -> dict[str, Any]:
    own = (diagnostic for diagnostic in review.diagnostics if diagnostic.code not in INVENTORY_RULES)
    insights = [*diagnostic_insights(atlas, own, quote=quote), *_missing_entry_point(atlas)]
    agent_files = [file for file in atlas.files.values() if file.standing != "linked" and file.kind != "bundled"]
    shipped = sum(file.standing == "shipped" for file in agent_files)
    metrics = {
        "agent_files": len(agent_files) - shipped,
        "shipped_files": shipped,
        "agents_in_use": [AGENTS[agent].title for agent in atlas.agents],
        "rules_run": len(review.checked),
        **{f"{severity}_diagnostics": review.count(severity) for severity in SEVERITIES},
        "suppressed_diagnostics": len(review.suppressed),
        **{f"claims_{verdict}": number for verdict, number in asdict(review.claims).items()},
    }
    examined = f"Ran {count(len(review.checked), 'rule')} over {count(len(atlas.files), 'context file')}."
    description = " ".join([examined if atlas.files else "No agent context was found.", *review.notes])
    return insight_report(atlas, "agent_context", description, metrics, insights, fine=dict(_fine(atlas, review)))


def _fine(atlas: Atlas, review: Review) -> Iterator[tuple[str, str]]:
    """A check counts only if it ran, had something to look at, and found nothing, not even something suppressed."""
    found = {diagnostic.code for diagnostic in (*review.diagnostics, *(s.diagnostic for s in review.suppressed))}
    clean = set(review.checked) - found
    read = count(sum(1 for _ in atlas.texts()), "file")
    # Nothing is known of what reaches a tool that is not modelled.
    has_chains = atlas.loaded_by and not any(file.tool for file in atlas.files.values())
    for title, codes in ASSURANCES.items():
        needs_chain = RULES[codes[0]].family == "loading" and not codes[0].startswith("invalid")
        if clean.issuperset(codes) and (has_chains if needs_chain else atlas.files):
            yield title, f"Checked {read} with {listing([f'`{code}`' for code in codes], len(codes))}."
    claims = review.claims
    if not (claims.stale or claims.is_thin or review.gaps):
        yield "No claim is known to be stale", str(claims)
    if (setup := len(atlas.hooks) + len(atlas.servers)) and "missing-script" in clean:
        yield (
            "No hook or server runs a missing script",
            f"Checked {count(setup, 'hook or server', 'hooks and servers')}.",
        )


def _missing_entry_point(atlas: Atlas) -> Iterator[Insight]:
    if atlas.loaded_by:
        return
    is_bare = not any(file.kind in GUIDANCE and document.blocks for file, document in atlas.texts())
    yield Insight(
        subcategory="KCG-101",
        topic="missing-entry-point",
        title="Agents that start here get no instructions" if atlas.files else "No agent context was found",
        description="An agent starts each session knowing nothing of how this repository is built, tested or laid out.",
        evidence=[Evidence(paths.ROOT, "No `AGENTS.md`, `CLAUDE.md` or other entry point with any text is loaded.")],
        areas=[paths.ROOT],
        impact=7 if is_bare else 4,
        impact_reason="Every session is affected." + ("" if is_bare else " Skills or rules give some guidance."),
        effort=2,
        cause=Cause(
            "Nobody has written instructions for agents yet, or they are git-ignored or excluded from the scan.",
            "Keep an `AGENTS.md` at the root, and update it with the build and test commands.",
        ),
        remedy=Remedy(
            "Write an `AGENTS.md` at the root",
            "Give the commands to build, test and lint, the layout, and the few conventions a newcomer gets wrong.",
            "create_context",
        ),
    )
