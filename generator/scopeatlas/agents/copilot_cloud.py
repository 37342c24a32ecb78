"""Copilot's cloud agent. It always starts at the root."""

from scopeatlas.agents.agent import Agent, Place
from scopeatlas.agents.copilot_files import SHARED_PLACES, SKILL_FOLDERS, instruction_files, listing
from scopeatlas.agents.formats import RuleFormat
from scopeatlas.agents.globs import Globs, split_patterns
from scopeatlas.agents.offer import Offer
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import Walk
from scopeatlas.model import paths
from scopeatlas.model.data import strings

TITLE = "Copilot cloud agent"
ROOT_NAMES = ("AGENTS.md", "CLAUDE.md", "GEMINI.md")


def load(walk: Walk) -> None:
    source = walk.source
    walk.note("Copilot promises no order; the one shown is assumed.")
    for path in source.present(paths.ROOT, [".github/copilot-instructions.md"]):
        walk.load(path, "always", "the cloud agent reads it for every task")
    found = source.present(paths.ROOT, ROOT_NAMES)
    walk.load_first(found, "always", "the cloud agent reads it at the root", "the cloud agent is assumed to read one")
    for folder in paths.lineage(walk.folder)[1:]:
        for path in source.present(folder, ["AGENTS.md"]):
            walk.load(path, "on-path", "the cloud agent reads it for the files in its folder")
    walk.take_all(source.once(_instructions), "always")
    walk.take(source.once(listing, paths.ROOT), "always")


def _instructions(source: Source) -> Offer:
    offer = Offer(source, paths.ROOT)
    for path in instruction_files(offer):
        header = source.documents[path].header
        if not {"cloud-agent", "coding-agent"}.isdisjoint(strings(header.get("excludeAgent"))):
            offer.skip(path, "excluded", "its `excludeAgent` names the cloud agent")
        elif written := split_patterns(strings(header.get("applyTo"))):
            offer.add_matching(path, "applyTo", Globs("anchored", paths.ROOT, written))
        else:
            offer.skip(path, "manual", "it has no `applyTo`, so it is assumed not to be attached")
    return offer


AGENT = Agent(
    "copilot-cloud",
    TITLE,
    [
        *(place._replace(own=False) for place in SHARED_PLACES),
        Place(r"\.github/workflows/copilot-setup-steps\.ya?ml", "config"),
    ],
    load,
    skill_folders=SKILL_FOLDERS,
    rules=RuleFormat(
        (".github/instructions",),
        "applyTo",
        "manual",
        is_assumed=True,
        spelling="text",
        endings=(".instructions.md", ".md"),
        always_line='applyTo: "**"',
    ),
)
