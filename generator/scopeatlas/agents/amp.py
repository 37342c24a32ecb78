"""Amp: one file per folder, and the files it mentions, which may scope themselves with `globs`."""

from collections.abc import Iterator
from dataclasses import replace

from scopeatlas.agents import permissions
from scopeatlas.agents.agent import Agent, Place
from scopeatlas.agents.formats import ConfigFormat
from scopeatlas.agents.globs import Globs
from scopeatlas.agents.imports import ImportRules, import_tree, intended_path
from scopeatlas.agents.offer import Offer
from scopeatlas.agents.skills import plain_skills
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import WHEN, Walk
from scopeatlas.model import paths
from scopeatlas.model.chain import Skipped
from scopeatlas.model.data import mapping, sequence, strings
from scopeatlas.model.document import Document
from scopeatlas.model.powers import Effect, Permission

NAMES = ("AGENTS.md", "AGENT.md", "CLAUDE.md")
EFFECTS: dict[str, Effect] = {"allow": "allow", "ask": "ask", "reject": "deny"}
SKILL_FOLDERS = (".agents/skills", ".claude/skills")
IMPORTS = ImportRules(
    "Amp",
    "raw",
    hops=5,
    read=lambda word: word if word.endswith("*") else intended_path(word),
    skips_code_blocks=True,
    expands_globs=True,
    remark=" (depth and tokenising assumed)",
)


def load(walk: Walk) -> None:
    source = walk.source
    for folder, mode in walk.folders():
        found = source.present(folder, NAMES)
        if walk.load_first(found, mode, f"Amp reads it {WHEN[mode]}", "Amp reads one file per folder"):
            walk.take_all(source.once(_mentions, found[0]), mode)
    walk.take(source.once(plain_skills, walk.launch, SKILL_FOLDERS), "always")


def _mentions(source: Source, entry: str) -> Offer:
    offer = Offer(source, paths.parent(entry))
    scoped: dict[str | None, Globs] = {}
    for outcome in import_tree(source, IMPORTS, entry, set()):
        if isinstance(outcome, Skipped):
            offer.skipped.append(outcome)
        elif written := strings(source.documents[outcome.path].header.get("globs")):
            rooted = tuple(_from_root(pattern, paths.parent(outcome.path)) for pattern in written)
            scoped[outcome.path] = Globs("anchored", paths.ROOT, rooted)
            offer.add_matching(outcome.path, "globs", scoped[outcome.path], imported_by=outcome.imported_by)
        elif globs := scoped.get(outcome.imported_by):
            # A file comes with the one that mentions it.
            scoped[outcome.path] = globs
            offer.add(replace(outcome, globs=globs))
        else:
            offer.add(outcome)
    return offer


def _from_root(pattern: str, folder: str) -> str:
    if pattern.startswith(("./", "../")):
        return paths.normalize(folder, pattern) or pattern
    return pattern if pattern.startswith("**/") else f"**/{pattern}"


def _permissions(name: str, settings: Document) -> Iterator[Permission]:
    yield from permissions.mode(settings, ("amp.dangerouslyAllowAll",), {True: ("allow", permissions.ANY_TOOL)})
    yield from permissions.listed(settings, ("amp.tools.disable",), "deny")
    for position, entry in enumerate(map(mapping, sequence(settings.value("amp.permissions")))):
        if effect := EFFECTS.get(str(entry.get("action"))):
            tool = str(entry.get("tool"))
            patterns = [pattern for value in mapping(entry.get("matches")).values() for pattern in strings(value)]
            for pattern in patterns or ["*"]:
                breadth = permissions.breadth_of_pattern(pattern) if effect == "allow" and tool in ("Bash", "*") else ""
                yield Permission(
                    effect, f"{tool}({pattern})", settings.value_line("amp.permissions", position), breadth
                )


AGENT = Agent(
    "amp",
    "Amp",
    [Place(r"AGENT\.md", "entry"), Place(r"\.amp/settings\.json", "config")],
    load,
    permissions=_permissions,
    follows_imports=True,
    skill_folders=SKILL_FOLDERS,
    configs=[ConfigFormat(".amp/settings.json", servers="amp.mcpServers")],
)
