"""OpenCode: the first name found wins, and the nearest file comes first."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from scopeatlas.agents import permissions
from scopeatlas.agents.agent import Agent, Place, skills_in
from scopeatlas.agents.formats import ConfigFormat
from scopeatlas.agents.imports import load_imports, no_imports
from scopeatlas.agents.offer import Offer
from scopeatlas.agents.skills import (
    NOT_OFFERED,
    ONLY_LISTED,
    as_mended,
    is_first_named,
    lacks_identity,
    list_subagents,
    repeats_a_key,
)
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import Walk
from scopeatlas.model import paths
from scopeatlas.model.data import mapping, strings
from scopeatlas.model.document import Document
from scopeatlas.model.limits import MAX_CHAIN_FILES
from scopeatlas.model.powers import Permission

WITH_A_COLON = re.compile(r"""^(\w++:)[ \t]*+(?=[^"'\n].*:)""", re.M)

NAMES = ("AGENTS.md", "CLAUDE.md", "CONTEXT.md")


class Layout(NamedTuple):
    """Where OpenCode, or an agent built on it, keeps its files."""

    title: str
    configs: tuple[str, ...]
    skill_folders: tuple[str, ...]
    subagent_folders: tuple[str, ...]
    command_folders: tuple[str, ...]


LAYOUT = Layout(
    "OpenCode",
    configs=("opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"),
    skill_folders=(".opencode/skills", ".opencode/skill", ".agents/skills", ".claude/skills"),
    subagent_folders=(".opencode/agent", ".opencode/agents"),
    command_folders=(".opencode/command", ".opencode/commands"),
)


def load(walk: Walk) -> None:
    load_at_launch(walk, LAYOUT)
    load_on_path(walk, LAYOUT)


def load_at_launch(walk: Walk, layout: Layout) -> None:
    source, title = walk.source, layout.title
    found = [path for name in NAMES for folder in reversed(walk.above) for path in source.present(folder, [name])]
    for path in found:
        if paths.basename(path) != paths.basename(found[0]):
            walk.skip(path, "shadowed", f"{title} reads files of one name only, and `{found[0]}` exists", found[0])
        elif walk.load(path, "always", f"{title} reads it at launch, nearest first", repeats=True):
            load_imports(walk, no_imports(title), path, "always")
    for config in (path for folder in walk.above for path in source.present(folder, layout.configs)):
        if any("://" in item for item in strings(source.documents[config].value("instructions"))):
            walk.note(f"`instructions` in `{config}` names a URL, whose text is not fetched and not counted.")
        for path in source.once(_instructions, walk.launch, config):
            walk.load(path, "always", f"`instructions` in `{config}` names it")
    listing = source.once(_listing, walk.launch, layout)
    walk.take(listing, "always")
    if any(item.cause == "shadowed" for item in listing.skipped):
        walk.note(f"Of two skills with one name {title} keeps either; the one shown is assumed.")


def load_on_path(walk: Walk, layout: Layout) -> None:
    reason = f"{layout.title} adds it once a file in its folder is read, nearest first"
    for folder in reversed(walk.below):
        found = walk.source.present(folder, NAMES)
        walk.load_first(found, "on-path", reason, f"{layout.title} reads one file per folder")


def _instructions(source: Source, launch: str, config: str) -> list[str]:
    """Each pattern is tried in every folder from the launch folder up to the root."""
    patterns, folders = strings(source.documents[config].value("instructions")), paths.lineage(launch)[::-1]
    found = (path for pattern in patterns for folder in folders for path in source.expand(folder, pattern))
    return list(islice(found, MAX_CHAIN_FILES + 1))


def _listing(source: Source, launch: str, layout: Layout) -> Offer:
    offer = Offer(source, launch)
    for folder in paths.lineage(launch):
        for path in source.files_in(folder, layout.skill_folders, "/SKILL.md"):
            _list_skill(offer, path, layout.title)
        for path in source.files_in(folder, layout.subagent_folders, ".md"):
            header = source.documents[path].header
            if header.get("mode") == "primary" or header.get("disable") is True:
                offer.skip(path, "manual", NOT_OFFERED)
            else:
                list_subagents(offer, [path])
    offer.skip_commands(layout.command_folders)
    return offer


def _list_skill(offer: Offer, path: str, title: str) -> None:
    document = as_mended(offer.source.documents[path], _with_blocks)
    is_refused = lacks_identity(offer, path, title, mended=document) or repeats_a_key(offer, path, title)
    if not is_refused and is_first_named(offer, path, name := document.header_text("name")):
        offer.add_listed(path, "skill", name, document.header_text("description"), ONLY_LISTED)


def _with_blocks(header: str) -> str:
    """It makes a block of each value with a colon, and its parser passes over a tab before a key."""
    return WITH_A_COLON.sub(r"\1 |-\n  ", header.replace("\n\t", "\n"))


def read_permissions(name: str, config: Document) -> Iterator[Permission]:
    """`permission` is one effect, or a table of tools, each with an effect or a table of patterns."""
    for tool, patterns in _as_table(config.value("permission")).items():
        for pattern, effect in _as_table(patterns).items():
            if effect in ("allow", "ask", "deny"):
                rule = tool if pattern == "*" else f"{tool}({pattern})"
                breadth = _breadth(tool, pattern) if effect == "allow" else ""
                yield Permission(effect, rule, config.value_line("permission", tool, pattern), breadth)


def _as_table(value: object) -> dict[str, Any]:
    return {"*": value} if isinstance(value, str) else mapping(value)


def _breadth(tool: str, pattern: str) -> str:
    if tool == pattern == "*":
        return permissions.ANY_TOOL
    return permissions.breadth_of_pattern(pattern) if tool == "bash" else ""


AGENT = Agent(
    "opencode",
    "OpenCode",
    [
        Place(r"opencode\.jsonc?", "config"),
        skills_in(r"\.opencode/skills?"),
        Place(r"\.opencode/commands?/.+\.md", "command"),
        Place(r"\.opencode/agents?/.+\.md", "subagent"),
    ],
    load,
    entry_names=lambda source, config: ["CONTEXT.md"],
    skill_folders=LAYOUT.skill_folders,
    configs=[
        ConfigFormat(name, servers="mcp", file_list="instructions", server_timeouts={"timeout": "milliseconds"})
        for name in ("opencode.json", "opencode.jsonc")
    ],
    permissions=read_permissions,
    tested_version="1.19.5",
)
