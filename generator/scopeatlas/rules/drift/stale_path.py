"""A path that an instruction names is gone."""

from collections.abc import Iterator

from scopeatlas.claims.paths.verdicts import PAST_THE_LIMIT, path_claims
from scopeatlas.claims.whereabouts import history_notes
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.limits import MAX_PATHS_PER_FILE
from scopeatlas.rules.drift.verdicts import faults_of, stale
from scopeatlas.rules.rule import Rule


def notes(atlas: Atlas) -> Iterator[str]:
    yield from history_notes(atlas)
    for claim in path_claims(atlas):
        if claim.reason == PAST_THE_LIMIT:
            yield f"Only the first {MAX_PATHS_PER_FILE:,} paths in `{claim.place.path}` were checked."


RULE = Rule("warning", lambda atlas: faults_of(stale(atlas, "path", "section")), notes)
