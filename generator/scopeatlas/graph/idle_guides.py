"""Nested guides with nothing to guide: a copy of another project's, or a prompt that is deployed elsewhere."""

import re

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.data import mapping, sequence
from scopeatlas.parse.configs import load_json

A_TOOLS_FOLDER = re.compile(r"(?:^|/)\.(?:(?:agents?|ai|ruler|rulesync)|\w++/skills)/")
FRONT_PAGE = re.compile(r"[A-Z_]++\.md")
MARKED_NAME = re.compile(r"(?<=[`/*\[])[\w-]++")
SAYS_THAT_IT_SHIPS = re.compile(r"(?i)\bthis (?:file|guide) (?:ships|is (?:shipped|published|bundled)) (?:with|in)\b")
OPENING_CHARACTERS = 600
PERSONA = "SOUL.md"
SERVED_FILES = frozenset({"favicon.ico", "favicon.svg", "robots.txt", "llms.txt"})
SITES = ("next.config.", "vite.config.", "astro.config.", "nuxt.config.")
# A folder at the top, or one below it, may be a part of the project that has no code yet.
SHALLOWEST = 3


def is_published(atlas: Atlas, guide: str) -> bool:
    """Whether it is shipped with a package or a set of skills, for the agents of those who install that."""
    own = paths.within(paths.parent(guide), atlas.tree.files) if paths.parent(guide).endswith("skills") else ()
    skills = [paths.basename(paths.parent(path)) for path in own if path.endswith("/SKILL.md")]
    if len(skills) > 1 and len(set(MARKED_NAME.findall(atlas.documents[guide].text)).intersection(skills)) > 1:
        return True
    if "/" in guide and SAYS_THAT_IT_SHIPS.search(atlas.documents[guide].text, 0, OPENING_CHARACTERS):
        return True
    manifest = mapping(load_json(atlas.tree.read_text(paths.join(paths.parent(guide), "package.json"))))
    return "/" in guide and paths.basename(guide) in sequence(manifest.get("files"))


def _is_served(atlas: Atlas, folder: str) -> bool:
    beside = atlas.tree.entries(paths.parent(folder))
    return not SERVED_FILES.isdisjoint(atlas.tree.entries(folder)) or any(name.startswith(SITES) for name in beside)


def is_among_settings(guide: str) -> bool:
    """Nobody works in `.agents/docs/`, so a guide there is read on request, or is the source of another."""
    return paths.basename(guide) == "AGENTS.md" and bool(A_TOOLS_FOLDER.search(guide))


def governs_nothing(atlas: Atlas, guide: str) -> bool:
    """Whether its folder holds only the likes of `README.md`, is served as it is, or is an agent's own workspace."""
    folder = paths.governed(guide)
    if folder != paths.ROOT and PERSONA in atlas.tree.entries(folder):
        return True
    if paths.basename(folder) == "public" and _is_served(atlas, folder):
        return True
    if folder.count("/") + 1 < SHALLOWEST:
        return False
    return all(FRONT_PAGE.fullmatch(paths.below(path, folder)) for path in paths.within(folder, atlas.tree.files))
