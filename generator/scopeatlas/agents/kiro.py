"""Kiro: steering files by inclusion mode, and the root `AGENTS.md`."""

from scopeatlas.agents.agent import Agent, Place, skills_in
from scopeatlas.agents.formats import ConfigFormat, RuleFormat
from scopeatlas.agents.globs import Globs
from scopeatlas.agents.imports import ImportRules, insert_imports
from scopeatlas.agents.offer import Offer, Offered
from scopeatlas.agents.skills import lacks_identity, plain_skills
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import Walk
from scopeatlas.model.data import strings

SKILL_FOLDERS = (".kiro/skills",)
INCLUSIONS = ("always", "fileMatch", "auto", "manual")
IMPORTS = ImportRules("Kiro", "kiro", hops=1, base="root", remark=" (assumed to be relative to the root)")


def load(walk: Walk) -> None:
    source, opened = walk.source, walk.launch
    offer = source.once(_steering, opened)
    for path in source.present(opened, ["AGENTS.md"]):
        walk.load(path, "always", "Kiro reads it from the opened folder")
    walk.take_all(offer, "always")
    insert_imports(walk, IMPORTS, ".kiro/steering/")
    for path in (path for folder in walk.below for path in source.present(folder, ["AGENTS.md"])):
        walk.skip(path, "not-read", "Kiro is assumed to read only the root `AGENTS.md`")


def _steering(source: Source, folder: str) -> Offer:
    offer = plain_skills(source, folder, SKILL_FOLDERS)
    for path in source.files_in(folder, [".kiro/steering"], ".md", depth=1):
        document = source.documents[path]
        inclusion = document.header_text("inclusion")
        if inclusion == "manual":
            offer.skip(path, "manual", "it has `inclusion: manual`")
        elif inclusion == "auto":
            if not lacks_identity(offer, path, "Kiro"):
                reason = "the model decides from its description whether to read it"
                offer.add_listed(
                    path, "rule", document.header_text("name"), document.header_text("description"), reason
                )
        elif inclusion != "fileMatch":
            offer.add(Offered(path, "a steering file whose `inclusion` is `always`, the default"))
        elif written := tuple(strings(document.header.get("fileMatchPattern"))):
            offer.add_matching(path, "fileMatchPattern", Globs("anchored", folder, written), " (glob rules assumed)")
        else:
            offer.skip(path, "unreadable", "it has `inclusion: fileMatch` and no `fileMatchPattern`")
    return offer


AGENT = Agent(
    "kiro",
    "Kiro",
    [
        Place(r"\.kiro/steering/[^/]+\.md", "rule"),
        skills_in(r"\.kiro/skills"),
        Place(r"\.kiro/settings/mcp\.json", "config"),
    ],
    load,
    root_imports=["kiro"],
    skill_folders=SKILL_FOLDERS,
    rules=RuleFormat(
        (".kiro/steering",),
        "fileMatchPattern",
        "always",
        ("inclusion", "fileMatch"),
        INCLUSIONS,
        has_assumed_globs=True,
    ),
    configs=[ConfigFormat(".kiro/settings/mcp.json", servers="mcpServers")],
    reads_only_root=True,
)
