"""What the imports of every language share."""

import re
from typing import NamedTuple

from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.sighting import Sighting
from scopeatlas.model.history import Commit

MADE_UP = re.compile(r"(?:package|pkg|module|lib)(?:-[a-z]|-name)?(?:$|/)")


class Doubted(NamedTuple):
    """A stale claim that holds after all if the code itself has this `text`: as an alias, or as a tool's name."""

    claim: Claim
    text: str


Reading = Claim | Doubted | None


def not_importable(seen: Sighting, message: str, witness: Commit | None) -> Staleness:
    evidence = (f"It could be when this line was written ({witness}).",) if witness else ()
    cause, advice = "removed" if witness else "undefined", "Import it from where it is now, or remove the example."
    return Staleness(seen.text, message, cause, seen.source.is_instruction, advice, evidence)
