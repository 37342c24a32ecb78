"""A link leads to a file that does not exist."""

from collections.abc import Iterator

from scopeatlas.claims.links.verdicts import broken_links
from scopeatlas.graph.atlas import Atlas
from scopeatlas.rules.drift.verdicts import faults_of
from scopeatlas.rules.references.configured import missing_in_configs
from scopeatlas.rules.repairs.labels import with_labels
from scopeatlas.rules.rule import Fault, Rule


def check(atlas: Atlas) -> Iterator[Fault]:
    yield from missing_in_configs(atlas)
    from_the_root: dict[tuple[str, object], list[Fault]] = {}
    for found in faults_of(atlas.derive(broken_links)):
        fault = found._replace(edits=list(with_labels(atlas, found.edits)))
        if fault.cause == "wrong-base":
            from_the_root.setdefault((fault.sources[0].path, fault.severity), []).append(fault)
        else:
            yield fault
    # An author who counts from the root does so in every link of a file: that is one fault.
    yield from map(_as_one, from_the_root.values())


def _as_one(faults: list[Fault]) -> Fault:
    first = faults[0]._replace(subject="links from the root")
    if len(faults) == 1:
        return first
    return first._replace(
        message=f"{len(faults):,} links count from another folder than this file's, such as `{faults[0].subject}`.",
        sources=[source for fault in faults for source in fault.sources],
        edits=[edit for fault in faults for edit in fault.edits],
    )


RULE = Rule("error", check)
