"""Claude Code: CLAUDE files, their imports and rules; AGENTS files only where no CLAUDE file is at launch."""

import re

from scopeatlas.agents.agent import Agent, Place, skills_in
from scopeatlas.agents.claude_listing import SETTINGS_FILES, listing, path_globs
from scopeatlas.agents.claude_permissions import permissions
from scopeatlas.agents.claude_setup import HOOKS, IGNORED_IN_HEADERS, SETTINGS, SUBAGENTS
from scopeatlas.agents.formats import ConfigFormat, Repair, RuleFormat, SizeAdvice
from scopeatlas.agents.globs import Globs
from scopeatlas.agents.imports import ImportRules, Obstacle, import_tree, load_imports, without_full_stop
from scopeatlas.agents.offer import Offer, Offered
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import Walk
from scopeatlas.model import paths
from scopeatlas.model.chain import Mode, Skipped
from scopeatlas.model.data import strings

TITLE = "Claude Code"
CLAUDE_NAMES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
AGENTS_NAMES = ("AGENTS.md", ".claude/AGENTS.md")
MAX_BYTES = 4 * 1024 * 1024
# 1% of a window of 200,000 tokens.
LIST_CHARACTERS = 8_000
IMPORTED_EXTENSIONS = frozenset(
    """adoc asciidoc latex md org rst tex text txt cfg conf config csv diff env gql graphql ini json lock log patch
    properties proto sql toml xml yaml yml astro cjs css cts ejs hbs htm html jade js jsx less mjs mts pug sass scss
    svelte ts tsx vue bash bat cmake cmd fish gradle make makefile ps1 sbt sh zsh c cc clj cljc cljs cpp cs cxx dart edn
    elm erb erl ex exs f f90 f95 for go h hpp hrl hs hxx java kt kts lhs lua ml mli php pl pm py pyi pyw r rake rb rs
    scala swift""".split()
)
SKILL_PLACE = "Move it to `.claude/skills/NAME/SKILL.md`."
AT_LAUNCH = "Claude Code reads it at launch"
ON_PATH = "Claude Code adds it once a file in its folder is touched"


def _read_import(word: str) -> str | None:
    return without_full_stop(word.partition("#")[0]) if re.match(r"[A-Za-z0-9._-]|~?/.", word) else None


def _excludes(source: Source, launch: str) -> Globs:
    written = (
        pattern for name in SETTINGS_FILES for pattern in strings(source.config(launch, name).value("claudeMdExcludes"))
    )
    # They are tested on absolute paths, so only a pattern that starts with `**` means the same on every machine.
    return Globs("anchored", paths.ROOT, tuple(pattern for pattern in written if pattern.startswith("**")))


def _refusal(source: Source, launch: str, path: str) -> str | None:
    if source.once(_excludes, launch).matches(path):
        return "`claudeMdExcludes` covers it"
    if source.tree.size(source.tree.locate(path)[1]) > MAX_BYTES:
        return "Claude Code skips a file of over 4 MiB"
    return None


def _import_rules(source: Source, launch: str) -> ImportRules:
    def refuse(path: str) -> Obstacle | None:
        if (suffix := paths.suffix(path)) and suffix[1:] not in IMPORTED_EXTENSIONS:
            repair = "Import a symlink to it whose name ends in `.md`, or rename it if no other tool reads it."
            return Obstacle(f"Claude Code does not import `{suffix}` files", repair)
        if not paths.is_within(source.tree.locate(path)[1], launch):
            return Obstacle("it is outside the launch folder, so Claude Code leaves it out until the user approves")
        reason = _refusal(source, launch, path)
        return Obstacle(reason) if reason else None

    return ImportRules(TITLE, "text", hops=4, read=_read_import, refuse=refuse)


def load(walk: Walk) -> None:
    source, launch = walk.source, walk.launch
    at_launch = [path for folder in walk.above for path in _claude_files(walk, folder)]
    for folder in walk.above:
        _load_files(walk, source.present(folder, CLAUDE_NAMES[:2]), "always", AT_LAUNCH)
        walk.take(source.once(_rules, folder, launch), "always", strips=True)
        _load_files(walk, source.present(folder, CLAUDE_NAMES[2:]), "always", AT_LAUNCH)
        _load_agents_files(walk, folder, "always", at_launch)
    for folder in walk.below:
        _load_files(walk, source.present(folder, CLAUDE_NAMES), "on-path", ON_PATH)
        walk.take(source.once(_rules, folder, launch), "on-path", strips=True)
        walk.take_matching(source.once(_rules, folder, launch), strips=True)
    for folder in walk.above:
        walk.take_matching(source.once(_rules, folder, launch), strips=True)
    for folder in walk.below:
        _load_agents_files(walk, folder, "on-path", at_launch or _claude_files(walk, folder))
    for folder, mode in walk.folders():
        walk.take_all(source.once(listing, folder, launch), mode)
    if sum(".claude/rules/" in scope.path for scope in walk.scopes) > 1:
        walk.note("Claude Code takes the rules of one folder in no fixed order; the order by name is assumed.")
    if walk.listed_bytes > LIST_CHARACTERS:
        walk.note(
            "Claude Code drops descriptions past 1% of the context window; the listed cost is that before the cut."
        )


def _claude_files(walk: Walk, folder: str) -> list[str]:
    """Those that turn AGENTS files off, which a blank or excluded one does not."""
    found = walk.source.present(folder, CLAUDE_NAMES)
    return [
        path for path in found if not (walk.is_blank(path, strips=True) or _refusal(walk.source, walk.launch, path))
    ]


def _load_files(walk: Walk, files: list[str], mode: Mode, reason: str) -> None:
    for path in files:
        if refusal := _refusal(walk.source, walk.launch, path):
            walk.skip(path, "over-budget" if "MiB" in refusal else "excluded", refusal)
        elif walk.load(path, mode, reason, strips=True):
            load_imports(walk, walk.source.once(_import_rules, walk.launch), path, mode, strips=True)


def _load_agents_files(walk: Walk, folder: str, mode: Mode, claude_files: list[str]) -> None:
    files = walk.source.present(folder, AGENTS_NAMES)
    if not claude_files:
        reason = "there is no CLAUDE file, so Claude Code reads AGENTS files (its default setting is assumed)"
        _load_files(walk, files, mode, reason)
        return
    for path in files:
        reason = f"`{claude_files[0]}` exists, so Claude Code does not read this AGENTS file by itself"
        walk.skip(path, "shadowed", reason, claude_files[0])


def _rules(source: Source, folder: str, launch: str) -> Offer:
    """Each file in a rule's import tree is judged by its own frontmatter."""
    offer, seen = Offer(source, folder), set[str]()
    for path in source.files_in(folder, [".claude/rules"], (".md", ".mdc", ".mdx", ".markdown", ".txt")):
        real = source.tree.locate(path)[1]
        if not path.endswith(".md"):
            offer.skip(path, "unreadable", "Claude Code reads only `.md` files in `.claude/rules`")
        elif refusal := _refusal(source, launch, path):
            offer.skip(path, "excluded", refusal)
        elif real != path and not paths.is_within(real, launch):
            offer.skip(
                path, "not-read", "it links outside the launch folder, so it is left out until the user approves"
            )
        else:
            _add_rule(offer, Offered(path, "a rule without `paths`, so it applies to every file"))
            for outcome in import_tree(source, source.once(_import_rules, launch), path, seen):
                if isinstance(outcome, Skipped):
                    offer.skipped.append(outcome)
                else:
                    _add_rule(offer, outcome)
    return offer


def _add_rule(offer: Offer, rule: Offered) -> None:
    header = offer.source.yaml_header(rule.path)
    if globs := path_globs(header, offer.folder):
        offer.add_matching(rule.path, "paths", globs, imported_by=rule.imported_by)
    elif header and header.error and not header.repaired:
        reason = "its frontmatter cannot be read, so it is assumed to apply to every file"
        offer.add(Offered(rule.path, reason, imported_by=rule.imported_by))
    else:
        offer.add(rule)


AGENT = Agent(
    "claude",
    TITLE,
    [
        Place(r"CLAUDE(?:\.local)?\.md|\.claude/AGENTS\.md", "entry"),
        Place(r"\.claude/rules/.+\.(?:md|mdc|mdx|markdown|txt)", "rule"),
        skills_in(r"\.claude/skills"),
        Place(r"\.claude/commands/.+\.md", "command"),
        Place(r"\.claude/agents/.+\.md", "subagent"),
        Place(r"\.claude/settings(?:\.local)?\.json", "config"),
        Place(r"\.claude/(?:skills/[^/]+\.md|hooks\.json|\.?mcp\.json)|\.claudeignore", "misplaced", own=False),
        Place(r"\.mcp\.json", "config", own=False),
    ],
    load,
    permissions=permissions,
    entry="CLAUDE.md",
    exact_names=["CLAUDE.md", "CLAUDE.local.md"],
    entry_folder=".claude",
    path_variables={"CLAUDE_SKILL_DIR": "skill"},
    follows_imports=True,
    skill_folders=[".claude/skills"],
    forgives_skill_headers=True,
    rules=RuleFormat((".claude/rules",), "paths", "always", invalid_yaml="repaired", dialect="gitignore"),
    hooks=HOOKS,
    subagents=SUBAGENTS,
    ignored_in_headers=IGNORED_IN_HEADERS,
    configs=[
        *SETTINGS,
        ConfigFormat(".mcp.json", servers="mcpServers", needs_server_type=True, is_strict_json=True),
        ConfigFormat(".claude-plugin/plugin.json", is_strict_json=True, required=["name"]),
        ConfigFormat(".claude-plugin/marketplace.json", is_strict_json=True),
    ],
    repairs=[
        Repair("unreadable", r"(\.claude/rules/.*)\.\w+", "Rename it to end in `.md`.", renamed=r"\1.md"),
        Repair("unreadable", r"\.claude/skills/[^/]+/.+/SKILL\.md", SKILL_PLACE),
        Repair("unreadable", r"(\.claude/skills/[^/]+)\.md", SKILL_PLACE, renamed=r"\1/SKILL.md"),
        Repair("misplaced", r"(\.claude/skills/[^/]+)\.md", SKILL_PLACE, renamed=r"\1/SKILL.md"),
        Repair("misplaced", r"\.claude/hooks\.json", "Move its hooks to `.claude/settings.json`."),
        Repair("misplaced", r"\.claude/\.?mcp\.json", "Move its servers to `.mcp.json` at the project's top."),
    ],
    size_advice=SizeAdvice(file_lines=200, file_characters=40_000, chain_characters=120_000),
    tested_version="2.1.358",
)
