"""Cursor: `.mdc` rules by type, and AGENTS and CLAUDE files side by side."""

from collections.abc import Iterator

from scopeatlas.agents import permissions
from scopeatlas.agents.agent import Agent, Place, skills_in
from scopeatlas.agents.cursor_header import misreadings
from scopeatlas.agents.formats import ConfigFormat, HookFormat, LinkScheme, Repair, RuleFormat, SizeAdvice
from scopeatlas.agents.globs import Globs, split_patterns
from scopeatlas.agents.offer import Offer, Offered
from scopeatlas.agents.skills import NOT_OFFERED, ONLY_LISTED, is_on, skill_files, skill_name
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import Walk
from scopeatlas.model import paths
from scopeatlas.model.chain import Mode
from scopeatlas.model.data import strings
from scopeatlas.model.document import Document
from scopeatlas.model.powers import Permission
from scopeatlas.parse.mdc import parse_mdc_header
from scopeatlas.repo.ignore import IgnorePatterns

NAMES = ("AGENTS.md", "CLAUDE.md", "CLAUDE.local.md")
SKILL_FOLDERS = (".cursor/skills", ".agents/skills", ".claude/skills", ".codex/skills", ".grok/skills")
MAX_BYTES = 102_400
DESCRIPTION_CHARACTERS = 1536
EVENTS = """sessionStart sessionEnd workspaceOpen beforeSubmitPrompt preToolUse postToolUse postToolUseFailure
    beforeShellExecution afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile afterFileEdit
    beforeTabFileRead afterTabFileEdit subagentStart subagentStop preCompact afterAgentResponse afterAgentThought
    stop""".split()
SWITCH = " (third-party compatibility is assumed to be on)"


def load(walk: Walk) -> None:
    source = walk.source
    walk.note("The order of Cursor's rules in the prompt is assumed.")
    for folder in walk.above:
        walk.take(source.once(_offer, folder), "always")
        for path in source.present(folder, [".cursorrules"]):
            if folder == paths.ROOT:
                walk.load(path, "always", "Cursor reads this legacy file at the root")
        _load_entry_files(walk, folder, "always")
    for folder in walk.above:
        walk.take_matching(source.once(_offer, folder))
    for folder in walk.below:
        walk.take_all(source.once(_offer, folder), "on-path")
        _load_entry_files(walk, folder, "on-path")
        if source.once(_offer, folder).always or source.once(_offer, folder).conditional:
            walk.note(f"The rules in `{folder}/.cursor` are assumed to apply only below `{folder}`.")
    for folder in (*walk.above[1:], *walk.below):
        for path in source.present(folder, [".cursorrules"]):
            walk.skip(path, "unreadable", "Cursor reads `.cursorrules` only at the root")


def _ignored(source: Source) -> IgnorePatterns:
    return IgnorePatterns(source.tree.read_text(".cursorignore").splitlines())


def _load_entry_files(walk: Walk, folder: str, mode: Mode) -> None:
    for path in walk.source.present(folder, NAMES):
        if walk.source.once(_ignored).covers(path):
            walk.skip(path, "excluded", "`.cursorignore` covers it", ".cursorignore")
        elif not walk.skips_twin(path, NAMES):
            reason = "Cursor reads it " + ("on opening" if mode == "always" else "once a file in its folder is touched")
            if not path.endswith("AGENTS.md"):
                reason += SWITCH
            walk.load(path, mode, reason, limit=MAX_BYTES, repeats=True)


def _offer(source: Source, folder: str) -> Offer:
    offer = Offer(source, folder)
    for path in source.files_in(folder, [".cursor/rules"], (".md", ".mdc")):
        _add_rule(offer, path)
    for path in skill_files(source, folder, SKILL_FOLDERS, depth=7):
        document = source.documents[path]
        written = split_patterns(strings(document.header.get("paths") or document.header.get("globs")))
        if is_on(document.header.get("disable-model-invocation")):
            offer.skip(path, "manual", NOT_OFFERED)
        else:
            shown = document.header_text("description")[:DESCRIPTION_CHARACTERS]
            globs = Globs("anchored", folder, written) if written else None
            offer.add_listed(path, "skill", skill_name(path, document), shown, _listed_reason(path, folder), globs)
    for path in source.files_in(folder, (".cursor/agents", ".claude/agents", ".grok/agents"), ".md", depth=1):
        document = source.documents[path]
        name = document.header_text("name") or paths.basename(path).removesuffix(".md")
        offer.add_listed(path, "subagent", name, document.header_text("description"), _listed_reason(path, folder))
    for path in source.files_in(folder, [".cursor/commands"], ".md"):
        offer.skip(path, "manual", "a command is assumed to load only when the user calls it")
    return offer


def _listed_reason(path: str, folder: str) -> str:
    return ONLY_LISTED if paths.below(path, folder).startswith((".cursor/", ".agents/")) else ONLY_LISTED + SWITCH


def _add_rule(offer: Offer, path: str) -> None:
    header = parse_mdc_header(offer.source.documents[path].text)
    if not path.endswith(".mdc"):
        offer.skip(path, "unreadable", "Cursor reads only `.mdc` files in `.cursor/rules`")
    elif header is None:
        offer.skip(path, "unreadable", "Cursor drops an `.mdc` file that does not start with frontmatter")
    elif header.data.get("alwaysApply") is True:
        offer.add(Offered(path, "it has `alwaysApply: true`"))
    elif written := split_patterns(strings(header.data.get("globs"))):
        remark = "" if offer.folder == paths.ROOT else f" (assumed to be relative to `{offer.folder}`)"
        if any(pattern.startswith(('["', "['")) or pattern.endswith(('"', "'")) for pattern in written):
            remark = " (the brackets and quotes are assumed to count as part of each pattern)"
        offer.add_matching(path, "globs", Globs("anchored", offer.folder, written), remark)
    elif description := "".join(strings(header.data.get("description"))):
        reason = "the model decides from its description whether to read it"
        offer.add_listed(path, "rule", paths.basename(path), description[:DESCRIPTION_CHARACTERS], reason)
    else:
        offer.skip(path, "manual", "without `alwaysApply`, `globs` or a description it loads only when @-mentioned")


def _permissions(name: str, config: Document) -> Iterator[Permission]:
    yield from permissions.listed(config, ("permissions", "deny"), "deny")
    yield from permissions.listed(config, ("permissions", "allow"), "allow", _breadth)


def _breadth(rule: str) -> str:
    tool, prefix = permissions.tool_and_argument(rule)
    return permissions.breadth_of_prefix(prefix.rstrip("*: ")) if tool == "Shell" else ""


AGENT = Agent(
    "cursor",
    "Cursor",
    [
        Place(r"\.cursorrules", "entry"),
        Place(r"\.cursor/rules/.+\.mdc?", "rule"),
        skills_in(r"\.cursor/skills"),
        skills_in(r"\.(?:agents|grok)/skills", own=False),
        Place(r"\.cursor/agents/[^/]+\.md", "subagent"),
        Place(r"\.grok/agents/[^/]+\.md", "subagent", own=False),
        Place(r"\.cursor/commands/.+\.md", "command"),
        Place(r"\.cursor/(?:mcp|hooks|cli)\.json", "config"),
    ],
    load,
    permissions=_permissions,
    endings={".mdc": "rule"},
    link_scheme=LinkScheme("mdc:", ".cursor/"),
    skill_folders=SKILL_FOLDERS,
    rules=RuleFormat(
        (".cursor/rules",),
        "globs",
        "manual",
        always_key="alwaysApply",
        spelling="bare",
        misreadings=misreadings,
        endings=(".mdc",),
        always_line="alwaysApply: true",
    ),
    hooks=HookFormat(
        ".cursor",
        EVENTS,
        ".cursor-plugin",
        "refused",
        needs_version=True,
        files=[".cursor/hooks.json", ".claude/settings*.json"],
    ),
    configs=[ConfigFormat(".cursor/mcp.json", servers="mcpServers")],
    repairs=[
        Repair(
            "unreadable",
            r"(\.cursor/rules/.*)\.md",
            "Rename it to end in `.mdc`, with `alwaysApply`, `globs` or `description` in a header.",
            renamed=r"\1.mdc",
        ),
        Repair(
            "unreadable", r"\.mdc", "Start it with a header that holds `alwaysApply: true`, `globs` or a `description`."
        ),
        Repair("unreadable", r"\.cursor/\.cursorrules", "Move its text to an `AGENTS.md` beside the `.cursor` folder."),
        Repair("unreadable", r"\.cursorrules", "Move its text to an `AGENTS.md` in this folder."),
        Repair("misplaced", r"(\.cursor/commands/.+)\.mdc", "Rename it to end in `.md`.", renamed=r"\1.md"),
        Repair("misplaced", r"\.cursor/(?!rules/)(?:[^/]+/)?[^/]+\.mdc", "Move it to `.cursor/rules`."),
    ],
    size_advice=SizeAdvice(file_lines=500),
)
