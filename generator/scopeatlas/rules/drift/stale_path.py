"""A path that an instruction names is gone."""

from collections.abc import Iterator

from scopeatlas.claims.path_bases import lookups_by_source
from scopeatlas.claims.sources import sources
from scopeatlas.claims.whereabouts import history_notes
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.limits import MAX_PATHS_PER_FILE
from scopeatlas.rules.drift.verdicts import faults_of, stale
from scopeatlas.rules.rule import Rule


def notes(atlas: Atlas) -> Iterator[str]:
    yield from history_notes(atlas)
    for source in atlas.derive(sources):
        # Another process may have read its paths, and each takes at least one of these.
        may_be_cut = sum(map(source.document.text.count, ("/", ".", ",", "\n", "`", "file"))) >= MAX_PATHS_PER_FILE
        if may_be_cut and len(atlas.derive(lookups_by_source)(source)) == MAX_PATHS_PER_FILE:
            yield f"Only the first {MAX_PATHS_PER_FILE:,} paths in `{source.path}` were checked."


RULE = Rule("warning", lambda atlas: faults_of(stale(atlas, "path")), notes)
