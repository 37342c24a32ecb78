"""GitHub Copilot CLI, and what it shares with Copilot in VS Code."""

from scopeatlas.agents.agent import Agent, Place, skills_in
from scopeatlas.agents.globs import Dialect, Globs, split_patterns
from scopeatlas.agents.imports import ImportRules, load_imports, no_imports
from scopeatlas.agents.offer import Offer, Offered
from scopeatlas.agents.skills import ONLY_LISTED, plain_skills
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import Walk
from scopeatlas.model import paths
from scopeatlas.parse.setup import strings

TITLE = "Copilot CLI"
NAMES = (".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md")
FILE_NAMES = frozenset(map(paths.basename, NAMES))
SKILL_FOLDERS = (".github/skills", ".claude/skills", ".agents/skills")
IMPORTS = ImportRules(TITLE, "text", hops=5, remark=" (depth and tokenising assumed)")
NO_IMPORTS = no_imports(TITLE)
SHARED_PLACES = (
    Place(r"\.github/copilot-instructions\.md", "entry"),
    Place(r"\.github/instructions/.+\.md", "rule"),
    skills_in(r"\.github/skills"),
    Place(r"\.github/agents/[^/]+\.md", "subagent"),
    Place(r"\.github/hooks/[^/]+\.json", "config"),
    Place(r"\.mcp\.json", "config", own=False),
)


def load(walk: Walk) -> None:
    source = walk.source
    walk.note("Copilot promises no order; the one shown is assumed.")
    for folder, mode in walk.folders():
        for path in source.present(folder, NAMES):
            when = "at launch" if mode == "always" else "once a file in its folder is touched"
            if not walk.skips_twin(path, FILE_NAMES) and walk.load(path, mode, f"Copilot CLI reads it {when}"):
                load_imports(walk, NO_IMPORTS if path.endswith("GEMINI.md") else IMPORTS, path, mode)
        if folder in (paths.ROOT, walk.launch) or mode == "on-path":
            walk.take_all(source.once(instruction_files, folder, "anchored"), mode)
        else:
            for path in source.files_in(folder, [".github/instructions"], ".instructions.md"):
                walk.skip(path, "not-read", "Copilot CLI does not look between the root and the launch folder for it")
    walk.take_all(source.once(claude_rules, paths.ROOT, "anchored", " (assumed to be read)"), "always")
    walk.take(source.once(listing, paths.ROOT), "always")


def instruction_files(source: Source, folder: str, dialect: Dialect) -> Offer:
    offer = Offer(source, folder)
    for path in source.files_in(folder, [".github/instructions"], ".md"):
        document = source.documents[path]
        written = split_patterns(strings(document.header.get("applyTo")))
        if not path.endswith(".instructions.md"):
            offer.skip(path, "unreadable", "Copilot reads only `*.instructions.md` files in `.github/instructions`")
        elif dialect == "anywhere" and {"**", "**/*", "*"}.intersection(written):
            offer.add(Offered(path, "its `applyTo` covers everything, which VS Code takes for always"))
        elif written:
            is_nested = dialect == "anchored" and folder != paths.ROOT
            remark = f" (assumed to be relative to `{folder}`)" * is_nested
            offer.add_matching(path, "applyTo", Globs(dialect, folder, written), remark)
        elif dialect == "anywhere" and document.header_text("description"):
            reason = "without `applyTo`, the model decides from its description whether to read it"
            offer.add_listed(path, "rule", path, document.header_text("description"), reason)
        else:
            offer.skip(path, "manual", "it has no `applyTo`, so it is not attached by itself")
    return offer


def claude_rules(source: Source, folder: str, dialect: Dialect, remark: str) -> Offer:
    offer = Offer(source, folder)
    for path in source.files_in(folder, [".claude/rules"], ".md"):
        if written := split_patterns(strings(source.documents[path].header.get("paths"))):
            offer.add_matching(path, "paths", Globs(dialect, folder, written), remark)
        else:
            offer.add(Offered(path, f"a Claude rule without `paths`{remark}"))
    return offer


def listing(source: Source, folder: str) -> Offer:
    offer = plain_skills(source, folder, SKILL_FOLDERS)
    for path in source.files_in(folder, [".github/agents", ".github/chatmodes"], ".md", depth=1):
        document = source.documents[path]
        name = document.header_text("name") or paths.basename(path).partition(".")[0]
        if description := document.header_text("description"):
            offer.add_listed(path, "subagent", name, description, ONLY_LISTED)
        else:
            offer.skip(path, "manual", "a custom agent without a description loads only when the user picks it")
    return offer


AGENT = Agent("copilot", TITLE, [*SHARED_PLACES, Place(r"\.github/copilot/settings(?:\.local)?\.json", "config")], load)
