"""The links that give an agent the skills that it lacks."""

from collections.abc import Mapping

from scopeatlas.agents.agent import Agent
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.chain import Skipped
from scopeatlas.model.grouping import grouped
from scopeatlas.rules.parity.items import Item
from scopeatlas.rules.parity.remedies import Remedy, is_free, link, refusal

MANUAL = " Only a person may call this skill now, and the agent may not honour that."


def skill_remedies(atlas: Atlas, agent: Agent, lacking: Mapping[Item, Skipped | None]) -> dict[Item, Remedy]:
    by_home = grouped((_home(atlas, agent, item), item) for item in lacking if item.kind == "skill")
    remedies = {}
    for home, skills in by_home.items():
        folders = {paths.parent(paths.parent(item.path)) for item in skills}
        is_plain = all(item.delivery.way != "manual" and not lacking[item] for item in skills)
        is_one_link = len(folders) == 1 and is_plain and is_free(atlas, home)
        for item in skills:
            folder = paths.parent(item.path)
            name, target = (home, paths.parent(folder)) if is_one_link else (f"{home}/{item.label}", folder)
            remedies[item] = refusal(lacking[item]) or _cautious(item, link(atlas, name, target))
    return remedies


def _home(atlas: Atlas, agent: Agent, item: Item) -> str:
    """Beside the skill, unless it is there already and the agent does not look so deep."""
    places = (paths.join(item.folder, f"{folder}/{item.label}") for folder in agent.skill_folders)
    is_too_deep = agent.reads_only_root or any(map(atlas.tree.exists, places))
    return agent.skill_home if is_too_deep else paths.join(item.folder, agent.skill_home)


def _cautious(item: Item, remedy: Remedy) -> Remedy:
    if item.delivery.way == "manual":
        return Remedy(remedy.advice + MANUAL)
    # Agents differ in whether they list a skill below the folder that they start in.
    return remedy if item.folder == paths.ROOT else Remedy(remedy.advice)
