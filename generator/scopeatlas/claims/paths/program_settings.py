"""A lost settings file whose name the program still has may be one that it finds in its users' projects."""

import re
from bisect import bisect_left
from collections.abc import Mapping

from scopeatlas.claims.paths.bases import Lookup, by_suffix, lookups_in
from scopeatlas.claims.paths.evidence import Case
from scopeatlas.claims.sources import sources
from scopeatlas.claims.whereabouts import LostPaths
from scopeatlas.code.roles import language_of
from scopeatlas.code.words import Holder, Words
from scopeatlas.graph.atlas import Atlas

A_PROGRAMS_SETTINGS = re.compile(r"\.\w[\w./-]*+|[\w.-]+\.(?:json|ya?ml|toml|ini)")
FEWEST_EDITS_OUTLIVED = 3


def code_that_names(atlas: Atlas, lookup: Lookup, case: Case) -> str | None:
    """A program's own repository often had a copy of its settings. The text must have outlived that by far."""
    tail, history, loss = lookup.mention.tail, atlas.history, case.whereabouts.commit
    if not (loss and _may_be_settings(lookup)):
        return None
    if bisect_left(history.changes_of(lookup.source.path), history.index_of(loss)) < FEWEST_EDITS_OUTLIVED:
        return None
    holders = filter(None, map(atlas.derive(_holders_of_settings).get, _quoted(tail)))
    return next((one.path for one in holders if one.is_primary and language_of(one.path)), None)


def _may_be_settings(lookup: Lookup) -> bool:
    return lookup.mention.form == "span" and bool(A_PROGRAMS_SETTINGS.fullmatch(lookup.mention.tail))


def _holders_of_settings(atlas: Atlas) -> Mapping[str, Holder]:
    """One search for all that any text may have lost."""
    lookups = (one for source in atlas.derive(sources) for one in atlas.derive(lookups_in, source))
    tails = {one.mention.tail for one in lookups if _may_be_settings(one)}
    lost = (tail for tail in tails if by_suffix(atlas.derive(LostPaths).by_name, tail))
    return atlas.derive(Words).holders([name for tail in lost for name in _quoted(tail)])


def _quoted(name: str) -> tuple[str, str]:
    return f'"{name}"', f"'{name}'"
