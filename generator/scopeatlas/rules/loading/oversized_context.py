"""A file or chain that is longer than its agent's makers advise."""

from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import at
from scopeatlas.model.tokens import estimate_tokens
from scopeatlas.rules.rule import Fault, Rule

CLAUDE_LINES = 200
ADVISED_LINES = 500
FILE_CHARACTERS = 40_000
CLAUDE_CHAIN_BYTES = 120_000
SPLIT = "Keep what every task needs, and move the rest to scoped rules, skills or linked files."


def check(atlas: Atlas) -> Iterator[Fault]:
    cut = {scope.real_path for chain in atlas.chains for scope in chain.scopes if scope.cut_line}
    for file, document in atlas.texts():
        agents = atlas.loaded_by.get(file.path, ())
        if file.path in cut or not (agents or file.kind == "skill"):
            continue
        if advice := _passed_advice(agents, document.line_count, len(document.text)):
            size = f"{document.line_count:,} lines, about {estimate_tokens(document.size):,} tokens"
            suggestion = SPLIT if agents else "Move detail to reference files, which load only when needed."
            cause = "file" if agents else "skill"
            yield Fault(f"This file has {size}; {advice}.", [at(file.path)], "", suggestion, cause=cause, agents=agents)
    yield from _heavy_chain(atlas)


def _passed_advice(agents: tuple[str, ...], lines: int, characters: int) -> str | None:
    if "claude" in agents and lines > CLAUDE_LINES:
        return f"Claude Code's documentation advises under {CLAUDE_LINES} lines"
    if lines > ADVISED_LINES:
        source = "Cursor's documentation" if agents else "the Agent Skills specification"
        return f"{source} advises under {ADVISED_LINES} lines"
    if agents and characters > FILE_CHARACTERS:
        return f"Claude Code warns of a file of over {FILE_CHARACTERS:,} characters"
    return None


def _heavy_chain(atlas: Atlas) -> Iterator[Fault]:
    chains = (chain for chain in atlas.chains if chain.agent == "claude" and len(chain.scopes) > 1)
    chain = max(chains, key=lambda chain: chain.loaded_bytes, default=None)
    if chain and chain.loaded_bytes > CLAUDE_CHAIN_BYTES:
        largest = max(chain.scopes, key=lambda scope: scope.loaded_bytes)
        message = (
            f"At `{chain.target}` Claude Code loads {len(chain.scopes):,} files, about {chain.tokens:,} tokens, of "
            f"which this is the largest; it warns past {CLAUDE_CHAIN_BYTES:,} characters in all."
        )
        yield Fault(message, [at(largest.real_path)], "chain", SPLIT, cause="chain", agents=["claude"])


RULE = Rule("info", check)
