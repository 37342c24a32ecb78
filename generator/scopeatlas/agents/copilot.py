"""GitHub Copilot CLI: the files of the root and the launch folder, then those of each folder between and below."""

import re

from scopeatlas.agents import claude_setup
from scopeatlas.agents.agent import Agent, Place
from scopeatlas.agents.copilot_files import (
    SHARED_PLACES,
    SHARED_REPAIRS,
    SHARED_SERVERS,
    SKILL_FOLDERS,
    instruction_files,
)
from scopeatlas.agents.copilot_listing import TITLE, listing
from scopeatlas.agents.formats import ConfigFormat, HookFormat, RuleFormat
from scopeatlas.agents.globs import Globs, split_patterns
from scopeatlas.agents.imports import ImportRules, import_tree, no_imports, without_full_stop
from scopeatlas.agents.offer import Offer, Offered
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import WHEN, Walk
from scopeatlas.model import paths
from scopeatlas.model.chain import Listed, Mode, Skipped
from scopeatlas.model.data import strings

OWN_NAME = ".github/copilot-instructions.md"
SHARED_NAMES = ("AGENTS.md", "CLAUDE.md", "GEMINI.md")
NAMES_ON_THE_WAY = (OWN_NAME, "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md")
EVERYTHING = frozenset({"**", "**/*", "*"})
IMPORTS = ImportRules(
    TITLE,
    "loose",
    hops=8,
    read=lambda word: without_full_stop(word) if re.search(r"[./]", word) else None,
    base="opened",
)
HOOKS = ".github/hooks/*.json"
EVENTS = """sessionStart sessionEnd userPromptSubmitted userPromptTransformed preToolUse postToolUse postToolUseFailure
    permissionRequest preCompact subagentStart subagentStop agentStop errorOccurred notification
    ErrorOccurred""".split()


def load(walk: Walk) -> None:
    source = walk.source
    ends, between = list(dict.fromkeys([paths.ROOT, walk.launch])), walk.above[1:-1]
    at_launch = [path for names in ([OWN_NAME], SHARED_NAMES) for end in ends for path in source.present(end, names)]
    at_launch += [path for folder in reversed(between) for path in source.present(folder, NAMES_ON_THE_WAY)]
    _load_files(walk, at_launch, "always")
    for folder in ends:
        walk.take(source.once(_rules, folder, True), "always")
        for path in source.present(folder, [".claude/CLAUDE.md"]):
            walk.skip(path, "not-read", f"{TITLE} does not read it in the root or the launch folder")
    for folder in ends:
        walk.take_matching(source.once(_rules, folder, True))
    for folder in between:
        for path in source.files_in(folder, [".github/instructions", ".claude/rules"], ".md"):
            walk.skip(path, "not-read", f"{TITLE} does not look between the root and the launch folder for it")
    for folder in reversed(walk.below):
        _load_files(walk, source.present(folder, NAMES_ON_THE_WAY), "on-path")
        walk.take_in_order(source.once(_rules, folder, False))
    walk.take(source.once(listing, walk.launch), "always")


def _load_files(walk: Walk, files: list[str], mode: Mode) -> None:
    """At launch, files are compared by their text with the imports pasted in; on path, only symlinks are noticed.

    An import is compared only with those of its own file.
    """
    source, by_file, by_content = walk.source, dict[tuple[str, str], str](), dict[tuple[str, ...], str]()
    for path in files:
        outcomes = source.once(_imports, path)
        imported = [outcome for outcome in outcomes if isinstance(outcome, Offered)]
        real, text = source.tree.locate(path)[1], source.documents[path].text.strip()
        twin = by_file.setdefault((paths.parent(path) if mode == "always" else "", real), path)
        if twin == path and mode == "always":
            twin = by_content.setdefault((text, *(each.path for each in imported)), path)
        if twin != path and text:
            walk.skip(path, "duplicate", f"it has the same text as `{twin}`")
        elif walk.load(path, mode, f"{TITLE} reads it {WHEN[mode]}", repeats=True):
            for each in imported:
                walk.load(each.path, mode, each.reason, imported_by=each.imported_by, repeats=True)
            # What a symlink fails to import comes with the file that it links to.
            if real == path or real not in files:
                walk.skip_all(outcome for outcome in outcomes if isinstance(outcome, Skipped))


def _imports(source: Source, path: str) -> list[Offered | Skipped]:
    return list(import_tree(source, no_imports(TITLE) if path.endswith("GEMINI.md") else IMPORTS, path, set()))


def _rules(source: Source, folder: str, is_at_launch: bool) -> Offer:
    offer = Offer(source, folder)
    keys = dict.fromkeys(instruction_files(offer), "applyTo")
    keys |= dict.fromkeys(source.files_in(folder, [".claude/rules"], ".md"), "paths")
    for path, key in keys.items():
        document = source.documents[path]
        value, description = document.header.get(key), document.header_text("description")
        written = split_patterns([value]) if isinstance(value, str) else tuple(strings(value))
        if not {"cloud-agent", "coding-agent"}.isdisjoint(strings(document.header.get("excludeAgent"))):
            offer.skip(path, "excluded", f"{TITLE} takes its `excludeAgent` to mean itself")
        elif written and EVERYTHING.isdisjoint(written):
            offer.add_matching(path, key, Globs("by-name", paths.ROOT, written))
            if is_at_launch:
                row = ",".join(written) + description
                offer.add_listed(path, "rule", path, row, "a table names it until a matching file is touched")
        else:
            offer.add(Offered(path, f"its `{key}` covers every file" if written else f"a rule without `{key}`"))
            if description:
                real, reason = source.tree.locate(path)[1], "its description comes with its text, and is counted there"
                offer.listed[real] = Listed(path, real, "rule", path, 0, reason)
    return offer


AGENT = Agent(
    "copilot",
    TITLE,
    [*SHARED_PLACES, Place(r"\.github/copilot/settings(?:\.local)?\.json", "config")],
    load,
    endings={".instructions.md": "rule", ".agent.md": "subagent"},
    follows_imports=True,
    skill_folders=SKILL_FOLDERS,
    rules=RuleFormat(
        (".github/instructions",),
        "applyTo",
        "always",
        dialect="by-name",
        spelling="text",
        endings=(".instructions.md", ".md"),
    ),
    hooks=HookFormat(
        ".github",
        [*EVENTS, *claude_setup.EVENTS],
        ".github/plugin",
        "allowed",
        timeout_key="timeoutSec",
        needs_run_bit=False,
        files=[HOOKS, ".github/copilot/settings*.json", ".claude/settings*.json"],
        # Under Claude Code's names for these events, its names for the tools work too.
        tool_events=["preToolUse", "postToolUse"],
        misnamed_tools={"Bash": "bash", "shell": "bash", "Read": "view", "*": ".*"},
        bracketed_tools=[*claude_setup.BRACKETED_TOOLS, "bash"],
    ),
    repairs=SHARED_REPAIRS,
    configs=[SHARED_SERVERS, ConfigFormat(HOOKS, is_strict_json=True)],
    tested_version="1.0.102",
)
