"""The sentences with which every format of `check` ends."""

from collections import Counter

from scopeatlas.agents.registry import AGENTS
from scopeatlas.model.chain import Chain
from scopeatlas.model.diagnostic import SEVERITIES, Diagnostic, Review, at
from scopeatlas.model.wording import count, listing
from scopeatlas.rules.gate import Gate, Overrun

BUDGET_RULE = "max-tokens"
CHANGE_NOUNS = {"powers": "widened power", "guarantees": "lost guarantee"}
LITTLE_CHECKED = "Little of what the instructions say could be checked."
FEW_CLAIMS = "The instructions say little that can be checked."


def cost(chain: Chain) -> str:
    return f"about {count(chain.tokens, 'token')} ({count(chain.loaded_bytes, 'byte')})"


def chain_name(chain: Chain) -> str:
    return f"{AGENTS[chain.agent].title} at `{chain.target}`"


def overrun_message(overrun: Overrun) -> str:
    amount = cost(overrun.chain)
    if overrun.budget.with_descriptions:
        amount = f"about {count(overrun.tokens, 'token')} ({count(overrun.size, 'byte')}) with descriptions"
    return f"{chain_name(overrun.chain)} loads {amount}, over the budget of {overrun.budget.max_tokens:,}."


def policy_diagnostics(gate: Gate) -> list[Diagnostic]:
    """What fails the policy and is no rule's fault: exceeded budgets, and changes that `--fail-on-change` names."""
    overruns = [
        Diagnostic(
            f"{BUDGET_RULE}:{overrun.budget.agent}:{overrun.budget.path}",
            BUDGET_RULE,
            "error",
            overrun_message(overrun),
            (at(_largest_file(overrun.chain)),),
        )
        for overrun in gate.overruns
    ]
    return [*overruns, *changed(gate)]


def changed(gate: Gate) -> list[Diagnostic]:
    return [item for found in gate.changes.values() for item in found]


def _largest_file(chain: Chain) -> str:
    if chain.scopes:
        return max(chain.scopes, key=lambda scope: scope.loaded_bytes).real_path
    return max(chain.listed, key=lambda entry: entry.size).real_path


def full_message(diagnostic: Diagnostic) -> str:
    return " ".join(filter(None, [diagnostic.message, diagnostic.suggestion]))


def suppressed(review: Review) -> list[str]:
    reasons = Counter(item.reason for item in review.suppressed)
    hidden = [f"{number:,} ({reason})" for reason, number in reasons.most_common()]
    return [f"Suppressed: {listing(hidden)}."] if hidden else []


def remarks(gate: Gate) -> list[str]:
    """What was not checked or is not shown."""
    lines = [*gate.review.notes, *suppressed(gate.review)]
    if gate.chain.scopes:
        lines.append(f"Heaviest chain: {chain_name(gate.chain)}, {cost(gate.chain)}.")
    if gate.has_context:
        lines.append(str(gate.review.claims))
    return lines


def outcome(gate: Gate) -> str:
    if not (gate.has_context or gate.failures):
        return "No agent context was found, so there was nothing to check."
    errors, warnings, infos = map(gate.review.count, SEVERITIES)
    counts = f"{count(errors, 'error')}, {count(warnings, 'warning')}, {infos:,} info"
    budgets = f", {count(len(gate.overruns), 'token budget')} exceeded" if gate.overruns else ""
    caveat = " Not everything could be checked." if gate.review.gaps else ""
    if not caveat and not gate.failures and gate.review.claims.is_thin:
        caveat = f" {LITTLE_CHECKED if gate.review.claims.unchecked else FEW_CLAIMS}"
    changes = "".join(f", {count(len(found), CHANGE_NOUNS[kind])}" for kind, found in gate.changes.items())
    return f"{'Failed' if gate.failures else 'Passed'}: {counts}{budgets}{changes} (--fail-on {gate.fail_on}).{caveat}"
