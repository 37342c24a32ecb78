"""Zed: exactly one project file, the first of a list that exists."""

from scopeatlas.agents.agent import Agent, Place
from scopeatlas.agents.walk import Walk

NAMES = (
    ".rules",
    ".cursorrules",
    ".windsurfrules",
    ".clinerules",
    ".github/copilot-instructions.md",
    "AGENT.md",
    "AGENTS.md",
    "CLAUDE.md",
    "GEMINI.md",
)


def load(walk: Walk) -> None:
    found = walk.source.present(walk.launch, NAMES)
    for path in found[:1]:
        walk.load(path, "always", "it is the first of the names that Zed looks for")
    for path in found[1:]:
        walk.skip(path, "shadowed", f"Zed reads one file only, and `{found[0]}` comes first", found[0])


AGENT = Agent("zed", "Zed", [Place(r"\.rules", "entry")], load)
