"""Turns stale claims into faults."""

from collections.abc import Iterable, Iterator

from scopeatlas.claims.claim import Claim, Kind, Staleness
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import replacing
from scopeatlas.rules.rule import Fault, Rule


def stale(atlas: Atlas, *kinds: Kind) -> list[Claim]:
    """But for a wrong letter case, which has a rule of its own."""
    # Imported late: `inspect` reports broken links, and needs no other claim.
    from scopeatlas.claims.registry import all_claims

    claims = atlas.derive(all_claims)
    return [claim for claim in claims if claim.kind in kinds and claim.staleness and claim.staleness.cause != "case"]


def rule_for(*kinds: Kind) -> Rule:
    return Rule("warning", lambda atlas: faults_of(stale(atlas, *kinds)))


def faults_of(claims: Iterable[Claim]) -> Iterator[Fault]:
    groups: dict[tuple[str, str, str], list[tuple[Claim, Staleness]]] = {}
    for claim in claims:
        if found := claim.staleness:
            groups.setdefault((claim.place.path, found.subject, found.missing), []).append((claim, found))
    for group in groups.values():
        group.sort(key=lambda pair: (not pair[1].is_firm, pair[0].place))
        first = group[0][1]
        edits = [
            replacing(claim.place, found.replacement)
            for claim, found in group
            if found.replacement is not None and claim.place.start_column
        ]
        yield Fault(
            first.message,
            [claim.place for claim, _ in group],
            subject=first.subject,
            suggestion=first.suggestion,
            evidence=first.evidence,
            severity=None if first.is_firm else "info",
            cause=first.cause,
            edits=edits,
        )
