"""A file that has given a stale path in full may go on to give only its end."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from scopeatlas.claims.claim import Claim
from scopeatlas.claims.paths.bases import Lookup
from scopeatlas.model import paths


def with_repeats(judged: Sequence[tuple[Lookup, Claim]]) -> Iterator[Claim]:
    """An unchecked file name is stale with the one path of its own page that ends so."""
    stale: dict[tuple[str, str], list[Claim]] = {}
    for lookup, claim in judged:
        if claim.staleness and claim.staleness.is_firm and claim.staleness.cause != "case":
            stale.setdefault((claim.place.path, paths.basename(lookup.mention.tail)), []).append(claim)
    for lookup, claim in judged:
        tail, seen = lookup.mention.tail, lookup.mention.seen
        named = stale.get((claim.place.path, paths.basename(tail)), ()) if claim.verdict == "unchecked" else ()
        alike = {one.target: one for one in named if f"/{one.target}".endswith(f"/{tail}")}
        is_a_repeat = len(alike) == 1 and paths.suffix(tail) and seen.stance == "stated" and not seen.is_illustration
        yield _like(claim, *alike.values()) if is_a_repeat and lookup.mention.form == "span" else claim


def _like(repeat: Claim, whole: Claim) -> Claim:
    """Its repair leaves out as much as it does."""
    assert whole.staleness is not None
    left_out, new = whole.text.removesuffix(repeat.text), whole.staleness.replacement
    is_repaired = new and whole.text.endswith(repeat.text) and new.startswith(left_out)
    replacement = new.removeprefix(left_out) if new and is_repaired else None
    return repeat.stale(replace(whole.staleness, replacement=replacement), whole.target)
