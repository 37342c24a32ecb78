"""A file or chain that is longer than its agent's makers advise."""

from collections.abc import Iterator

from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import at
from scopeatlas.model.tokens import estimate_tokens
from scopeatlas.rules.loading.standing import in_order, titles
from scopeatlas.rules.repairs.files import shim
from scopeatlas.rules.rule import Fault, Rule

SKILL_LINES = 500
SIZE_ADVICE = {agent.id: agent.size_advice for agent in AGENTS.values() if agent.size_advice}
SPLIT = "Keep what every task needs, and move the rest to scoped rules, skills or linked files."


def check(atlas: Atlas) -> Iterator[Fault]:
    cut = {scope.real_path for chain in atlas.chains for scope in chain.scopes if scope.cut_line}
    # The size is worth knowing before a repair makes the agent load the file.
    once_shimmed = {
        item.real_path: agents
        for item, agents in atlas.skipped.items()
        if item.cause == "shadowed" and shim(atlas, item)
    }
    for file, document in atlas.texts():
        agents = tuple(in_order([*atlas.loaded_by.get(file.path, ()), *once_shimmed.get(file.path, ())]))
        if file.path in cut or not (agents or file.kind == "skill"):
            continue
        if advice := _passed_advice(agents, document.line_count, len(document.text)):
            size = f"{document.line_count:,} lines, about {estimate_tokens(document.size):,} tokens"
            suggestion = SPLIT if agents else "Move detail to reference files, which load only when needed."
            cause = "file" if agents else "skill"
            waiting = once_shimmed.get(file.path)
            evidence = (
                [f"It is shadowed today, and loads for {titles(waiting)} once that is mended."] if waiting else []
            )
            message = f"This file has {size}; {advice}."
            yield Fault(message, [at(file.path)], "", suggestion, evidence, cause=cause, agents=agents)
    for agent, sizes in SIZE_ADVICE.items():
        if sizes.chain_characters:
            yield from _heavy_chain(atlas, agent, sizes.chain_characters)


def _passed_advice(agents: tuple[str, ...], lines: int, characters: int) -> str | None:
    """An agent's own advice first. Where it gives none, the most lenient of the others' stands in."""
    if not agents:
        return f"the Agent Skills specification advises under {SKILL_LINES} lines" if lines > SKILL_LINES else None
    lenient = max(SIZE_ADVICE, key=lambda agent: SIZE_ADVICE[agent].file_lines)
    for agent in (*filter(SIZE_ADVICE.__contains__, agents), lenient):
        if lines > SIZE_ADVICE[agent].file_lines:
            return f"{AGENTS[agent].title}'s documentation advises under {SIZE_ADVICE[agent].file_lines} lines"
    for agent, sizes in SIZE_ADVICE.items():
        if sizes.file_characters and characters > sizes.file_characters:
            return f"{AGENTS[agent].title} warns of a file of over {sizes.file_characters:,} characters"
    return None


def _heavy_chain(atlas: Atlas, agent: str, most: int) -> Iterator[Fault]:
    chains = (chain for chain in atlas.chains if chain.agent == agent and len(chain.scopes) > 1)
    chain = max(chains, key=lambda chain: chain.loaded_bytes, default=None)
    if chain and chain.loaded_bytes > most:
        largest = max(chain.scopes, key=lambda scope: scope.loaded_bytes)
        message = (
            f"At `{chain.target}` {AGENTS[agent].title} loads {len(chain.scopes):,} files, about {chain.tokens:,} "
            f"tokens, of which this is the largest; it warns past {most:,} characters in all."
        )
        yield Fault(message, [at(largest.real_path)], "chain", SPLIT, cause="chain", agents=[agent])


RULE = Rule("info", check)
