"""Gemini CLI: every configured name in every folder, with imports pasted in place."""

import re
from collections.abc import Iterator

from scopeatlas.agents import claude_setup, permissions
from scopeatlas.agents.agent import Agent, Place, skills_in
from scopeatlas.agents.formats import ConfigFormat, EntrySetting, HookFormat, IgnoredKey
from scopeatlas.agents.imports import ImportRules, load_imports
from scopeatlas.agents.offer import Offer
from scopeatlas.agents.skills import ONLY_LISTED, is_first_named, lacks_identity, list_first, visible_skill_files
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import Walk
from scopeatlas.model import paths
from scopeatlas.model.chain import Mode
from scopeatlas.model.data import strings
from scopeatlas.model.document import Document
from scopeatlas.model.powers import Permission

TITLE = "Gemini CLI"
SETTINGS = ".gemini/settings.json"
SKILL_FOLDERS = (".agents/skills", ".gemini/skills")
EVENTS = """SessionStart SessionEnd BeforeAgent AfterAgent BeforeModel AfterModel BeforeToolSelection BeforeTool
    AfterTool PreCompress Notification""".split()
HOOK_OPTIONS = ("enabled", "disabled", "notifications")
IGNORED_SETTINGS = [
    IgnoredKey(
        "contextFileName", "that file does not load", "Move it to `context.fileName`.", unless="context.fileName"
    ),
    IgnoredKey("allowedTools", "these still need approval", "Move them to `tools.allowed`.", unless="tools.allowed"),
    IgnoredKey("coreTools", "every tool is offered", "Move them to `tools.core`.", is_guard=True, unless="tools.core"),
    IgnoredKey(
        "excludeTools", "these are offered", "Move them to `tools.exclude`.", is_guard=True, unless="tools.exclude"
    ),
    IgnoredKey("permissions", "these rules do not hold", "Use `tools.allowed` and `tools.exclude`.", is_guard=True),
]
IDENTITY_LINE = re.compile(r"^[ \t]*+(name|description):[ \t]*+(.+)", re.M)
NESTED_IMPORTS = ImportRules(
    TITLE,
    "raw",
    hops=5,
    read=lambda word: word if re.match(r"[A-Za-z./]", word) else None,
    base="opened",
    garbles_misses=True,
    repeats=True,
)
# The flat format has no depth limit; this one only keeps the recursion within bounds.
FLAT_IMPORTS = NESTED_IMPORTS._replace(hops=200, garbles_misses=False, repeats=False)


def load(walk: Walk) -> None:
    source = walk.source
    settings = source.config(walk.launch, SETTINGS)
    names = tuple(dict.fromkeys([*strings(settings.value("context", "fileName")), "GEMINI.md"]))
    imports = FLAT_IMPORTS if settings.value("context", "importFormat") == "flat" else NESTED_IMPORTS
    for path in sorted(path for folder in walk.project() for path in source.present(folder, names)):
        _load_file(walk, path, "always", imports)
    for path in (path for folder in walk.below for path in source.present(folder, names)):
        _load_file(walk, path, "on-path", NESTED_IMPORTS)
    for folder, _ in walk.folders():
        for path in source.present(folder, {"AGENTS.md"}.difference(names)):
            walk.skip(
                path, "not-read", f"Gemini CLI reads `AGENTS.md` only if `context.fileName` in `{SETTINGS}` names it"
            )
    walk.take(source.once(_listing, walk.launch), "always")


def _load_file(walk: Walk, path: str, mode: Mode, imports: ImportRules) -> None:
    """Context files are compared with each other only, so one that is also imported loads twice."""
    real = walk.source.tree.locate(path)[1]
    is_new = not any(scope.real_path == real and scope.imported_by is None for scope in walk.scopes)
    action = "reads it at launch" if mode == "always" else "adds it once a file in its folder is touched"
    reason = f"Gemini CLI {action}" + ("" if paths.basename(path) == "GEMINI.md" else "; `context.fileName` names it")
    if walk.load(path, mode, reason, repeats=is_new):
        load_imports(walk, imports, path, mode)


def configured_names(source: Source, config: str) -> list[str]:
    return strings(source.documents[config].value("context", "fileName"))


def _listing(source: Source, folder: str) -> Offer:
    offer = Offer(source, folder)
    for path in visible_skill_files(source, folder, SKILL_FOLDERS, depth=2):
        _list_skill(offer, path)
    for path in source.files_in(folder, [".gemini/agents"], ".md", depth=1):
        if paths.basename(path).startswith("_"):
            offer.skip(path, "manual", "Gemini CLI skips a subagent whose file name starts with `_`")
        elif not lacks_identity(offer, path, TITLE):
            offer.skip(path, "manual", "Gemini CLI lists a project's subagent only once the user has approved it")
    for path in source.files_in(folder, [".gemini/commands"], ".toml"):
        if source.documents[path].value("prompt"):
            offer.skip(path, "manual", "a command loads only when the user calls it")
        else:
            offer.skip(path, "unreadable", "Gemini CLI needs a `prompt` in a command")
    return offer


def _list_skill(offer: Offer, path: str) -> None:
    document = offer.source.documents[path]
    header = document.frontmatter
    # Where the header is not YAML, Gemini CLI picks the two keys from their lines.
    picked = (
        dict(IDENTITY_LINE.findall("\n".join(document.lines[: header.end_line]))) if header and header.error else {}
    )
    if picked.keys() == {"name", "description"}:
        if is_first_named(offer, path, picked["name"]):
            offer.add_listed(path, "skill", picked["name"], picked["description"], ONLY_LISTED)
    elif not lacks_identity(offer, path, TITLE):
        list_first(offer, path)


def _permissions(name: str, settings: Document) -> Iterator[Permission]:
    yield from permissions.listed(settings, ("tools", "exclude"), "deny")
    yield from permissions.listed(settings, ("tools", "allowed"), "allow", _breadth)
    yield from permissions.labelled(settings, ("mcp", "excluded"), "deny")
    yield from permissions.mode(
        settings, ("general", "defaultApprovalMode"), {"auto_edit": ("allow", ""), "plan": ("deny", "")}
    )
    yield from permissions.mode(settings, ("tools", "sandbox"), {True: ("deny", "")})


def _breadth(rule: str) -> str:
    tool, prefix = permissions.tool_and_argument(rule)
    # A rule for `eval` does not approve the command that follows it.
    is_shell = tool in ("run_shell_command", "ShellTool")
    return permissions.breadth_of_prefix(prefix) if is_shell and prefix != "eval" else ""


AGENT = Agent(
    "gemini",
    TITLE,
    [
        Place(r"GEMINI\.md", "entry"),
        skills_in(r"\.gemini/skills"),
        skills_in(r"\.agents/skills", own=False),
        Place(r"\.gemini/agents/[^/]+\.md", "subagent"),
        Place(r"\.gemini/commands/.+\.toml", "command"),
        Place(r"\.gemini/settings\.json", "config"),
    ],
    load,
    entry_names=configured_names,
    entry="GEMINI.md",
    exact_names=["GEMINI.md"],
    path_variables={"workspacePath": "project", "extensionPath": "plugin"},
    follows_imports=True,
    skill_folders=SKILL_FOLDERS,
    hooks=HookFormat(
        ".gemini",
        EVENTS,
        "gemini-extension.json",
        timeout_unit="milliseconds",
        options=HOOK_OPTIONS,
        files=[SETTINGS],
        takes_lone_group=True,
        tool_events=["BeforeTool", "AfterTool"],
        misnamed_tools={"Bash": "run_shell_command", "Edit": "replace", "Read": "read_file", "Write": "write_file"},
        bracketed_tools=[*claude_setup.BRACKETED_TOOLS, "run_shell_command"],
    ),
    configs=[
        ConfigFormat(
            SETTINGS,
            servers="mcpServers",
            stops_at_trailing_comma=True,
            ignored=IGNORED_SETTINGS,
            server_timeouts={"timeout": "milliseconds"},
        )
    ],
    permissions=_permissions,
    entry_setting=EntrySetting(SETTINGS, '{"context": {"fileName": ["NAME", "GEMINI.md"]}}', ["AGENTS.md"]),
    tested_version="0.72.0",
)
