"""Gathers the proposals, keeps those that go together, and measures the patch with the real loaders."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from scopeatlas.agents.registry import AGENTS, agent_named
from scopeatlas.agents.source import Source
from scopeatlas.compare.prohibitions import forbidding_sentences, gist, prohibition_lines
from scopeatlas.fix.plan import Draft, Repair, plan_repairs
from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.logs.idle import Idle, idle_instructions
from scopeatlas.insights.logs.pooled import Pooled
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import Edit
from scopeatlas.model.document import Block
from scopeatlas.model.tokens import estimate_tokens
from scopeatlas.model.wording import count
from scopeatlas.parse.library import Library
from scopeatlas.repo.overlay import OverlayTree
from scopeatlas.rules.loading.standing import is_sample
from scopeatlas.trim.descriptions import descriptions
from scopeatlas.trim.enforced import enforced
from scopeatlas.trim.filler import greetings, padded_tables
from scopeatlas.trim.flags import bare_links, unedited
from scopeatlas.trim.guide import Guide
from scopeatlas.trim.imported import imported_skills
from scopeatlas.trim.listings import listings
from scopeatlas.trim.moves import moves
from scopeatlas.trim.proposal import Addition, Proposal
from scopeatlas.trim.reloaded import reloaded
from scopeatlas.trim.repeats import duplicates, readme_repeats
from scopeatlas.trim.unused import unused


class Start(NamedTuple):
    """What an agent that starts at the root has before the first message."""

    loaded_bytes: int
    listed_bytes: int
    prohibitions: int

    @property
    def size(self) -> int:
        return self.loaded_bytes + self.listed_bytes


class Trim(NamedTuple):
    """`starts` has each agent's, now and after the patch. `notes` say what it left out, and whom it costs more."""

    guides: Sequence[Guide]
    proposals: Sequence[Proposal]
    drafts: Sequence[Draft]
    starts: Mapping[str, tuple[Start, Start]]
    notes: Sequence[str]


def plan_trim(atlas: Atlas, root: Path, only_agent: str | None = None, logs: Pooled | None = None) -> Trim:
    """`only_agent` chooses whose context is trimmed. What takes its place must still serve every agent in use."""
    agents = list(dict.fromkeys([*atlas.agents, *([agent_named(only_agent).id] if only_agent else [])]))
    chains = {agent: atlas.chain(agent) for agent in agents}
    readers: dict[str, list[str]] = {}
    for agent, chain in chains.items():
        for path in dict.fromkeys(scope.real_path for scope in chain.scopes):
            readers.setdefault(path, []).append(agent)
    always = [Guide(atlas, path, own) for path, own in readers.items()]
    later = [
        Guide(atlas, path, own) for path, own in atlas.loaded_by.items() if path not in readers and not is_sample(path)
    ]
    idle = idle_instructions(atlas, logs) if logs else []
    found = [*reloaded(atlas, chains), *_for_text(always, later, idle), *descriptions(atlas, chains)]
    chosen = _apart(each for each in found if only_agent is None or only_agent in each.outcomes)
    proposals = sorted(chosen, key=lambda each: (-each.tokens, each.path, each.lines.start))
    proposals, drafts, notes = _patched(atlas, root, proposals, agents)
    after = _after(atlas, drafts)
    starts = {agent: (_start(atlas.source, agent), _start(after, agent)) for agent in agents}
    notes += _rises(starts)
    return Trim([guide for guide in always if only_agent in (None, *guide.readers)], proposals, drafts, starts, notes)


def _for_text(always: Sequence[Guide], later: Sequence[Guide], idle: Sequence[Idle]) -> Iterator[Proposal]:
    """In order of preference: of two for the same lines, the earlier is kept."""
    guides = {guide.path: guide for guide in (*always, *later)}
    skills = [guide for guide in always if paths.basename(guide.path) == "SKILL.md"]
    others = [guide for guide in always if guide not in skills]
    found = [*imported_skills(others, skills), *duplicates(others, later)]
    for guide in others:
        cuts = (moves, readme_repeats, listings, enforced, partial(unused, idle=idle), padded_tables, greetings)
        for find in (*cuts, bare_links, unedited):
            found += find(guide)
    return (each for each in found if guides[each.path].managed.isdisjoint(each.lines) or each.kind == "generated")


def _apart(proposals: Iterable[Proposal]) -> Iterator[Proposal]:
    taken: dict[str, set[int]] = {}
    for proposal in proposals:
        lines = taken.setdefault(proposal.path, set())
        if proposal.kind == "generated":
            yield proposal
        elif lines.isdisjoint(proposal.lines):
            lines.update(proposal.lines)
            yield proposal


def _patched(
    atlas: Atlas, root: Path, proposals: list[Proposal], agents: Sequence[str]
) -> tuple[list[Proposal], Sequence[Draft], list[str]]:
    """Sections that go to one file share its edit, so the patch is planned again without each that is left out."""
    notes: list[str] = []
    while True:
        additions = _additions(atlas, [addition for each in proposals if each.edits for addition in each.additions])
        repairs = [
            Repair(each.place, [*each.edits, *(additions[addition.path] for addition in each.additions)])
            for each in proposals
            if each.edits
        ]
        plan = plan_repairs(atlas, root, repairs, for_patch=True)
        reasons = {repair.label: reason for repair, reason in plan.left_out}
        reasons = reasons or _taking_a_prohibition(atlas.source, _after(atlas, plan.drafts), proposals, agents)
        if not reasons:
            return proposals, plan.drafts, notes
        notes += [f"{place}: left out of the patch, because {reason}." for place, reason in reasons.items()]
        proposals = [each._replace(edits=()) if each.place in reasons else each for each in proposals]


def _additions(atlas: Atlas, additions: Sequence[Addition]) -> dict[str, Edit]:
    edits = {}
    for path, _, head, target in additions:
        body = "\n".join(dict.fromkeys(addition.body for addition in additions if addition.path == path))
        if target:
            edits[path] = Edit("symlink", path, text=target)
        elif atlas.tree.is_file(path):
            lines = atlas.documents[path].text.split("\n")
            end = len(lines), len(lines[-1]) + 1
            edits[path] = Edit("replace", path, *end, *end, f"\n\n{body}" if lines[-1] else f"\n{body}")
        else:
            edits[path] = Edit("create", path, text=head + body)
    return edits


def _after(atlas: Atlas, drafts: Sequence[Draft]) -> Source:
    tree = OverlayTree(atlas.tree, (draft.change.new for draft in drafts))
    return Source(tree, Library(tree))


def _prohibitions(source: Source, agent: str) -> Iterator[tuple[str, Block]]:
    """Those that the agent has at the start, each with its file."""
    for scope in AGENTS[agent].chain(source, paths.ROOT).scopes:
        document = source.documents[scope.real_path]
        lines = set(prohibition_lines(document))
        blocks = scope.within_cut(document.blocks)
        yield from ((scope.real_path, block) for block in blocks if block.start_line in lines)


def _forbidden(block: Block) -> set[tuple[str, ...]]:
    return {tuple(gist(sentence)) for sentence in forbidding_sentences(block.text) or [block.text]}


def _taking_a_prohibition(
    before: Source, after: Source, proposals: Sequence[Proposal], agents: Sequence[str]
) -> dict[str, str]:
    """The loaders have the last word: the copy that was to stand in may lie past an agent's limit, or not forbid."""
    reasons = {}
    for agent in agents:
        kept = {each for _, block in _prohibitions(after, agent) for each in _forbidden(block)}
        lost = [(path, block.start_line) for path, block in _prohibitions(before, agent) if _forbidden(block) - kept]
        for each in proposals:
            if each.edits and any(path == each.path and line in each.lines for path, line in lost):
                reasons[each.place] = f"{AGENTS[agent].title} would lose a prohibition"
    return reasons


def _start(source: Source, agent: str) -> Start:
    chain = AGENTS[agent].chain(source, paths.ROOT)
    return Start(chain.loaded_bytes, chain.listed_bytes, len({block.text for _, block in _prohibitions(source, agent)}))


def _rises(starts: Mapping[str, tuple[Start, Start]]) -> Iterator[str]:
    """A new skill or rule may be listed by an agent that never had its text."""
    for agent, (before, after) in starts.items():
        if after.size > before.size:
            more = count(estimate_tokens(after.size - before.size), "token")
            yield f"The patch raises the starting cost of {AGENTS[agent].title} by about {more}, for what it adds."
