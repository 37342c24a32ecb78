"""Files that get the name, the header or the link by which an agent finds them."""

import re
from collections.abc import Sequence

from scopeatlas.agents.agent import Agent
from scopeatlas.agents.claude import CLAUDE_NAMES
from scopeatlas.agents.formats import Repair, RuleFormat
from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.chain import Skipped
from scopeatlas.model.context import ContextFile
from scopeatlas.model.diagnostic import Edit
from scopeatlas.model.document import Document
from scopeatlas.rules.loading.standing import is_sample
from scopeatlas.rules.repairs.headers import described_header, inserting
from scopeatlas.rules.repairs.scopes import rescoping, scope_key


def renaming(atlas: Atlas, path: str, new: str) -> list[Edit]:
    """None where the new name is taken, or another file leads to the old one."""
    file, name = atlas.files.get(path), re.compile(rf"(?<![\w.-]){re.escape(paths.basename(path))}(?![\w-])")
    is_named = any(other.path != path and name.search(document.text) for other, document in atlas.texts())
    readmes = (paths.join(folder, "README.md") for folder in paths.lineage(paths.parent(path)))
    is_named = is_named or any(name.search(atlas.tree.read_text(readme)) for readme in readmes if readme != path)
    if file is None or file.aliases or is_named or atlas.tree.exists(new):
        return []
    return [Edit("rename", path, text=new)]


def renaming_in_case(atlas: Atlas, path: str, new: str) -> list[Edit]:
    """A first CLAUDE file would switch AGENTS files off for Claude Code."""
    is_first = paths.basename(new).startswith("CLAUDE") and not any(map(atlas.tree.is_file, CLAUDE_NAMES))
    has_agents_files = any(paths.basename(other) == "AGENTS.md" for other in atlas.files)
    return [] if is_first and has_agents_files else renaming(atlas, path, new)


def making_readable(atlas: Atlas, agent: Agent, repair: Repair | None, path: str) -> list[Edit]:
    """For a file that an agent passes over because of its name or its header."""
    document = atlas.documents[path]
    new = re.sub(rf"(?:{repair.pattern})\Z", repair.renamed, path) if repair and repair.renamed else path
    renamed = renaming(atlas, path, new) if new != path else []
    header: list[Edit] | None = []
    if agent.rules and agent.rules.holds(new):
        header = _rule_header(atlas, agent.rules, path)
    elif paths.basename(new) == "SKILL.md":
        # Its relative links would not follow it into a folder.
        header = None if renamed and atlas.links(path) else _skill_header(path, document, paths.parent(new))
    return [] if header is None or (new != path and not renamed) else [*renamed, *header]


def _rule_header(atlas: Atlas, rules: RuleFormat, path: str) -> list[Edit] | None:
    """What the header needs for the rule to load when its author meant it to. None where that is not known."""
    document, header = atlas.documents[path], atlas.documents[path].header
    if document.frontmatter is None and rules.always_key:
        return described_header(path, document, rules.always_key) or None
    scope = scope_key(document, rules)
    if scope and header.get("alwaysApply") is not True:
        return rescoping(atlas, atlas.files[path], rules, scope)
    if rules.always_key:
        return [] if header.get(rules.always_key) is True or header.get("description") else None
    # Without a scope it will load everywhere. A plain `.md` file may be meant as a document.
    return [] if header.get("alwaysApply", not path.endswith(".md")) is True and not scope else None


def _skill_header(path: str, document: Document, folder: str) -> list[Edit] | None:
    if not document.header_text("description") or (document.frontmatter and document.frontmatter.error):
        return None
    return [] if "name" in document.header else [inserting(path, 2, [f"name: {paths.basename(folder)}"])]


def shim(atlas: Atlas, shadowed: Skipped) -> list[Edit]:
    """A `CLAUDE.md` that imports the `AGENTS.md` beside it.

    A personal file shadows for one person, and a shim at the root would switch the nested files off for the others.
    """
    folder = paths.parent(shadowed.path)
    beside = paths.join(folder, "CLAUDE.md")
    has_own = any(atlas.tree.exists(paths.join(folder, name)) for name in CLAUDE_NAMES)
    if has_own or shadowed.by not in CLAUDE_NAMES[:2] or paths.basename(shadowed.path) != "AGENTS.md":
        return []
    if is_sample(shadowed.path) or atlas.tree.is_ignored(beside):
        return []
    return [Edit("create", beside, text="@AGENTS.md\n")]


def linking_skills(atlas: Atlas, skills: Sequence[ContextFile]) -> list[Edit]:
    """Links the folder that holds `skills` from where an agent in use looks, or each of them if that is there."""
    folders = [file.skill for file in skills if file.skill]
    place = re.fullmatch(r"(.*?)\.\w+/skills?", paths.parent(folders[0])) if folders else None
    wanted = next((folder for agent in atlas.agents for folder in AGENTS[agent].skill_folders), None)
    if place is None or wanted is None:
        return []
    home = place[1] + wanted
    if atlas.tree.exists(home):
        links = {paths.join(home, paths.basename(folder)): folder for folder in folders}
    else:
        links = {home: place[0]}
    if any(atlas.tree.exists(link) or atlas.tree.is_ignored(link) for link in links):
        return []
    return [Edit("symlink", link, text=paths.relative(folder, paths.parent(link))) for link, folder in links.items()]
