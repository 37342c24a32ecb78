"""Qwen Code: QWEN and AGENTS files down to the launch folder, with imports, and the project's `.qwen/rules`."""

import re

from scopeatlas.agents.agent import Agent, Place, skills_in
from scopeatlas.agents.formats import ConfigFormat, HookFormat, RuleFormat
from scopeatlas.agents.globs import Globs
from scopeatlas.agents.imports import ImportRules, load_imports
from scopeatlas.agents.offer import Offer, Offered
from scopeatlas.agents.skills import lacks_identity, list_first, list_subagents, skill_files
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import Walk
from scopeatlas.model.data import strings

TITLE = "Qwen Code"
SETTINGS = ".qwen/settings.json"
NAMES = ("QWEN.md", "AGENTS.md")
SKILL_FOLDERS = (".qwen/skills", ".agents/skills")
IMPORTS = ImportRules(
    TITLE, "raw", hops=5, read=lambda word: word if re.match(r"[A-Za-z./]", word) else None, base="opened", repeats=True
)
EVENTS = """PreToolUse PostToolUse PostToolUseFailure Notification UserPromptSubmit SessionStart Stop SubagentStart
    SubagentStop PreCompact PostCompact SessionEnd PermissionRequest StopFailure""".split()


def load(walk: Walk) -> None:
    source, project = walk.source, walk.project()
    names = strings(source.config(walk.launch, SETTINGS).value("context", "fileName")) or NAMES
    found = [path for name in names for folder in project for path in source.present(folder, [name])]
    for path in (*found, *source.present(project[0], [".qwen/QWEN.local.md"])):
        if walk.load(path, "always", f"{TITLE} reads it at launch", repeats=True):
            load_imports(walk, IMPORTS, path, "always")
    walk.take_all(source.once(_rules, project[0]), "always", strips=True)
    walk.take(source.once(_listing, walk.launch), "always")
    for path in (path for folder in walk.below for path in source.present(folder, names)):
        walk.skip(path, "not-read", f"{TITLE} reads no file below the launch folder")


def configured_names(source: Source, config: str) -> list[str]:
    return strings(source.documents[config].value("context", "fileName"))


def _rules(source: Source, folder: str) -> Offer:
    offer = Offer(source, folder)
    for path in source.files_in(folder, [".qwen/rules"], ".md"):
        if written := tuple(strings(source.documents[path].header.get("paths"))):
            offer.add_matching(path, "paths", Globs("anchored", folder, written))
        else:
            offer.add(Offered(path, "a rule without `paths`, so it applies to every file"))
    return offer


def _listing(source: Source, folder: str) -> Offer:
    offer = Offer(source, folder)
    for path in skill_files(source, folder, SKILL_FOLDERS):
        if not lacks_identity(offer, path, TITLE):
            list_first(offer, path)
    subagents = source.files_in(folder, [".qwen/agents"], ".md", depth=1)
    list_subagents(offer, [path for path in subagents if not lacks_identity(offer, path, TITLE)])
    offer.skip_commands([".qwen/commands"], (".md", ".toml"))
    return offer


AGENT = Agent(
    "qwen",
    TITLE,
    [
        Place(r"QWEN\.md|\.qwen/QWEN\.local\.md", "entry"),
        Place(r"\.qwen/rules/.+\.md", "rule"),
        skills_in(r"\.qwen/skills"),
        skills_in(r"\.agents/skills", own=False),
        Place(r"\.qwen/commands/.+\.(?:md|toml)", "command"),
        Place(r"\.qwen/agents/[^/]+\.md", "subagent"),
        Place(r"\.qwen/settings\.json", "config"),
    ],
    load,
    entry_names=configured_names,
    entry="QWEN.md",
    follows_imports=True,
    skill_folders=SKILL_FOLDERS,
    rules=RuleFormat((".qwen/rules",), "paths", "always"),
    hooks=HookFormat(
        ".qwen", EVENTS, "qwen-extension.json", timeout_unit="milliseconds", options=["enabled"], files=[SETTINGS]
    ),
    configs=[ConfigFormat(SETTINGS, servers="mcpServers")],
    reads_only_root=True,
)
