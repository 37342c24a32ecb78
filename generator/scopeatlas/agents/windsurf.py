"""Windsurf, now Devin Desktop. Its loader is known only at second hand, so every step says "assumed"."""

from scopeatlas.agents.agent import Agent, Place, skills_in
from scopeatlas.agents.globs import Globs, split_patterns
from scopeatlas.agents.offer import Offer, Offered
from scopeatlas.agents.skills import plain_skills
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import Walk
from scopeatlas.model import paths
from scopeatlas.parse.setup import strings

NAMES = ("AGENTS.md", "AGENT.md", "CLAUDE.md", "AGENTS.local.md")
GLOBAL_RULES = (".devin/global_rules.md", ".windsurf/global_rules.md")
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
        when = "at launch" if mode == "always" else "once a file in its folder is touched"
        for path in source.present(folder, NAMES):
            walk.load(path, mode, f"Windsurf reads it {when}{ASSUMED}")
        walk.take_all(source.once(_rules, folder), mode)
    walk.take(source.once(plain_skills, walk.launch, SKILL_FOLDERS, 2, ASSUMED), "always")


def _rules(source: Source, folder: str) -> Offer:
    offer = Offer(source, folder)
    for path in source.files_in(folder, (".devin/rules", ".windsurf/rules"), ".md", depth=1):
        document = source.documents[path]
        trigger, written = document.header_text("trigger"), split_patterns(strings(document.header.get("globs")))
        if trigger == "always_on":
            offer.add(Offered(path, f"it has `trigger: always_on`{ASSUMED}"))
        elif trigger == "glob" and written:
            offer.add_matching(path, "globs", Globs("anchored", folder, written), ASSUMED)
        elif trigger == "model_decision":
            reason = f"the model decides from its description whether to read it{ASSUMED}"
            offer.add_listed(path, "rule", paths.basename(path), document.header_text("description"), reason)
        else:
            offer.skip(path, "manual", f"it has no automatic `trigger`{ASSUMED}")
    return offer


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
)
