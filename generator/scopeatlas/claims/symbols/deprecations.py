"""Names that the code has, and marks as deprecated."""

import re
from collections.abc import Sequence

from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.sighting import Sighting
from scopeatlas.claims.stance import prose_of
from scopeatlas.claims.symbols.evidence import names_today
from scopeatlas.code.words import Words
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import at
from scopeatlas.model.document import Block

ABOUT_OLD_NAMES = re.compile(r"deprecat|migrat|upgrad|backwards?.compat|legacy|\balias", re.I)
RECOMMENDS = re.compile(r"\b(?:use|using|prefer|call|import(?! paths?)|always|with|via|extend|wrap)\b")


def deprecations(atlas: Atlas) -> Sequence[Claim]:
    """To recommend a name is to claim that it is fit for use. Ask through `atlas.derive`."""
    named: dict[tuple[str, str], list[Sighting]] = {}
    for name in (found.name for found in atlas.derive(names_today) if found.holder):
        file = name.seen.source.file
        is_plain = name.kind in ("symbol", "variable")
        is_current = (
            file.standing == "project" and not name.seen.source.needs_history and not ABOUT_OLD_NAMES.search(file.path)
        )
        # A call of one word, such as `fetch()`, is as likely the language's own.
        is_common = name.form != "import" and name.text.isalpha() and name.text.islower()
        if is_plain and is_current and not (name.is_guess or name.owner or is_common):
            named.setdefault((file.path, name.text), []).append(name.seen)
    markers = atlas.derive(Words).deprecated({name for _, name in named}) if named else {}
    claims = []
    for (_, text), sightings in named.items():
        if text in markers and not any(map(_is_known_to_be_old, sightings)):
            evidence = (f"The marker is at `{at(*markers[text])}`.",)
            advice = "Name what replaces it, or say that it is deprecated."
            for seen in sightings:
                staleness = Staleness(
                    text, f"`{text}` is marked as deprecated.", "", _is_recommended(seen), advice, evidence
                )
                claims.append(seen.claim("deprecation").stale(staleness, markers[text][0]))
    return claims


def _is_known_to_be_old(seen: Sighting) -> bool:
    return seen.stance in ("gone", "denied") or any(map(ABOUT_OLD_NAMES.search, (seen.part.text, *seen.part.section)))


def _is_recommended(seen: Sighting) -> bool:
    """An example that imports it recommends it, and so does a table that gives it for a purpose."""
    part = seen.part
    if not isinstance(part, Block) or part.kind == "table-row":
        return seen.stance == "stated"
    return seen.stance == "stated" and bool(RECOMMENDS.search(prose_of(part, seen.offset - 80, seen.offset)))
