"""OpenAI Codex CLI: one file per folder down to the launch folder, within one byte budget."""

import re

from scopeatlas.agents import claude_setup
from scopeatlas.agents.agent import Agent, Place, skills_in
from scopeatlas.agents.codex_permissions import permissions
from scopeatlas.agents.formats import ChainLimit, ConfigFormat, EntrySetting, HookFormat, IgnoredKey, Repair
from scopeatlas.agents.imports import load_imports, no_imports
from scopeatlas.agents.offer import Offer
from scopeatlas.agents.skills import (
    ONLY_LISTED,
    as_mended,
    is_past_length,
    lacks_identity,
    repeats_a_key,
    skill_name,
    visible_skill_files,
)
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import Walk
from scopeatlas.model import paths
from scopeatlas.model.data import mapping, strings

TITLE = "Codex"
CONFIG = ".codex/config.toml"
NAMES = ("AGENTS.override.md", "AGENTS.md")
DEFAULT_BUDGET = 32_768
DESCRIPTION_CHARACTERS = 1024
LIST_CHARACTERS = 8_000
MENDED_VALUE = re.compile(r"""^([^:\n]++:[ \t]++)((?=[\[{@`]|[^"'|>\n].*: ).++)""", re.M)
HOOKS = ".codex/hooks.json"
SKILL_FOLDERS = (".agents/skills", ".codex/skills")
EVENTS = """SessionStart SessionEnd UserPromptSubmit PreToolUse PermissionRequest PostToolUse PreCompact PostCompact
    SubagentStart SubagentStop Stop Interrupt""".split()
USER_ONLY_KEYS = [
    IgnoredKey(key, "it has no effect", "Remove it; each user can set it in `~/.codex/config.toml`.")
    for key in ("notify", "openai_base_url", "otel", "profile", "profiles")
]
IMPORTS = no_imports(TITLE)


def load(walk: Walk) -> None:
    source, project = walk.source, walk.project()
    budget, names = _settings(walk, project)
    describes = _describes_skills(source, project)
    left = budget
    spent = f"the files above it have spent the budget of {budget:,} bytes" if budget else "the byte budget is set to 0"
    for folder in project:
        candidates = source.present(folder, names)
        for hidden in candidates[1:]:
            walk.skip(
                hidden, "shadowed", f"Codex reads one file per folder, and `{candidates[0]}` comes first", candidates[0]
            )
        for path in candidates[:1]:
            if left <= 0 and not source.documents[path].is_blank:
                walk.skip(path, "over-budget", spent)
            elif scope := walk.load(path, "always", _reason(path), limit=left, repeats=True):
                left -= scope.loaded_bytes
                load_imports(walk, IMPORTS, path, "always")
        walk.take(source.once(_listing, folder, describes), "always")
    if walk.listed_bytes > LIST_CHARACTERS:
        walk.note("Codex shortens its skill list to 2% of the context window; the listed cost is that before the cut.")
    for folder in walk.below:
        for path in source.present(folder, names)[:1]:
            walk.skip(
                path, "not-read", "it is below the launch folder: not injected, though the model may be led to read it"
            )


def _reason(path: str) -> str:
    name = paths.basename(path)
    if name not in NAMES:
        return f"`{name}` is a configured fallback name (the project is assumed to be trusted)"
    return "Codex takes one file from each folder between the project root and the launch folder"


def _settings(walk: Walk, project: list[str]) -> tuple[int, tuple[str, ...]]:
    budget, fallbacks = DEFAULT_BUDGET, []
    for folder in project:
        config = walk.source.config(folder, CONFIG)
        if type(configured := config.value("project_doc_max_bytes")) is int:
            budget = max(configured, 0)
            walk.note(f"`{paths.join(folder, CONFIG)}` sets the byte budget; the project is assumed to be trusted.")
        if config.value("project_doc_fallback_filenames") is not None:
            fallbacks = fallback_names(walk.source, paths.join(folder, CONFIG))
    return budget, tuple(dict.fromkeys([*NAMES, *fallbacks]))


def fallback_names(source: Source, config: str) -> list[str]:
    return [
        name for name in strings(source.documents[config].value("project_doc_fallback_filenames")) if "/" not in name
    ]


def _describes_skills(source: Source, project: list[str]) -> bool:
    """By default a skill is listed by its name and path alone."""
    settings = (source.config(folder, CONFIG).value("features", "omit_skill_descriptions") for folder in project[::-1])
    return next((setting for setting in settings if setting is not None), True) is False


def _listing(source: Source, folder: str, describes: bool) -> Offer:
    offer = Offer(source, folder)
    for path in visible_skill_files(source, folder, SKILL_FOLDERS):
        _list_skill(offer, path, describes)
    for path in source.files_in(folder, [".codex/agents"], ".toml", depth=1):
        data = mapping(source.documents[path].data)
        if missing := [f"`{key}`" for key in ("name", "description", "developer_instructions") if not data.get(key)]:
            offer.skip(path, "unreadable", f"Codex needs {' and '.join(missing)} in a subagent")
        else:
            offer.add_listed(path, "subagent", str(data["name"]), str(data["description"]), ONLY_LISTED)
    return offer


def _list_skill(offer: Offer, path: str, describes: bool) -> None:
    source, document = offer.source, as_mended(offer.source.documents[path], _with_quotes)
    if lacks_identity(offer, path, TITLE, ["description"], document) or is_past_length(offer, path, TITLE, name=64):
        return
    if repeats_a_key(offer, path, TITLE, ("name", "description")):
        return
    if source.tree.locate(path)[1] != paths.join(source.tree.locate(paths.parent(path))[1], "SKILL.md"):
        offer.skip(path, "unreadable", "Codex follows a symlink to a skill's folder, but not to its `SKILL.md`")
    elif _is_manual(source, paths.parent(path)):
        offer.skip(path, "manual", "its `agents/openai.yaml` turns implicit invocation off")
    else:
        short_path = paths.below(path, offer.folder).split("/", 2)[2]
        description = document.header_text("description")[:DESCRIPTION_CHARACTERS] if describes else ""
        reason = ONLY_LISTED if describes else f"{ONLY_LISTED}; by default Codex lists no description"
        offer.add_listed(
            path, "skill", skill_name(path, document), description + short_path, reason, is_described=describes
        )


def _with_quotes(header: str) -> str:
    from scopeatlas.parse.frontmatter import with_quotes

    return with_quotes(header, MENDED_VALUE)


def _is_manual(source: Source, skill: str) -> bool:
    policies = (source.yaml(path).get("policy") for path in source.present(skill, ["agents/openai.yaml"]))
    return any(mapping(policy).get("allow_implicit_invocation") is False for policy in policies)


AGENT = Agent(
    "codex",
    TITLE,
    [
        Place(r"AGENTS(?:\.override)?\.md", "entry"),
        skills_in(r"\.codex/skills"),
        skills_in(r"\.agents/skills", own=False),
        Place(r"\.codex/(?:config\.toml|hooks\.json|rules/[^/]+\.rules)", "config"),
        Place(r"\.codex/agents/[^/]+\.toml", "subagent"),
    ],
    load,
    launches_at_target=True,
    entry_names=fallback_names,
    exact_names=NAMES,
    skill_folders=SKILL_FOLDERS,
    hooks=HookFormat(
        ".codex",
        EVENTS,
        ".codex-plugin",
        options=["state"],
        files=[HOOKS, CONFIG],
        tool_events=["PreToolUse", "PostToolUse"],
        misnamed_tools=dict.fromkeys(["bash", "shell", "exec_command"], "Bash"),
        bracketed_tools=claude_setup.BRACKETED_TOOLS,
    ),
    configs=[
        ConfigFormat(
            CONFIG,
            servers="mcp_servers",
            ignored=USER_ONLY_KEYS,
            server_timeouts={"startup_timeout_sec": "seconds", "tool_timeout_sec": "seconds"},
        ),
        ConfigFormat(HOOKS, is_strict_json=True),
    ],
    repairs=[
        Repair("unreadable", r"SKILL\.md", "Give it a `description` and a short `name`, in a file that is no symlink."),
        Repair("over-budget", r".*", f"Or raise `project_doc_max_bytes` in `{CONFIG}`."),
    ],
    permissions=permissions,
    entry_setting=EntrySetting(CONFIG, 'project_doc_fallback_filenames = ["NAME"]', ["CLAUDE.md", "GEMINI.md"]),
    chain_limit=ChainLimit(DEFAULT_BUDGET, CONFIG, "project_doc_max_bytes"),
    tested_version="0.177.3",
)
