"""Whether a config sets up the MCP server that an instruction names."""

from scopeatlas.agents.registry import AGENTS
from scopeatlas.claims.claim import NAME_ITS_HEIR, Claim, Staleness
from scopeatlas.claims.history import Past, can_be_written
from scopeatlas.claims.sighting import Sighting
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.data import renamed_key, table
from scopeatlas.model.history import Commit
from scopeatlas.parse.configs import load_json, load_toml
from scopeatlas.parse.setup import SERVER_KEYS
from scopeatlas.repo.tree import Tree

SERVER_FILES = sorted({config.name for agent in AGENTS.values() for config in agent.configs if config.servers})


def judge_server(atlas: Atlas, seen: Sighting, claim: Claim) -> Claim | None:
    """Prose writes "the Playwright MCP" for the server `playwright`."""
    if server := next((server for server in atlas.servers if server.name.lower() == seen.text.lower()), None):
        return claim.holding(server.config, f"`{server.config}` sets this server up.")
    configs = [path for path in SERVER_FILES if atlas.history.changes_of(path) and not atlas.tree.is_ignored(path)]
    past = atlas.derive(Past)
    if not configs:
        return None
    for witness in seen.witnesses(atlas):
        for path in configs:
            then = _servers_in(past.tree(witness), path)
            if name := next((name for name in then if name.lower() == seen.text.lower()), None):
                heir = renamed_key(then, _servers_in(atlas.tree, path), name)
                lost = claim.stale(_lost(seen, name, witness, path, heir), path)
                is_plugged_in = f'"{name}@' in atlas.tree.read_text(".claude/settings.json")
                return lost.doubted("a plugin of that name may bring it") if is_plugged_in else lost
    return None


def _servers_in(tree: Tree, path: str) -> dict[str, object]:
    config = (load_toml if path.endswith(".toml") else load_json)(tree.read_text(path))
    return {name: setup for key in SERVER_KEYS for name, setup in table(config, key).items()}


def _lost(seen: Sighting, name: str, witness: Commit, path: str, heir: str | None) -> Staleness:
    successor = heir if heir and can_be_written(heir) else None
    story = f"; it was renamed to `{successor}`" if successor else ""
    return Staleness(
        f"server {seen.text}",
        f"No config sets up an MCP server named `{name}` any more{story}.",
        "renamed" if successor else "deleted",
        seen.source.is_instruction,
        f"Write `{successor}`." if successor else NAME_ITS_HEIR,
        (f"`{path}` had it when this line was written ({witness}).",),
        successor if seen.source.is_instruction and seen.text == name else None,
    )
