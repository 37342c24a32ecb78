"""Instructions that an agent's size limit cuts off."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.idle_guides import is_among_settings
from scopeatlas.model.chain import Chain, Scope
from scopeatlas.model.diagnostic import at
from scopeatlas.model.wording import count, listing, shorten
from scopeatlas.rules.loading.standing import in_order, severity_in, titles
from scopeatlas.rules.rule import Fault, Rule


@dataclass
class Loss:
    """The earliest cut of one file, and for each agent its first lost line and the files that it drops whole."""

    chain: Chain
    scope: Scope
    lines: dict[str, int] = field(default_factory=dict)
    dropped: dict[str, dict[str, None]] = field(default_factory=dict)


def check(atlas: Atlas) -> Iterator[Fault]:
    losses: dict[str, Loss] = {}
    for chain in atlas.chains:
        dropped = [item for item in chain.skipped if item.cause == "over-budget"]
        cut = [scope for scope in chain.scopes if scope.cut_line]
        if dropped and not cut:
            item = dropped.pop(0)
            cut = [Scope(item.path, item.real_path, "always", item.reason, atlas.documents[item.path].size, 0, 1)]
        # A symlink can bring one file into a chain twice.
        whole = {scope.real_path for scope in chain.scopes if not scope.cut_line} if not dropped else set()
        for scope in (scope for scope in cut if scope.real_path not in whole):
            loss = losses.setdefault(scope.real_path, Loss(chain, scope))
            if scope.loaded_bytes < loss.scope.loaded_bytes:
                loss.chain, loss.scope = chain, scope
            line = scope.cut_line or 1
            loss.lines[chain.agent] = min(line, loss.lines.get(chain.agent, line))
            loss.dropped.setdefault(chain.agent, {}).update(dict.fromkeys(item.real_path for item in dropped))
    # A file that could not be read has no lines to lose, and is reported for that.
    return (_fault(atlas, loss) for path, loss in losses.items() if atlas.documents[path].line_count)


def _fault(atlas: Atlas, loss: Loss) -> Fault:
    chain, scope, document = loss.chain, loss.scope, atlas.documents[loss.scope.path]
    line, lost = scope.cut_line or 1, count(scope.size - scope.loaded_bytes, "byte")
    when = f"When launched in `{chain.launch}`, " if chain.launch != "." else ""
    message = f"{when}{titles([chain.agent])} loses this file from line {line:,} on: {lost} of {scope.size:,}."
    suggestion = f"Shorten it by {lost}, or move detail to files that it links to."
    if repair := AGENTS[chain.agent].repair("over-budget", scope.path):
        message += f" One budget of {chain.loaded_bytes:,} bytes covers the whole chain."
        suggestion = f"Shorten the chain by at least {lost}. {repair.advice}"
    for agent in in_order(loss.lines.keys() - {chain.agent}):
        message += f" {titles([agent])} loses it from line {loss.lines[agent]:,} on."
    dropped: list[str] = []
    for agent in dict.fromkeys((chain.agent, *in_order(loss.dropped))):
        if own := [path for path in loss.dropped[agent] if path != scope.real_path and path not in dropped]:
            lack = "Nothing is left" if agent == chain.agent else f"{titles([agent])} has nothing left"
            message += f" {lack} for {listing([f'`{path}`' for path in own])}."
            dropped += own
    first_lost = next((text.strip() for text in document.lines[line - 1 :] if text.strip()), "")
    is_weak = not (first_lost or dropped) or not chain.loaded_bytes or is_among_settings(scope.path)
    return Fault(
        message,
        [at(scope.real_path, line, document.line_count), *map(at, dropped)],
        suggestion=suggestion,
        evidence=[f"First lost line: {shorten(first_lost, 160)}"] if first_lost else [],
        severity=severity_in(scope.real_path, is_weak=is_weak),
        cause="cut",
        agents=in_order(loss.dropped),
    )


RULE = Rule("warning", check)
