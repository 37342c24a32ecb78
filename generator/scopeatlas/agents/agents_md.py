"""The plain convention: every `AGENTS.md` from the root to the target."""

from scopeatlas.agents.agent import Agent, Place
from scopeatlas.agents.walk import Walk
from scopeatlas.model import paths
from scopeatlas.model.chain import Mode


def load(walk: Walk) -> None:
    for folder in paths.lineage(walk.folder):
        for path in walk.source.present(folder, ["AGENTS.md"]):
            mode: Mode = "always" if folder in walk.above else "on-path"
            walk.load(path, mode, "it is in a folder that holds the target", repeats=True, keeps_blank=True)


AGENT = Agent("agents-md", "The AGENTS.md convention", [Place(r"AGENTS\.md", "entry", own=False)], load)
