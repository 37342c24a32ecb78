"""Reasons why a version that no manifest has may be as its author wants it. With one, the claim is only `info`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from scopeatlas.claims.claim import Claim
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.versions.declared import (
    governing,
    is_aside,
    major_digits,
    upgrade_since_written,
)
from scopeatlas.claims.versions.mentions import Stated
from scopeatlas.ecosystems import node
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Block

NOT_YET = re.compile(r"\b(?:not|yet|will|would|once|when we)\b|n['\u2019]t\b")
TARGETS = re.compile(r"(?i:\btarget(?:s|ing)?:? node\S*+ v?)$|\([a-z][\w-]*+ v$")
BAZEL_PIN = re.compile(r'\b([a-z]++)_version = "([\d.]++)"')
DOCUMENTATION = ("docs", "doc", "documentation")
FEWEST_LABELS = 2
MOST_IMAGES = 20
OPENING_CHARACTERS = 60


def with_doubts(atlas: Atlas, judged: Sequence[tuple[Stated, Claim]]) -> list[Claim]:
    right = [stated for stated, claim in judged if claim.verdict == "holds"]
    in_passage = {(id(stated.seen.part), stated.name) for stated in right}
    with_a_right_one = {id(stated.seen.part) for stated in right}
    in_list = {_listed(stated): stated.version for stated in sorted(right, key=lambda one: one.version)}
    in_file = {(stated.seen.source, stated.name) for stated in right if not stated.is_minimum}

    labels = Counter((stated.seen.source, stated.name) for stated, _ in judged if stated.is_a_label)

    def doubts(stated: Stated, claim: Claim) -> Iterator[str]:
        """A text that gives the right version too means something else by the other."""
        if (id(stated.seen.part), stated.name) in in_passage or in_list.get(_listed(stated), ()) > stated.version:
            yield "the passage gives today's version too"
        yield from _of_its_product(atlas, stated, claim.target)
        if id(stated.seen.part) not in with_a_right_one and _is_in_passing(atlas, stated):
            yield "it is only named in passing, and history does not show that a manifest had it"
        if stated.is_a_label and labels[stated.seen.source, stated.name] >= FEWEST_LABELS:
            yield "this file marks features with the version that brought them"
        if (stated.seen.source, stated.name) in in_file and _was_already_past(atlas, stated):
            yield "it was an old version when the line was written, and the file gives today's too"

    return [claim.doubted(*doubts(stated, claim)) if claim.staleness else claim for stated, claim in judged]


def _of_its_product(atlas: Atlas, stated: Stated, manifest: str) -> Iterator[str]:
    if is_aside(manifest) and not is_aside(stated.seen.source.path):
        yield "that manifest is only for tests or a sample project"
    yield from _of_another_part(atlas, stated)
    if _is_pinned_for_bazel(atlas, stated):
        yield "Bazel is set to use that very version"
    if _is_ahead_of_its_own_package(atlas, stated):
        yield "the package is this repository's own, whose number may say nothing of its design"
    if _is_still_to_come(atlas, stated):
        yield "the text may say that this version is not in use yet"
    if _may_be_a_target(atlas, stated):
        yield "it may be the version that is built for, or that of another project"


def _is_in_passing(atlas: Atlas, stated: Stated) -> bool:
    """What a project uses is said at the start of a passage, or in a list of versions."""
    return stated.seen.offset > OPENING_CHARACTERS and not upgrade_since_written(
        atlas, stated, governing(atlas, stated)
    )


def _is_ahead_of_its_own_package(atlas: Atlas, stated: Stated) -> bool:
    declared = governing(atlas, stated)[0]
    return stated.version > declared.version and declared.name in atlas.derive(Projects).today.derive(node.packages)


def _is_still_to_come(atlas: Atlas, stated: Stated) -> bool:
    declared = governing(atlas, stated)
    is_ahead = stated.version > declared[0].version and not upgrade_since_written(atlas, stated, declared)
    return is_ahead and bool(NOT_YET.search(stated.seen.prose(-40, 60)))


def _may_be_a_target(atlas: Atlas, stated: Stated) -> bool:
    """What is built may run on less than its tools need. `global.json` gives only the version of the .NET SDK."""
    seen = stated.seen
    is_said = TARGETS.search(seen.part.text, max(seen.offset - 40, 0), seen.offset)
    may_be_one = is_said or (stated.name == ".NET" and "SDK" not in seen.part.text)
    return bool(may_be_one) and _is_old_without_an_upgrade(atlas, stated)


def _is_old_without_an_upgrade(atlas: Atlas, stated: Stated) -> bool:
    declared = governing(atlas, stated)
    return stated.version < declared[0].version and not upgrade_since_written(atlas, stated, declared)


def _of_another_part(atlas: Atlas, stated: Stated) -> Iterator[str]:
    """Without a manifest at or above the file, the text may describe something that has none."""
    declared = governing(atlas, stated)
    own, folders = paths.governed(stated.seen.source.path), [paths.parent(one.manifest) for one in declared]
    if any(paths.is_within(own, folder) for folder in folders) or upgrade_since_written(atlas, stated, declared):
        return
    if all(paths.basename(folder) in DOCUMENTATION for folder in folders):
        yield "only the documentation's site declares it"
    disagree = len({one.version[: major_digits(one)] for one in declared}) > 1
    if disagree and not any(paths.is_within(folder, own) for folder in folders):
        yield "only other parts of the repository declare it, each a version of its own"
    tagged = re.compile(rf"(?i)\b{re.escape(stated.name)}(?:[:@-]|_version=)?{re.escape(stated.seen.text)}(?!\d)")
    images = [path for path in atlas.tree.by_name.get("Dockerfile", ()) if not is_aside(path)][:MOST_IMAGES]
    if any(tagged.search(atlas.tree.read_text(path)) for path in images):
        yield "a Dockerfile has that version"


def _is_pinned_for_bazel(atlas: Atlas, stated: Stated) -> bool:
    is_pinned = len(stated.version) >= 3 and (stated.name.lower(), stated.seen.text) in atlas.derive(_bazel_pins)
    return is_pinned and not upgrade_since_written(atlas, stated, governing(atlas, stated))


def _bazel_pins(atlas: Atlas) -> set[tuple[str, str]]:
    return {pin for name in ("MODULE.bazel", "WORKSPACE") for pin in BAZEL_PIN.findall(atlas.tree.read_text(name))}


def _listed(stated: Stated) -> tuple[object, ...]:
    """The same for what one list or table says of one product."""
    part = stated.seen.part
    return stated.seen.source, (part.group if isinstance(part, Block) else 0) or id(part), stated.name


def _was_already_past(atlas: Atlas, stated: Stated) -> bool:
    return bool(stated.seen.witnesses(atlas, by_line=True)) and _is_old_without_an_upgrade(atlas, stated)
