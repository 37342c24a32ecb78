"""The skills, commands and subagents that Claude Code lists."""

from scopeatlas.agents.globs import Globs, split_patterns
from scopeatlas.agents.offer import Offer
from scopeatlas.agents.skills import ONLY_LISTED, is_on, lacks_identity, skill_files, skill_name
from scopeatlas.agents.source import Source
from scopeatlas.model import paths
from scopeatlas.model.document import Frontmatter
from scopeatlas.parse.setup import mapping, strings

SETTINGS_FILES = (".claude/settings.json", ".claude/settings.local.json")
DESCRIPTION_CHARACTERS = 1536


def path_globs(header: Frontmatter | None, base: str) -> Globs | None:
    """The `paths` of a rule or skill; None when they leave it unscoped."""
    globs = Globs("gitignore", base, split_patterns(strings(header.data.get("paths")) if header else []))
    return globs if set(globs.patterns) - {"**"} or globs.is_past_limit else None


def listing(source: Source, folder: str, launch: str) -> Offer:
    offer = Offer(source, folder)
    if ".claude" not in source.tree.entries(folder):
        return offer
    overrides = {
        k: v for name in SETTINGS_FILES for k, v in mapping(source.config(launch, name).value("skillOverrides")).items()
    }
    skills = {path: skill_name(path, source.documents[path]) for path in _skill_files(offer)}
    for path, name in skills.items():
        _list(offer, path, "skill", name, overrides.get(name))
    by_name = {name: path for path, name in skills.items()}
    for path in source.files_in(folder, [".claude/commands"], ".md"):
        name = paths.below(path, paths.join(folder, ".claude/commands")).removesuffix(".md").replace("/", ":")
        if name in by_name:
            offer.skip(path, "shadowed", f"the skill `{name}` has the same name and wins", by_name[name])
        else:
            _list(offer, path, "command", name, overrides.get(name))
    if paths.is_within(launch, folder):
        _list_subagents(offer)
    return offer


def _skill_files(offer: Offer) -> list[str]:
    source, place = offer.source, paths.join(offer.folder, ".claude/skills")
    found = skill_files(source, offer.folder, [".claude/skills"])
    for path in source.files_in(offer.folder, [".claude/skills"], ".md", depth=1):
        offer.skip(path, "unreadable", "Claude Code reads a skill only from `NAME/SKILL.md`, not from a loose file")
    for path in skill_files(source, offer.folder, [".claude/skills"], depth=4):
        top = paths.join(place, paths.below(path, place).partition("/")[0])
        if source.tree.is_file(f"{top}/.claude-plugin/plugin.json") and path not in found:
            found.append(path)
        elif f"{top}/SKILL.md" not in found:
            offer.skip(path, "unreadable", "Claude Code looks for skills only one folder below `.claude/skills`")
    return found


def _list(offer: Offer, path: str, kind: str, name: str, override: object) -> None:
    document = offer.source.documents[path]
    if is_on(document.header.get("disable-model-invocation")) or override in ("user-invocable-only", "off"):
        offer.skip(path, "manual", "the model is not offered it, so its description costs nothing")
        return
    description = document.header_text("description") or next((block.text for block in document.blocks), "")
    shown = "" if override == "name-only" else description + document.header_text("when_to_use")
    globs = path_globs(document.frontmatter, offer.folder) if kind == "skill" else None
    remark = " (name assumed)" if kind == "command" and ":" in name else ""
    offer.add_listed(path, kind, name, shown[:DESCRIPTION_CHARACTERS], ONLY_LISTED + remark, globs)


def _list_subagents(offer: Offer) -> None:
    for path in offer.source.files_in(offer.folder, [".claude/agents"], ".md"):
        document = offer.source.documents[path]
        name = document.header_text("name")
        if lacks_identity(offer, path, "Claude Code"):
            continue
        if ":" in name or name.startswith("-"):
            reason = "Claude Code skips a subagent whose name holds `:` or starts with `-`"
            offer.skip(path, "unreadable", reason, line=document.header_line("name"))
        else:
            offer.add_listed(path, "subagent", name, document.header_text("description"), ONLY_LISTED)
