"""Whether a dead link is surely a fault: it may be an example, optional, in a record, or copied from elsewhere."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal
from urllib.parse import unquote

from scopeatlas.claims.examples import example_lines
from scopeatlas.claims.links.places import is_meant_for_another_place
from scopeatlas.claims.links.written import Written, links_that_are, ranges_of
from scopeatlas.claims.skill_origins import is_borrowed
from scopeatlas.claims.sources import NOT_ABOUT_NOW
from scopeatlas.claims.whereabouts import LostPaths, Whereabouts
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile
from scopeatlas.model.errors import nearest

EXAMPLE = re.compile(r'(?i)(?:\bexamples?:|for example,?|e\.g\.,?|such as) (?:["\u201c][^"\u201d]*+)?$')
IF_IT_EXISTS = re.compile(r"(?i)\W*+if (?:present|(?:it|that file|this file) (?:exists|does not exist))")
LINK_MARKUP = re.compile(r"[\[`*]|\]\([^()]*+\)")
LABEL = re.compile(r"[\w-]++")
LOG = re.compile(r"(?:(?i:(?:^|/)(?:change(?:log|s)|backlog))|_LOG|JOURNAL)\.md$")
FEWEST_DEAD_IN_A_COPY = 4
FEWEST_FILES_THAT_AGREE = 5


def _example_lines(atlas: Atlas, path: str) -> frozenset[int]:
    return example_lines(atlas.documents[path])


def _passage(atlas: Atlas, written: Written) -> str:
    """The text around the first link, without markup."""
    path, link = written.file.path, written.links[0]
    if link.block >= 0:
        return atlas.documents[path].block_text(link.block)
    return LINK_MARKUP.sub("", atlas.derive(ranges_of, path).line(link.line))


def is_an_example(atlas: Atlas, written: Written) -> bool:
    link, text = written.links[0], _passage(atlas, written)
    line = atlas.derive(ranges_of, written.file.path).line(link.line)
    is_to_do = line.lstrip().startswith(("- [ ] [", "* [ ] ["))
    is_set_off = link.line in atlas.derive(_example_lines, written.file.path)
    if is_to_do or is_set_off or link.label.lower() in ("link", "text", "label", "link text"):
        return True
    return bool(EXAMPLE.search(text.partition(link.label or link.target)[0][-80:]))


def _is_optional(atlas: Atlas, written: Written) -> bool:
    link, text = written.links[0], _passage(atlas, written)
    is_personal = ".local." in paths.basename(written.resolution.path)
    return is_personal or bool(link.label and IF_IT_EXISTS.match(text.rpartition(link.label)[2]))


def _copied_pages(atlas: Atlas) -> set[str]:
    """Pages that were never edited, and have many links that lead where nothing ever was."""
    dead = (one for one in links_that_are(atlas, "missing") if one.file.kind in ("document", "bundled"))
    counts = Counter(one.file.path for one in dead if one.resolution.path not in atlas.derive(LostPaths))
    with_many = (path for path, count in counts.items() if count >= FEWEST_DEAD_IN_A_COPY)
    return {*filter(atlas.history.is_as_added, with_many), *_skills_of_other_projects(atlas)}


def _skills_of_other_projects(atlas: Atlas) -> Iterator[str]:
    """Many of their links lead out among the repository's files, and not one of those ever found anything."""

    def outward(status: Literal["found", "missing"]) -> Iterator[Written]:
        links = (one for one in links_that_are(atlas, status) if one.file.kind == "skill")
        return (one for one in links if not paths.is_within(one.resolution.path, paths.parent(one.file.skill or "")))

    dead = [one for one in outward("missing") if paths.basename(one.resolution.path) != "SKILL.md"]
    counts = Counter(one.file.path for one in dead)
    with_many = [path for path, count in counts.items() if count >= FEWEST_DEAD_IN_A_COPY]
    lost = (one for one in dead if one.file.path in with_many and one.resolution.path in atlas.derive(LostPaths))
    at_home = {one.file.path for one in (*outward("found"), *lost)} if with_many else set()
    return (path for path in with_many if path not in at_home)


def _folders_filled_elsewhere(atlas: Atlas) -> set[str]:
    """Many files link into each, though it never existed and is no misspelling. So a tool fills it."""
    linkers: dict[str, set[str]] = {}
    for link in links_that_are(atlas, "missing"):
        folders = paths.lineage(paths.parent(link.resolution.path))
        if (top := next((one for one in folders if not atlas.tree.exists(one)), None)) and not link.file.skill:
            linkers.setdefault(top, set()).add(link.file.path)
    shared = (folder for folder, files in linkers.items() if len(files) >= FEWEST_FILES_THAT_AGREE)
    unknown = (folder for folder in shared if folder not in atlas.derive(LostPaths))
    return {one for one in unknown if not nearest(paths.basename(one), atlas.tree.entries(paths.parent(one)), 0.75)}


def is_a_log(file: ContextFile) -> bool:
    return file.kind in ("document", "bundled") and bool(LOG.search(file.path))


def _is_in_a_record(written: Written, whereabouts: Whereabouts | None) -> bool:
    """Nobody mends a log, or a plan's link to what has since been deleted."""
    file, was_deleted = written.file, whereabouts is not None and whereabouts.cause == "deleted"
    return is_a_log(file) or (file.standing == "linked" and was_deleted and bool(NOT_ABOUT_NOW.search(file.path)))


def is_surely_broken(atlas: Atlas, written: Written, whereabouts: Whereabouts | None) -> bool:
    file, path = written.file, written.resolution.path
    if not written.is_read_in_place or written.links[0].is_image or is_borrowed(atlas, file):
        return False
    if is_meant_for_another_place(atlas, written, whereabouts.cause if whereabouts else "absent"):
        return False
    # An agent works from the root, so it finds what a rule or a skill links from there.
    is_found_anyway = "/." in f"/{paths.parent(file.path)}" or (
        file.skill and atlas.tree.exists(unquote(written.target.partition("#")[0]))
    )
    if whereabouts and whereabouts.cause in ("wrong-base", "from-root") and is_found_anyway:
        return False
    # In MyST, `[](name)` leads to a label, and takes its text from there.
    is_to_a_label = not written.links[0].label and bool(LABEL.fullmatch(written.target))
    if is_to_a_label or _is_in_a_record(written, whereabouts):
        return False
    if not whereabouts and not atlas.derive(_folders_filled_elsewhere).isdisjoint(paths.lineage(path)):
        return False
    if not whereabouts and (
        is_an_example(atlas, written) or _is_optional(atlas, written) or file.path in atlas.derive(_copied_pages)
    ):
        return False
    if file.standing == "shipped" and not whereabouts:
        # Only what it ships itself is sure to be meant; the rest may be in the repository that installs it.
        own = file.skill or file.plugin
        is_sibling_skill = paths.basename(path) == "SKILL.md"
        return bool(own and paths.suffix(path) and (paths.is_within(path, own) or is_sibling_skill))
    return bool(whereabouts or paths.suffix(path) or "/" in written.target)
