"""Windsurf, now Devin Desktop. Its loader is known only at second hand, so every step says "assumed"."""

from scopeatlas.agents.agent import Agent, Place, skills_in
from scopeatlas.agents.formats import Repair
from scopeatlas.agents.skills import plain_skills
from scopeatlas.agents.triggers import trigger_format, triggered_rules
from scopeatlas.agents.walk import WHEN, Walk
from scopeatlas.model import paths

NAMES = ("AGENTS.md", "AGENT.md", "CLAUDE.md", "AGENTS.local.md")
GLOBAL_RULES = (".devin/global_rules.md", ".windsurf/global_rules.md")
RULE_FOLDERS = (".devin/rules", ".windsurf/rules")
SKILL_FOLDERS = (".devin/skills", ".windsurf/skills", ".agents/skills")
ASSUMED = " (assumed)"


def load(walk: Walk) -> None:
    source = walk.source
    global_rules = source.present(paths.ROOT, GLOBAL_RULES)
    for path in (*global_rules[:1], *source.present(paths.ROOT, [".windsurfrules"])):
        walk.load(path, "always", f"Windsurf reads it at launch{ASSUMED}")
    for path in global_rules[1:]:
        walk.skip(path, "shadowed", f"`{global_rules[0]}` takes its place{ASSUMED}", global_rules[0])
    for folder, mode in walk.folders():
        for path in source.present(folder, NAMES):
            walk.load(path, mode, f"Windsurf reads it {WHEN[mode]}{ASSUMED}")
        walk.take_all(source.once(triggered_rules, folder, RULE_FOLDERS, ASSUMED), mode)
    walk.take(source.once(plain_skills, walk.launch, SKILL_FOLDERS, 2, ASSUMED), "always")


AGENT = Agent(
    "windsurf",
    "Windsurf",
    [
        Place(r"\.windsurfrules|\.(?:devin|windsurf)/global_rules\.md", "entry"),
        Place(r"AGENT\.md|AGENTS\.local\.md", "entry", own=False),
        Place(r"\.(?:devin|windsurf)/rules/[^/]+\.md", "rule"),
        skills_in(r"\.(?:devin|windsurf)/skills"),
    ],
    load,
    skill_folders=SKILL_FOLDERS,
    rules=trigger_format(RULE_FOLDERS),
    repairs=[Repair("manual", r"\.(?:devin|windsurf)/rules/.*", "Add `trigger: always_on`.")],
)
