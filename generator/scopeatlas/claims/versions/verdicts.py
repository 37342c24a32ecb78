"""The versions that instructions state for dependencies and runtimes, as claims."""

import re
from collections.abc import Sequence

from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.sighting import Sighting
from scopeatlas.claims.sources import sources
from scopeatlas.claims.versions.declared import (
    Declared,
    governing,
    is_exactly,
    major_digits,
    upgrade_since_written,
)
from scopeatlas.claims.versions.doubts import (
    with_doubts,
)
from scopeatlas.claims.versions.mentions import Stated, versions_in
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.history import Commit
from scopeatlas.model.needles import has_whole

# A new number would make such reasoning false.
ARGUES = re.compile(
    r"(?i)\b(?:still|remains?|stays?|while|until|because|yet|cannot|breaks?|so|not v?\d++"
    r"|gallium|hydrogen|iron|jod|krypton)\b"
)


def version_claims(atlas: Atlas) -> Sequence[Claim]:
    statements = (stated for source in atlas.derive(sources) for stated in versions_in(source))
    return with_doubts(atlas, [(stated, claim) for stated in statements if (claim := _judge(atlas, stated))])


def _allows(declared: Declared, stated: Stated) -> bool:
    digits = min(major_digits(declared), len(stated.version), len(declared.version))
    ours, theirs = stated.version[:digits], declared.version[:digits]
    is_floor = declared.is_floor or declared.name == "go"
    # "18 or later" misleads only where the manifest demands more.
    return ours >= theirs if is_floor else stated.is_minimum or ours == theirs


def _judge(atlas: Atlas, stated: Stated) -> Claim | None:
    declared, seen = governing(atlas, stated), stated.seen
    if not declared:
        return None
    claim = seen.claim("version", f"{stated.name} {seen.text}")
    if (own := _outgrown_go_module(stated, declared)) and (upgrade := upgrade_since_written(atlas, stated, own)):
        return claim.stale(_staleness(stated, own, *upgrade), upgrade[0].manifest)
    exact = next((item for item in declared if is_exactly(item, stated)), None)
    allowing = exact or next((item for item in declared if _allows(item, stated)), None)
    # A library's floor for its users stays where it was when the application above it moves on.
    is_a_floor_below = exact and exact.is_floor and exact.manifest != declared[0].manifest
    is_outranked = is_a_floor_below and not declared[0].is_floor and not stated.is_minimum
    is_asked = (not exact or is_outranked) and not (stated.is_minimum and allowing) and stated.is_plain
    if upgrade := upgrade_since_written(atlas, stated, declared) if is_asked else None:
        return claim.stale(_staleness(stated, declared, *upgrade), upgrade[0].manifest)
    if allowing:
        return claim.holding(allowing.manifest, f"`{allowing.manifest}` has `{allowing.written}`.")
    if stated.is_a_server:
        return claim.unchecked("No image has that version, but the text may speak of a server that runs elsewhere.")
    # A standard or a server often lends its name to a young package, as SPDX 2.3 does to `spdx` 0.10.
    is_a_namesake = stated.version[0] > (2 if declared[0].version[0] <= 1 else 4) * declared[0].version[0] + 1
    if seen.stance in ("gone", "denied", "tentative") or seen.source.file.kind == "bundled" or is_a_namesake:
        return claim.unchecked("No manifest allows it, but the text may speak of another time or project.")
    return claim.stale(_staleness(stated, declared, declared[0], None), declared[0].manifest)


def _outgrown_go_module(stated: Stated, declared: list[Declared]) -> list[Declared]:
    """The guide's own module, if it needs a later Go than one below it that the passage does not name."""
    manifest = paths.join(paths.governed(stated.seen.source.path), "go.mod")
    own = [one for one in declared if one.manifest == manifest and one.name == "go"]
    lagging = [one.manifest for one in declared if one.manifest.endswith("/go.mod") and _allows(one, stated)]
    if not (own and lagging and stated.is_plain) or _allows(own[0], stated):
        return []
    steps = {step for other in lagging for step in paths.below(other, paths.parent(manifest)).lower().split("/")[:-1]}
    passage = " ".join([*stated.seen.part.section[-1:], stated.seen.part.text]).lower()
    return [] if any(has_whole(passage, step) for step in steps) else own


def _is_in_an_address(seen: Sighting) -> bool:
    words = seen.source.lines[seen.place.start_line - 1].split()
    return any(seen.text in word.partition("://")[2] for word in words)


def _staleness(stated: Stated, declared: list[Declared], today: Declared, witness: Commit | None) -> Staleness:
    seen, digits = stated.seen, len(stated.version)
    plus = "+" if stated.is_minimum else ""
    names_a_generation = stated.version == (today.version[0], 0) and major_digits(today) == 1
    is_patch = today.version[:2] == stated.version[:2] or names_a_generation
    is_telling = len(today.version) > 1 or paths.basename(today.manifest) in seen.part.text
    gives_both = is_telling and has_whole(seen.part.text, ".".join(map(str, today.version)))
    is_firm = (
        not (is_patch or gives_both)
        and stated.is_plain
        and (witness or seen.source.file.kind in ("entry", "rule", "document"))
    )
    evidence = list(dict.fromkeys(f"`{one.manifest}` declares `{one.name}` `{one.written}`." for one in declared[:3]))
    if witness:
        evidence.append(f"It had {seen.text} when this line was written ({witness}).")
    rivals = {item.version[:digits] for item in declared if item.is_floor == today.is_floor}
    is_certain = (
        witness
        and not gives_both
        and not re.search(rf"(?<![\d.]){re.escape(seen.text)}\.\d", seen.part.text)
        and not _is_in_an_address(seen)
        and len(rivals) == 1
        and len(today.version) >= digits
        and (is_firm or seen.source.file.kind in ("entry", "rule", "document"))
        and not ARGUES.search(seen.part.text)
    )
    return Staleness(
        f"{declared[0].name} {stated.version[0]}",
        f"This says {stated.name} {seen.text}{plus}, but `{today.manifest}` has `{today.written}`.",
        "upgraded",
        bool(is_firm),
        "Update the number, or point to the manifest and leave the number out.",
        tuple(evidence),
        ".".join(map(str, today.version[:digits])) if is_certain else None,
    )
