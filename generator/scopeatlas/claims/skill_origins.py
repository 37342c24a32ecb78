"""Whether a skill was written here or came from elsewhere."""

import re
from collections.abc import Collection

from scopeatlas.claims.projects import Projects
from scopeatlas.ecosystems.registry import packages_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile
from scopeatlas.model.data import mapping
from scopeatlas.parse.configs import load_json

MARKS_OF_PUBLICATION = (["source"], ["license", "author"], ["license", "version"], ["generated_by", "version"])
MADE_HERE = ("internal", "local", "custom", "project", "self")
COMMON_PACKAGES = frozenset("api app backend cli client core docs frontend mobile server site test ui web".split())
DEEP_PATH = re.compile(r"(?<![\w./-])(?:\w[\w.-]*+/){2,}+[\w.-]*+")


def is_published(atlas: Atlas, skill: str) -> bool:
    """Whether a skill's header has the marks of one that serves many repositories."""
    header = atlas.documents[paths.join(skill, "SKILL.md")].header
    values = {**header, **mapping(header.get("metadata"))}
    keys = values.keys() - ({"source"} if values.get("source") in MADE_HERE else set())
    return any(keys >= set(marks) for marks in MARKS_OF_PUBLICATION)


def is_homegrown(atlas: Atlas, skill: str) -> bool:
    """Whether a skill that others install speaks of this repository. Ask through `atlas.derive`."""
    return _is_named_for_our_package(atlas, skill) or names_our_files(atlas, paths.join(skill, "SKILL.md"))


def _is_named_for_our_package(atlas: Atlas, skill: str) -> bool:
    """As `shop` and `shop-setup` are for the package `shop`."""
    steps = paths.basename(skill).split("-")
    packages = atlas.derive(Projects).today.derive(packages_of) - COMMON_PACKAGES
    return any("-".join(steps[:end]) in packages for end in range(1, len(steps) + 1))


def names_our_files(atlas: Atlas, page: str) -> bool:
    """A shipped skill speaks of this repository when it names a deep path of it, far from its own folder."""
    top, lines = page.partition("/")[0], atlas.documents[page].lines
    named = {path for line in lines if "/" in line for path in DEEP_PATH.findall(line)}
    return any(not path.startswith(f"{top}/") and atlas.tree.exists(path.rstrip("./")) for path in named)


def is_installed(atlas: Atlas, file: ContextFile) -> bool:
    return file.skill is not None and paths.basename(file.skill) in atlas.derive(installed_skills)


def is_borrowed(atlas: Atlas, file: ContextFile) -> bool:
    """Part of a skill that was copied in from elsewhere, and is kept up there."""
    if is_installed(atlas, file):
        return True
    if not (file.skill and file.standing == "project" and is_published(atlas, file.skill)):
        return False
    pages = (file.path, paths.join(file.skill, "SKILL.md"))
    return any(len(atlas.history.changes_of(page)) == 1 for page in pages) and len(atlas.history.commits) > 1


def is_written_by_a_tool(atlas: Atlas, skill: ContextFile) -> bool:
    """Its next run would undo an edit."""
    metadata = mapping(atlas.documents[skill.path].header.get("metadata"))
    return is_installed(atlas, skill) or not metadata.keys().isdisjoint(("source", "generatedBy"))


def installed_skills(atlas: Atlas) -> Collection[str]:
    """The names of skills that were installed from elsewhere, and so were not written about this repository."""
    return mapping(mapping(load_json(atlas.tree.read_text("skills-lock.json"))).get("skills"))
