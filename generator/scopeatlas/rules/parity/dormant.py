"""Rules and skills that a fault with a certain repair keeps from loading. Mended, they would still miss some agents."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from scopeatlas.agents.globs import Globs
from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph import places
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.rules.loading import dead_glob, ignored_scope_key, invalid_frontmatter, never_loaded
from scopeatlas.rules.loading.standing import is_sample
from scopeatlas.rules.parity.deliveries import Delivery
from scopeatlas.rules.parity.items import KINDS, Item
from scopeatlas.rules.references.case_mismatch import misnamed_files
from scopeatlas.rules.repairs.scopes import meant_patterns
from scopeatlas.rules.rule import found_by

LOADING_FAULTS = (
    never_loaded.check,
    dead_glob.check,
    ignored_scope_key.check,
    invalid_frontmatter.check,
    misnamed_files,
)


class Dormant(NamedTuple):
    """`readers` are the agents that look in its place."""

    item: Item
    readers: Collection[str]


def dormant_items(atlas: Atlas, delivered: Collection[str]) -> Iterator[Dormant]:
    """`delivered` are the paths that some agent gets as they are."""
    for path, name in _mended_names(atlas).items():
        place, file = places.match(name), atlas.files[path]
        if path in delivered or is_sample(path) or file.standing != "project" or place is None:
            continue
        readers = {*place.agents, *_finding_the_skill(name)}
        if place.kind in ("rule", "skill") and not readers.isdisjoint(atlas.agents):
            label = paths.basename(paths.parent(name)) if place.kind == "skill" else path
            yield Dormant(Item(KINDS[place.kind], label, path, _delivery(atlas, path, name)), readers)


def _finding_the_skill(name: str) -> Iterator[str]:
    """An agent also looks in other agents' folders of skills, which are not among its places."""
    return (agent.id for agent in AGENTS.values() if any(f"/{folder}/" in f"/{name}" for folder in agent.skill_folders))


def _mended_names(atlas: Atlas) -> dict[str, str]:
    names: dict[str, str] = {}
    for edit in (edit for check in LOADING_FAULTS for fault in found_by(atlas, check) for edit in fault.edits):
        if edit.operation == "rename" and edit.text:
            names[edit.path] = edit.text
        elif edit.operation == "replace":
            names.setdefault(edit.path, edit.path)
    return names


def _delivery(atlas: Atlas, path: str, name: str) -> Delivery:
    document, folder = atlas.documents[path], paths.governed(name)
    rules = next((agent.rules for agent in AGENTS.values() if agent.rules and agent.rules.holds(name)), None)
    if rules and document.header.get("alwaysApply") is True:
        return Delivery(name, "whole", folder)
    if rules and (patterns := meant_patterns(document, rules)):
        globs = Globs(rules.dialect, folder, tuple(patterns))
        return Delivery(name, "globs", globs.folder, globs)
    return Delivery(name, "listed", folder)
