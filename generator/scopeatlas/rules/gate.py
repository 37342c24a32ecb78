"""What `check` looks at, and whether that passes."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from scopeatlas.agents.registry import AGENTS, CONVENTION
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.chain import Chain
from scopeatlas.model.diagnostic import ABOUT_INSTRUCTIONS, SEVERITIES, Diagnostic, Review, Suppressed
from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.model.settings import Budget, FailOn
from scopeatlas.model.tokens import estimate_tokens
from scopeatlas.model.wording import count, listing

# A file that should have loaded at a path is as much that path's concern as one that did.
EXPECTED_CAUSES = ("shadowed", "over-budget", "unreadable")
# Codes of `check` that belong to no rule, each with its title and advice.
POLICIES = {
    "max-tokens": ("A chain is over its token budget", "Shorten the chain's files, or raise the budget."),
    "widened-power": ("An agent may do more than before", "Have the change approved, or undo it."),
    "lost-guarantee": ("A prohibition no longer holds as it did", "Have the change approved, or undo it."),
}


class Overrun(NamedTuple):
    budget: Budget
    chain: Chain

    @property
    def size(self) -> int:
        return self.chain.loaded_bytes + (self.chain.listed_bytes if self.budget.with_descriptions else 0)

    @property
    def tokens(self) -> int:
        return estimate_tokens(self.size)


class Gate(NamedTuple):
    """`chain` is the heaviest of those that were checked. `has_context` is false when no agent file was found.

    `changes` has, for each kind that `--fail-on-change` names, the changes of that kind.
    """

    review: Review
    chain: Chain
    fail_on: FailOn
    max_tokens: int | None
    overruns: Sequence[Overrun]
    has_context: bool
    changes: Mapping[str, Sequence[Diagnostic]] = {}

    @property
    def failing(self) -> list[Diagnostic]:
        threshold = -1 if self.fail_on == "never" else SEVERITIES.index(self.fail_on)
        return [item for item in self.review.diagnostics if SEVERITIES.index(item.severity) <= threshold]

    @property
    def failures(self) -> list[str]:
        causes = {"diagnostics": self.failing, "max-tokens": self.overruns, **self.changes}
        return [name for name, found in causes.items() if found]


def judge(
    atlas: Atlas,
    review: Review,
    target: str | None,
    fail_on: FailOn | None,
    max_tokens: int | None,
    *,
    with_descriptions: bool = False,
) -> Gate:
    """Flags that are None give way to the settings."""
    settings = atlas.settings
    max_tokens = settings.max_tokens if max_tokens is None else max_tokens
    chains = _chains_at(atlas, target) if target else atlas.chains or [atlas.heaviest_chain]
    budgets = [*([] if max_tokens is None else [Budget(max_tokens)]), *settings.budgets]
    if with_descriptions or settings.with_descriptions:
        budgets = [replace(budget, with_descriptions=True) for budget in budgets]
    overruns = []
    for budget in budgets:
        agents = {budget.agent} if budget.agent else set(filter(atlas.is_budgeted, AGENTS))
        covered = (chain for chain in _covered(atlas, budget, chains, target) if chain.agent in agents)
        worst = max((Overrun(budget, chain) for chain in covered), key=lambda overrun: overrun.size, default=None)
        if worst and worst.tokens > budget.max_tokens:
            overruns.append(worst)
    heaviest = atlas.heaviest(chains)
    if heavier := {AGENTS[chain.agent].title: None for chain in chains if chain.loaded_bytes > heaviest.loaded_bytes}:
        note = f"{listing(list(heavier))} loads more, but a reviewer counts only when `--agent` or `agents` names it."
        review = replace(review, notes=(*review.notes, note))
    has_context = bool(atlas.files or review.diagnostics)
    return Gate(review, heaviest, fail_on or settings.fail_on, max_tokens, overruns, has_context)


def _chains_at(atlas: Atlas, target: str) -> list[Chain]:
    """The plain convention comes first, so that it is the answer when all weigh the same."""
    agents = atlas.agents if atlas.only_agent else dict.fromkeys((CONVENTION, *atlas.agents))
    return [atlas.chain(agent, target) for agent in agents]


def _covered(atlas: Atlas, budget: Budget, chains: Sequence[Chain], target: str | None) -> Sequence[Chain]:
    folder = paths.normalize(paths.ROOT, budget.path) or paths.ROOT
    if not atlas.tree.exists(folder):
        raise ScopeatlasError(f"the settings have a budget for '{budget.path}', which does not exist")
    if target or folder == paths.ROOT:
        return chains if paths.is_within(target or paths.ROOT, folder) else []
    members = atlas.scoping.members
    rows = (row for row in atlas.rows if any(paths.is_within(file, folder) for file in members[row.id]))
    return [chain for row in rows for chain in row.chains.values()]


def narrowed(atlas: Atlas, review: Review, target: str | None) -> Review:
    """Keeps what concerns the target's chains or, for one agent, all but the files of the others."""
    # Imported late, so that the scan can start its second process sooner.
    from scopeatlas.rules.parity.parity_gap import PARITY, unseen_at

    if target:
        chains = _chains_at(atlas, target)
        files = {scope.real_path for chain in chains for scope in chain.scopes}
        files.update(entry.real_path for chain in chains for entry in chain.listed)
        files.update(item.real_path for chain in chains for item in chain.skipped if item.cause in EXPECTED_CAUSES)
        files.update(atlas.files.keys() & {atlas.tree.locate(target)[1]})
        unseen = unseen_at(atlas, target) if any(item.code == PARITY for item in review.diagnostics) else set()
        review = _with_claims_of(review, files)
        if others := atlas.files.keys() - files:
            left_out = count(len(others), "other file")
            note = f"Only what loads at `{target}` was checked, not {left_out}. Give no target to check them all."
            review = replace(review, notes=(*review.notes, note))
        return _keeping(review, lambda item: item.path in unseen if item.code == PARITY else _concerns(item, files))
    if agent := atlas.only_agent:
        reached = {
            *atlas.loaded_by,
            *atlas.listed_by,
            *(item.real_path for item in atlas.skipped if item.cause in EXPECTED_CAUSES),
        }
        others = {path for path, file in atlas.files.items() if file.agents and agent not in file.agents}
        foreign = {path for path in others - reached if f"{atlas.files[path].skill}/SKILL.md" not in reached}
        review = _with_claims_of(review, review.claims_by_file.keys() - foreign)
        return _keeping(review, lambda item: item.code == PARITY or item.path not in foreign)
    return review


def _concerns(diagnostic: Diagnostic, files: set[str]) -> bool:
    """Two passages that clash elsewhere do not clash here unless both load here."""
    needed = 2 if diagnostic.code in ABOUT_INSTRUCTIONS else 1
    return sum(source.path in files for source in diagnostic.sources) >= needed


def _with_claims_of(review: Review, files: set[str]) -> Review:
    return replace(review, claims_by_file={path: one for path, one in review.claims_by_file.items() if path in files})


def _keeping(review: Review, is_kept: Callable[[Diagnostic], bool]) -> Review:
    suppressed = tuple(item for item in review.suppressed if is_kept(item.diagnostic))
    return replace(review, diagnostics=tuple(filter(is_kept, review.diagnostics)), suppressed=suppressed)


def setting_aside(review: Review, ids: Collection[str], reason: str) -> Review:
    """Moves known diagnostics to the suppressed ones, where they are still counted."""
    known = (Suppressed(item, reason) for item in review.diagnostics if item.id in ids)
    new = tuple(item for item in review.diagnostics if item.id not in ids)
    return replace(review, diagnostics=new, suppressed=(*review.suppressed, *known))
