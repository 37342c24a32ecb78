"""What a change can reach: the code that imports or calls what changed, its tests, and instructions."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from scopeatlas.claims.links.verdicts import link_claims
from scopeatlas.claims.paths.verdicts import path_claims
from scopeatlas.code.index import CodeIndex, is_resolved, reachable
from scopeatlas.code.roles import language_of
from scopeatlas.code.symbols.callers import Call
from scopeatlas.code.usage import Usage
from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.stories import stories_in
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import Location, at
from scopeatlas.model.wording import count, listing
from scopeatlas.repo.revision_range import messages, read_range


class Impact(NamedTuple):
    """`direct` and `transitive` are disjoint and hold no tests. `caveats` say what may be missing.

    `changed` are the files that `target` stands for. `calls` are given when it is one definition.
    """

    target: str
    changed: Collection[str]
    direct: Sequence[str]
    transitive: Sequence[str]
    tests: Sequence[str]
    mentions: Sequence[Location]
    stories: Sequence[str]
    caveats: Sequence[str]
    calls: Sequence[Call] | None = None


class Overlap(NamedTuple):
    """`downstream` are files of the other change that depend on this one, and `upstream` those that it depends on."""

    against: str
    shared: Sequence[str]
    downstream: Sequence[str]
    upstream: Sequence[str]


def impact_of(atlas: Atlas, targets: Sequence[str]) -> Impact:
    """Of files and folders."""
    real = {atlas.tree.locate(target)[1] for target in targets}
    changed = {path for path in atlas.tree.files if not real.isdisjoint(paths.lineage(path))}
    stories, caveats = stories_of(atlas, "", sorted(real))
    if unknown := sorted({str(language_of(path)) for path in real if language_of(path) and not is_resolved(path)}):
        subject = "this file" if len(real) == 1 else "some of these files"
        caveats.insert(0, f"What imports {subject} is not known, because it is {listing(unknown)}.")
    return _reach(atlas, " ".join(targets), changed, real, stories, caveats)


def impact_of_range(atlas: Atlas, written: str) -> Impact:
    """The imports are those of the work tree."""
    commits, files = read_range(atlas.history, written)
    stories, caveats = stories_of(atlas, commits, [paths.ROOT] if atlas.history.prefix else [])
    if absent := [path for path in files if not atlas.tree.exists(path)]:
        caveats.insert(0, f"What imports {count(len(absent), 'changed file')} that the work tree lacks is not known.")
    return _reach(atlas, written, set(files), set(files), stories, caveats)


def overlap_of(atlas: Atlas, impact: Impact, against: str) -> Overlap:
    index, ours, theirs = atlas.derive(CodeIndex), set(impact.changed), set(read_range(atlas.history, against).files)
    downstream = {*impact.direct, *impact.transitive, *impact.tests} & theirs - ours
    upstream = reachable(ours, index.imports) & theirs - ours
    return Overlap(against, sorted(ours & theirs), sorted(downstream), sorted(upstream))


def stories_of(atlas: Atlas, commits: str, targets: Sequence[str]) -> tuple[list[str], list[str]]:
    """The stories, and what may be missing from them."""
    found = messages(atlas.history, commits, targets)
    if found is None:
        return [], ["There are no stories, because there is no history to read."]
    return stories_in(found), [
        "This clone is shallow, so older stories are missing."
    ] if atlas.history.is_shallow else []


def _reach(
    atlas: Atlas, target: str, changed: set[str], named: set[str], stories: list[str], caveats: list[str]
) -> Impact:
    index = atlas.derive(CodeIndex)
    direct = {importer for path in changed for importer in index.importers.get(path, ())} - changed
    reached = reachable(changed, index.importers) - changed
    tests = {path for path in reached if index.roles[path] == "test"} | tests_named_after(atlas, changed)
    tests.update(path for path in changed if path in index.files and index.files[path].has_tests)
    mentions = sorted(set(_mentions(atlas, named)))
    files = sorted(direct - tests), sorted(reached - direct - tests), sorted(tests)
    return Impact(target, sorted(changed), *files, mentions, stories, [*caveats, *index.notes])


def tests_named_after(atlas: Atlas, files: set[str]) -> set[str]:
    return {test for test, subjects in atlas.derive(Usage).subjects.items() if files.intersection(subjects)}


def _mentions(atlas: Atlas, targets: set[str]) -> Iterator[Location]:
    for claim in (*atlas.derive(path_claims), *atlas.derive(link_claims)):
        real = atlas.tree.locate(claim.target)[1] if claim.target else None
        if real and not targets.isdisjoint(paths.lineage(real)):
            yield at(claim.place.path, claim.place.start_line)
