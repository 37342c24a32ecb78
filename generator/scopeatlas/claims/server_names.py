"""Whether a config sets up the MCP server that an instruction names."""

from scopeatlas.agents.registry import AGENTS
from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.history import Past
from scopeatlas.claims.sighting import Sighting
from scopeatlas.code.renames import DASHED
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.data import table
from scopeatlas.model.history import Commit
from scopeatlas.parse.configs import load_json, load_toml
from scopeatlas.parse.setup import SERVER_KEYS

SERVER_FILES = sorted({config.name for agent in AGENTS.values() for config in agent.configs if config.servers})


def judge_server(atlas: Atlas, seen: Sighting, claim: Claim) -> Claim | None:
    """Prose writes "the Playwright MCP" for the server `playwright`."""
    if server := next((server for server in atlas.servers if server.name.lower() == seen.text.lower()), None):
        return claim.holding(server.config, f"`{server.config}` sets this server up.")
    configs = [path for path in SERVER_FILES if atlas.history.changes_of(path) and not atlas.tree.is_ignored(path)]
    for witness in seen.witnesses(atlas) if configs else ():
        for path in configs:
            if name := _servers_at(atlas, witness, path).get(seen.text.lower()):
                lost = claim.stale(_lost(atlas, seen, name, witness, path), path)
                is_plugged_in = f'"{name}@' in atlas.tree.read_text(".claude/settings.json")
                return lost.doubted("a plugin of that name may bring it") if is_plugged_in else lost
    return None


def _servers_at(atlas: Atlas, commit: Commit, path: str) -> dict[str, str]:
    """By their names in lower case."""
    load = load_toml if path.endswith(".toml") else load_json
    config = load(atlas.derive(Past).tree(commit).read_text(path))
    return {name.lower(): name for key in SERVER_KEYS for name in table(config, key)}


def _lost(atlas: Atlas, seen: Sighting, name: str, witness: Commit, path: str) -> Staleness:
    loss = atlas.derive(Past).loss(path, name, witness, DASHED)
    successor = next((server.name for server in atlas.servers if server.name == loss.successor), None)
    return Staleness(
        f"server {seen.text}",
        f"No config sets up an MCP server named `{name}` any more" + (f"; it was {loss}." if successor else "."),
        "renamed" if successor else "deleted",
        seen.source.is_instruction,
        f"Write `{successor}`." if successor else "Name what took its place, or remove the mention.",
        (f"`{path}` had it when this line was written ({witness}).",),
        successor if seen.source.is_instruction and seen.text == name else None,
        loss.commit,
    )
