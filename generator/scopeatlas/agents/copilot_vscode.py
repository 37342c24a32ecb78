"""GitHub Copilot in VS Code: only the opened folder's files, and globs that match at any depth."""

from scopeatlas.agents.agent import Agent, Place
from scopeatlas.agents.copilot_files import (
    SHARED_PLACES,
    SHARED_REPAIRS,
    SHARED_SERVERS,
    SKILL_FOLDERS,
    instruction_files,
    listing,
)
from scopeatlas.agents.formats import ConfigFormat, Repair, RuleFormat
from scopeatlas.agents.globs import Globs, split_patterns
from scopeatlas.agents.offer import Offer, Offered
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import Walk
from scopeatlas.model.data import strings

NAMES = (".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")


def load(walk: Walk) -> None:
    source, opened = walk.source, walk.launch
    walk.note("Copilot promises no order; the one shown is assumed.")
    for path in source.present(opened, NAMES):
        walk.load(path, "always", "VS Code reads it from the opened folder")
    offers = [source.once(_instructions, opened), source.once(_claude_rules, opened)]
    for offer in (*offers, source.once(listing, opened), source.once(_prompts, opened)):
        walk.take(offer, "always")
    for offer in offers:
        walk.take_matching(offer)
    if any(offer.conditional for offer in offers):
        walk.note("VS Code also lists the path, pattern and description of each scoped file; that is not counted.")
    for path in (path for folder in walk.below for path in source.present(folder, ["AGENTS.md"])):
        walk.skip(path, "not-read", "VS Code leaves nested `AGENTS.md` out unless `chat.useNestedAgentsMdFiles` is on")


def _instructions(source: Source, folder: str) -> Offer:
    offer = Offer(source, folder)
    for path in instruction_files(offer):
        document = source.documents[path]
        written = split_patterns(strings(document.header.get("applyTo")))
        if {"**", "**/*", "*"}.intersection(written):
            offer.add(Offered(path, "its `applyTo` covers everything, which VS Code takes for always"))
        elif written:
            offer.add_matching(path, "applyTo", Globs("anywhere", folder, written))
        elif description := document.header_text("description"):
            reason = "without `applyTo`, the model decides from its description whether to read it"
            offer.add_listed(path, "rule", path, description, reason)
        else:
            offer.skip(path, "manual", "it has no `applyTo`, so it is not attached by itself")
    return offer


def _claude_rules(source: Source, folder: str) -> Offer:
    offer = Offer(source, folder)
    for path in source.files_in(folder, [".claude/rules"], ".md"):
        if written := split_patterns(strings(source.documents[path].header.get("paths"))):
            offer.add_matching(path, "paths", Globs("anywhere", folder, written))
        else:
            offer.add(Offered(path, "a Claude rule without `paths`"))
    return offer


def _prompts(source: Source, folder: str) -> Offer:
    offer = Offer(source, folder)
    for path in source.files_in(folder, [".github/prompts"], ".prompt.md"):
        offer.skip(path, "manual", "a prompt loads only when the user calls it")
    return offer


AGENT = Agent(
    "copilot-vscode",
    "Copilot in VS Code",
    [
        *SHARED_PLACES,
        Place(r"\.github/prompts/.+\.prompt\.md", "command"),
        Place(r"\.github/chatmodes/[^/]+\.chatmode\.md", "subagent"),
        Place(r"\.vscode/mcp\.json", "config"),
    ],
    load,
    endings={".chatmode.md": "subagent", ".prompt.md": "command"},
    path_variables={"workspaceFolder": "project"},
    skill_folders=SKILL_FOLDERS,
    rules=RuleFormat(
        (".github/instructions",),
        "applyTo",
        "manual",
        spelling="text",
        endings=(".instructions.md", ".md"),
        always_line='applyTo: "**"',
    ),
    configs=[ConfigFormat(".vscode/mcp.json", servers="servers"), SHARED_SERVERS],
    repairs=[
        *SHARED_REPAIRS,
        Repair("manual", r"\.instructions\.md", 'Add `applyTo: "**"`, or the globs that it is for.'),
    ],
    reads_only_root=True,
)
