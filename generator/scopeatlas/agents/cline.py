"""Cline: rule folders and the root `AGENTS.md`."""

from scopeatlas.agents.agent import Agent, Place, skills_in
from scopeatlas.agents.formats import Repair, RuleFormat
from scopeatlas.agents.globs import Globs
from scopeatlas.agents.offer import Offer, Offered
from scopeatlas.agents.skills import plain_skills
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import Walk
from scopeatlas.model import paths
from scopeatlas.model.data import strings

SKILL_FOLDERS = (".cline/skills", ".clinerules/skills", ".claude/skills", ".agents/skills")
NOT_RULES = (".clinerules/skills/", ".clinerules/workflows/", ".clinerules/hooks/")


def load(walk: Walk) -> None:
    source, opened = walk.source, walk.launch
    offer = source.once(_offer, opened)
    walk.take(offer, "always")
    for path in source.present(opened, ["AGENTS.md"]):
        walk.load(path, "always", "Cline reads it from the opened folder")
    for path in source.present(opened, (".clinerules", ".cursorrules", ".windsurfrules")):
        walk.load(path, "always", "Cline is assumed to read this legacy file still")
    walk.take_matching(offer)


def _offer(source: Source, folder: str) -> Offer:
    offer = plain_skills(source, folder, SKILL_FOLDERS)
    for path in source.files_in(folder, (".clinerules", ".cline/rules"), (".md", ".txt")):
        if paths.below(path, folder).startswith(NOT_RULES):
            continue
        header = source.yaml_header(path)
        patterns = header.data.get("paths") if header and not header.error else None
        if not isinstance(patterns, list):
            offer.add(Offered(path, "a rule without a readable list of `paths`, so it applies to every file"))
        elif written := tuple(strings(patterns)):
            offer.add_matching(path, "paths", Globs("anchored", folder, written))
        else:
            offer.skip(path, "manual", "Cline takes `paths: []` to mean never")
    return offer


AGENT = Agent(
    "cline",
    "Cline",
    [
        Place(r"\.clinerules", "entry"),
        skills_in(r"\.cline(?:rules)?/skills"),
        Place(r"\.clinerules/workflows/.+\.md", "command"),
        Place(r"\.cline(?:rules|/rules)/(?!skills/|hooks/).+\.(?:md|txt)", "rule"),
    ],
    load,
    skill_folders=SKILL_FOLDERS,
    rules=RuleFormat(
        (".clinerules", ".cline/rules"),
        "paths",
        "always",
        needs_list=True,
        endings=(".md", ".txt"),
        invalid_yaml="refused",
    ),
    repairs=[Repair("manual", r"\.cline(?:rules|/rules)/.*", "Name the paths, or remove the key.")],
    reads_only_root=True,
)
