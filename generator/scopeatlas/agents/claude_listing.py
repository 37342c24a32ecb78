"""The skills, commands and subagents that Claude Code lists."""

from scopeatlas.agents.globs import Globs, split_patterns
from scopeatlas.agents.offer import Offer
from scopeatlas.agents.skills import NOT_OFFERED, ONLY_LISTED, is_on, lacks_identity, skill_files, skill_name
from scopeatlas.agents.source import Source
from scopeatlas.model import paths
from scopeatlas.model.data import mapping, strings
from scopeatlas.model.document import Frontmatter

SETTINGS_FILES = (".claude/settings.json", ".claude/settings.local.json")
DESCRIPTION_CHARACTERS = 1536


def path_globs(header: Frontmatter | None, base: str) -> Globs | None:
    """The `paths` of a rule or skill; None when they leave it unscoped."""
    globs = Globs("gitignore", base, split_patterns(strings(header.data.get("paths")) if header else []))
    return globs if set(globs.patterns) - {"**"} or globs.is_past_limit else None


def _settings(source: Source, launch: str) -> tuple[dict[str, object], int]:
    """The overrides by skill name, and where a description is cut."""
    overrides, characters = dict[str, object](), DESCRIPTION_CHARACTERS
    for settings in (source.config(launch, name) for name in SETTINGS_FILES):
        overrides |= mapping(settings.value("skillOverrides"))
        if type(configured := settings.value("skillListingMaxDescChars")) is int:
            characters = max(configured, 0)
    return overrides, characters


def listing(source: Source, folder: str, launch: str) -> Offer:
    offer = Offer(source, folder)
    if ".claude" not in source.tree.entries(folder):
        return offer
    is_nested = not paths.is_within(launch, folder)
    taken = source.once(_launch_names, launch) if is_nested else ()
    nearer = {} if is_nested else _nearer(source, folder, launch)
    skills = _skills(offer)
    for path, name in skills.items():
        if not _is_shadowed(offer, path, nearer):
            _list(offer, launch, path, "skill", f"{paths.below(folder, launch)}:{name}" if name in taken else name)
    by_name = {name: path for path, name in skills.items()}
    for path in source.files_in(folder, [".claude/commands"], ".md"):
        name = paths.below(path, paths.join(folder, ".claude/commands")).removesuffix(".md").replace("/", ":")
        if is_nested:
            offer.skip(path, "manual", "Claude Code lists a folder's commands only when it is launched there")
        elif name in by_name:
            offer.skip(path, "shadowed", f"the skill `{name}` has the same name and wins", by_name[name])
        elif not _is_shadowed(offer, path, nearer):
            _list(offer, launch, path, "command", name)
    if not is_nested:
        _list_subagents(offer, launch)
    return offer


def _nearer(source: Source, folder: str, launch: str) -> dict[str, str]:
    """The skills and commands between a folder and the launch folder, by their paths in their own folders."""
    between = paths.lineage(launch)[len(paths.lineage(folder)) :]
    places = (".claude/skills", ".claude/commands")
    return {paths.below(path, each): path for each in between for path in source.files_in(each, places, ".md")}


def _is_shadowed(offer: Offer, path: str, nearer: dict[str, str]) -> bool:
    winner = nearer.get(paths.below(path, offer.folder))
    if winner:
        offer.skip(path, "shadowed", f"`{winner}` has the same name and is nearer", winner)
    return winner is not None


def _launch_names(source: Source, launch: str) -> set[str]:
    return {name for folder in paths.lineage(launch) for name in _skills(Offer(source, folder)).values()}


def _skills(offer: Offer) -> dict[str, str]:
    """Each skill's name by its path. A plugin that is kept among the skills puts its own name first."""
    source, place = offer.source, paths.join(offer.folder, ".claude/skills")
    found = {
        path: skill_name(path, source.documents[path]) for path in skill_files(source, offer.folder, [".claude/skills"])
    }
    for path in source.files_in(offer.folder, [".claude/skills"], ".md", depth=1):
        offer.skip(path, "unreadable", "Claude Code reads a skill only from `NAME/SKILL.md`, not from a loose file")
    for path in skill_files(source, offer.folder, [".claude/skills"], depth=4):
        top = paths.join(place, paths.below(path, place).partition("/")[0])
        plugin = source.config(top, ".claude-plugin/plugin.json").value("name")
        if plugin and path not in found:
            found[path] = f"{plugin}:{skill_name(path, source.documents[path])}"
        elif f"{top}/SKILL.md" not in found:
            offer.skip(path, "unreadable", "Claude Code looks for skills only one folder below `.claude/skills`")
    return found


def _list(offer: Offer, launch: str, path: str, kind: str, name: str) -> None:
    overrides, characters = offer.source.once(_settings, launch)
    document, override = offer.source.documents[path], overrides.get(name)
    if is_on(document.header.get("disable-model-invocation")) or override in ("user-invocable-only", "off"):
        offer.skip(path, "manual", NOT_OFFERED)
        return
    description = document.header_text("description") or next((block.text for block in document.blocks), "")
    shown = "" if override == "name-only" else description + document.header_text("when_to_use")
    # A skill below the launch folder is listed once its folder is touched, whatever its `paths` are.
    is_scoped = kind == "skill" and paths.is_within(launch, offer.folder)
    globs = path_globs(document.frontmatter, offer.folder) if is_scoped else None
    offer.add_listed(path, kind, name, shown[:characters], ONLY_LISTED, globs)


def _list_subagents(offer: Offer, launch: str) -> None:
    source = offer.source
    nearer = {
        source.documents[path].header_text("name"): path
        for folder in paths.lineage(launch)[len(paths.lineage(offer.folder)) :]
        for path in source.files_in(folder, [".claude/agents"], ".md")
    }
    for path in source.files_in(offer.folder, [".claude/agents"], ".md"):
        document = source.documents[path]
        name = document.header_text("name")
        if lacks_identity(offer, path, "Claude Code"):
            continue
        if ":" in name or name.startswith("-"):
            reason = "Claude Code skips a subagent whose name holds `:` or starts with `-`"
            offer.skip(path, "unreadable", reason, line=document.header_line("name"))
        elif name in nearer:
            offer.skip(path, "shadowed", f"`{nearer[name]}` has the same name and is nearer", nearer[name])
        else:
            offer.add_listed(path, "subagent", name, document.header_text("description"), ONLY_LISTED)
