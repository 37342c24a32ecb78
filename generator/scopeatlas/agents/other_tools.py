"""Tools whose files are recognised and checked, and whose loaders are not modelled."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scopeatlas.agents.agent import Place, skills_in
from scopeatlas.agents.source import Source
from scopeatlas.model.data import strings


class Tool(NamedTuple):
    """`entry_names` is as for an agent."""

    title: str
    places: Sequence[Place]
    entry_names: Callable[[Source, str], Sequence[str]] | None = None


def _read_by_aider(source: Source, config: str) -> list[str]:
    return [name.removeprefix("./") for name in strings(source.yaml(config).get("read")) if name.endswith(".md")]


TOOLS = (
    Tool(
        "Amazon Q",
        [
            Place(r"AmazonQ\.md", "entry"),
            Place(r"\.amazonq/rules/.+\.md", "rule"),
            Place(r"\.amazonq/(?:mcp|default|(?:cli-)?agents/[^/]+)\.json", "config"),
        ],
    ),
    Tool(
        "Continue",
        [
            Place(r"\.continuerules", "entry"),
            Place(r"\.continue/rules/.+\.(?:md|ya?ml)", "rule"),
            Place(r"\.continue/(?:prompts|checks)/.+\.(?:md|prompt)", "command"),
            skills_in(r"\.continue/skills"),
            Place(r"\.continue/mcpServers/[^/]+\.(?:json|ya?ml)", "config"),
        ],
    ),
    Tool("Goose", [Place(r"\.goosehints", "entry"), skills_in(r"\.goose/skills")]),
    Tool("Warp", [Place(r"WARP\.md", "entry"), skills_in(r"\.warp/skills")]),
    Tool(
        "Augment",
        [
            Place(r"\.augment-guidelines", "entry"),
            Place(r"\.augment/rules/.+\.md", "rule"),
            Place(r"\.augment/commands/.+\.md", "command"),
            Place(r"\.augment/agents/.+\.md", "subagent"),
            skills_in(r"\.augment/skills"),
        ],
    ),
    Tool("Aider", [Place(r"\.aider\.conf\.ya?ml", "config")], _read_by_aider),
    Tool(
        "ruler",
        [
            Place(r"\.ruler/(?:AGENTS|instructions)\.md", "entry"),
            skills_in(r"\.ruler/skills"),
            Place(r"\.ruler/(?!skills/).+\.md", "rule"),
            Place(r"\.ruler/(?:ruler\.toml|mcp\.json)", "config"),
        ],
    ),
    Tool(
        "rulesync",
        [
            Place(r"\.rulesync/rules/.+\.md", "rule"),
            Place(r"\.rulesync/commands/.+\.md", "command"),
            Place(r"\.rulesync/subagents/.+\.md", "subagent"),
            skills_in(r"\.rulesync/skills"),
            Place(r"rulesync\.jsonc|\.rulesync/\.?mcp\.json", "config"),
        ],
    ),
)
