"""The versions that instructions state for dependencies and runtimes, as claims."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.sighting import Sighting
from scopeatlas.claims.sources import FOR_COPYING, sources
from scopeatlas.claims.versions.mentions import Stated, Version, versions_in
from scopeatlas.code.roles import role_of
from scopeatlas.ecosystems import node
from scopeatlas.ecosystems.compose import SERVERS
from scopeatlas.ecosystems.ecosystem import Dependency
from scopeatlas.ecosystems.registry import dependencies_in, dependencies_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Block
from scopeatlas.model.history import Commit
from scopeatlas.model.needles import has_whole

CONSTRAINT = re.compile(r"\s*(\^|~=?|>=?|===?|=|v)?\s*(\d{1,6}(?:\.\d{1,6}){0,2})")
# A new number would make such reasoning false.
ARGUES = re.compile(
    r"(?i)\b(?:still|remains?|stays?|while|until|because|yet|cannot|breaks?|so|not v?\d++"
    r"|gallium|hydrogen|iron|jod|krypton)\b"
)
NOT_YET = re.compile(r"\b(?:not|yet|will|would|once|when we)\b|n['\u2019]t\b")
TARGETS = re.compile(r"(?i:\btarget(?:s|ing)?:? node\S*+ v?)$|\([a-z][\w-]*+ v$")
IN_A_SAMPLE_FOLDER = re.compile(r"(?:^|/)(?:example|sample|demo)s?/|-(?:example|sample)s/")
BAZEL_PIN = re.compile(r'\b([a-z]++)_version = "([\d.]++)"')
DOCUMENTATION = ("docs", "doc", "documentation")
FEWEST_LABELS = 2
MOST_IMAGES = 20
OPENING_CHARACTERS = 60
# Products whose package has another name.
PACKAGES = {
    "tailwind": "tailwindcss",
    "nodejs": "node",
    "nextjs": "next",
    "golang": "go",
    "jdk": "java",
    ".net": "dotnet",
    "remix": "@remix-run/react",
    "sveltekit": "@sveltejs/kit",
    "drizzle": "drizzle-orm",
    "biome": "@biomejs/biome",
    "turborepo": "turbo",
    "react router": "react-router-dom",
    "mui": "@mui/material",
    "laravel/framework": "laravel",
    "phpunit/phpunit": "phpunit",
}
# "TanStack Query" is `@tanstack/react-query`, where no other of these has it too.
FRAMEWORKS = ("react", "vue", "svelte", "solid")
# For these the second number is the one that matters, as it is for any 0.x.
MINOR_MATTERS = ("python", "go", "ruby", "rust", "msrv", "php", "dart", "kotlin")


class Declared(NamedTuple):
    """`version` is the lowest allowed. With `is_floor`, so is every later one."""

    name: str
    version: Version
    is_floor: bool
    written: str
    manifest: str


def version_claims(atlas: Atlas) -> Sequence[Claim]:
    statements = (stated for source in atlas.derive(sources) for stated in versions_in(source))
    judged = [(stated, claim) for stated in statements if (claim := _judge(atlas, stated))]
    right = [stated for stated, claim in judged if claim.verdict == "holds"]
    in_passage = {(id(stated.seen.part), stated.name) for stated in right}
    with_a_right_one = {id(stated.seen.part) for stated in right}
    in_list = {_listed(stated): stated.version for stated in sorted(right, key=lambda one: one.version)}
    in_file = {(stated.seen.source, stated.name) for stated in right if not stated.is_minimum}

    labels = Counter((stated.seen.source, stated.name) for stated, _ in judged if stated.is_a_label)

    def doubts(stated: Stated, claim: Claim) -> Iterator[str]:
        """A text that gives the right version too means something else by the other."""
        if (id(stated.seen.part), stated.name) in in_passage or in_list.get(_listed(stated), ()) > stated.version:
            yield "the passage gives today's version too"
        if claim.staleness and _is_aside(claim.target) and not _is_aside(stated.seen.source.path):
            yield "that manifest is only for tests or a sample project"
        if claim.staleness:
            yield from _of_another_part(atlas, stated)
        if claim.staleness and _is_pinned_for_bazel(atlas, stated):
            yield "Bazel is set to use that very version"
        if claim.staleness and _is_ahead_of_its_own_package(atlas, stated):
            yield "the package is this repository's own, whose number may say nothing of its design"
        if claim.staleness and _is_still_to_come(atlas, stated):
            yield "the text may say that this version is not in use yet"
        if claim.staleness and _may_be_a_target(atlas, stated):
            yield "it may be the version that is built for, or that of another project"
        if claim.staleness and id(stated.seen.part) not in with_a_right_one and _is_in_passing(atlas, stated):
            yield "it is only named in passing, and history does not show that a manifest had it"
        if stated.is_a_label and labels[stated.seen.source, stated.name] >= FEWEST_LABELS:
            yield "this file marks features with the version that brought them"
        if (stated.seen.source, stated.name) in in_file and claim.staleness and _was_already_past(atlas, stated):
            yield "it was an old version when the line was written, and the file gives today's too"

    return [claim.doubted(*doubts(stated, claim)) for stated, claim in judged]


def _is_in_passing(atlas: Atlas, stated: Stated) -> bool:
    """What a project uses is said at the start of a passage, or in a list of versions."""
    return stated.seen.offset > OPENING_CHARACTERS and not _upgrade(atlas, stated, _governing(atlas, stated))


def _is_ahead_of_its_own_package(atlas: Atlas, stated: Stated) -> bool:
    declared = _governing(atlas, stated)[0]
    return stated.version > declared.version and declared.name in atlas.derive(Projects).today.derive(node.packages)


def _is_still_to_come(atlas: Atlas, stated: Stated) -> bool:
    declared = _governing(atlas, stated)
    is_ahead = stated.version > declared[0].version and not _upgrade(atlas, stated, declared)
    return is_ahead and bool(NOT_YET.search(stated.seen.prose(-40, 60)))


def _may_be_a_target(atlas: Atlas, stated: Stated) -> bool:
    """What is built may run on less than its tools need. `global.json` gives only the version of the .NET SDK."""
    seen = stated.seen
    is_said = TARGETS.search(seen.part.text, max(seen.offset - 40, 0), seen.offset)
    may_be_one = is_said or (stated.name == ".NET" and "SDK" not in seen.part.text)
    return bool(may_be_one) and _is_old_without_an_upgrade(atlas, stated)


def _is_old_without_an_upgrade(atlas: Atlas, stated: Stated) -> bool:
    declared = _governing(atlas, stated)
    return stated.version < declared[0].version and not _upgrade(atlas, stated, declared)


def _is_aside(path: str) -> bool:
    return bool(IN_A_SAMPLE_FOLDER.search(path) or FOR_COPYING.search(path)) or role_of(path) == "test"


def _of_another_part(atlas: Atlas, stated: Stated) -> Iterator[str]:
    """Without a manifest at or above the file, the text may describe something that has none."""
    declared = _governing(atlas, stated)
    own, folders = paths.governed(stated.seen.source.path), [paths.parent(one.manifest) for one in declared]
    if any(paths.is_within(own, folder) for folder in folders) or _upgrade(atlas, stated, declared):
        return
    if all(paths.basename(folder) in DOCUMENTATION for folder in folders):
        yield "only the documentation's site declares it"
    disagree = len({one.version[: _major_digits(one)] for one in declared}) > 1
    if disagree and not any(paths.is_within(folder, own) for folder in folders):
        yield "only other parts of the repository declare it, each a version of its own"
    tagged = re.compile(rf"(?i)\b{re.escape(stated.name)}(?:[:@-]|_version=)?{re.escape(stated.seen.text)}(?!\d)")
    images = [path for path in atlas.tree.by_name.get("Dockerfile", ()) if not _is_aside(path)][:MOST_IMAGES]
    if any(tagged.search(atlas.tree.read_text(path)) for path in images):
        yield "a Dockerfile has that version"


def _is_pinned_for_bazel(atlas: Atlas, stated: Stated) -> bool:
    is_pinned = len(stated.version) >= 3 and (stated.name.lower(), stated.seen.text) in atlas.derive(_bazel_pins)
    return is_pinned and not _upgrade(atlas, stated, _governing(atlas, stated))


def _bazel_pins(atlas: Atlas) -> set[tuple[str, str]]:
    return {pin for name in ("MODULE.bazel", "WORKSPACE") for pin in BAZEL_PIN.findall(atlas.tree.read_text(name))}


def _listed(stated: Stated) -> tuple[object, ...]:
    """The same for what one list or table says of one product."""
    part = stated.seen.part
    return stated.seen.source, (part.group if isinstance(part, Block) else 0) or id(part), stated.name


def _was_already_past(atlas: Atlas, stated: Stated) -> bool:
    return bool(stated.seen.witnesses(atlas, by_line=True)) and _is_old_without_an_upgrade(atlas, stated)


def package_named(product: str, dependencies: Mapping[str, Sequence[Dependency]]) -> str | None:
    name = product.lower()
    bare = name.removesuffix(" css").removesuffix(" orm")
    spellings = (name, name.removesuffix(".js"), name.replace(" ", ""), name.replace(" ", "-"), bare)
    scoped = (f"@{name.replace('.', '')}/{main}" for main in ("core", "test", "client"))
    maker, _, part = name.partition(" ")
    variants = [key for framework in FRAMEWORKS if (key := f"@{maker}/{framework}-{part}") in dependencies]
    keys = (*spellings, *map(PACKAGES.get, spellings), *scoped, *(variants if len(variants) == 1 else ()))
    return next((key for key in keys if key in dependencies), None)


def _declared(dependencies: Iterable[Dependency]) -> Iterator[Declared]:
    for manifest, name, constraint in dependencies:
        for match in filter(None, map(CONSTRAINT.match, constraint.split("||"))):
            is_floor = (match[1] or "").startswith(">") or (name == "python" and match[1] == "^")
            written = constraint.strip() if "||" in constraint else match[0].strip()
            yield Declared(name, tuple(map(int, match[2].split("."))), is_floor, written, manifest)


def _governing(atlas: Atlas, stated: Stated) -> list[Declared]:
    """Those below the folder that the file speaks of, else all; the topmost first."""
    dependencies, path = atlas.derive(Projects).today.derive(dependencies_of), stated.seen.source.path
    image = f"{SERVERS.get(stated.name.lower(), stated.name.lower())} image"
    named = dependencies.get(image if stated.is_a_server else package_named(stated.name, dependencies) or "", ())
    if stated.name == ".NET" and "SDK" in stated.seen.part.text:
        named = [one for one in named if one.manifest.endswith("global.json")]
    every = [one for one in _declared(named) if not atlas.exclusions.reason(one.manifest)]
    every = every if _is_aside(path) else [one for one in every if not _is_aside(one.manifest)] or every
    below = [item for item in every if paths.is_within(item.manifest, paths.governed(path))]
    below = [item for item in below if _is_for(item.manifest, stated.seen.source.subjects)] or below
    declared = sorted(below or every, key=lambda item: item.manifest.count("/"))
    if stated.is_minimum and declared:
        depth = declared[0].manifest.count("/")
        floors = (item for item in declared if item.is_floor and item.manifest.count("/") == depth)
        return [_lowest(floor, declared) for floor in floors] or declared
    return declared


def _is_for(manifest: str, folders: Sequence[str]) -> bool:
    """A rule's globs may start above a package or in it."""
    own = paths.parent(manifest)
    return any(paths.is_within(own, folder) or paths.is_within(folder, own) for folder in folders)


def _lowest(floor: Declared, declared: list[Declared]) -> Declared:
    """Of `^20.19 || >=22.12`, the floor is the first."""
    ranges = (one for one in declared if one.manifest == floor.manifest)
    return min(floor, *ranges, key=lambda one: one.version)._replace(is_floor=True)


def _major_digits(declared: Declared) -> int:
    return 2 if declared.name in MINOR_MATTERS or declared.version[0] == 0 else 1


def _allows(declared: Declared, stated: Stated) -> bool:
    digits = min(_major_digits(declared), len(stated.version), len(declared.version))
    ours, theirs = stated.version[:digits], declared.version[:digits]
    is_floor = declared.is_floor or declared.name == "go"
    # "18 or later" misleads only where the manifest demands more.
    return ours >= theirs if is_floor else stated.is_minimum or ours == theirs


def _is_exactly(declared: Declared, stated: Stated) -> bool:
    return declared.version[: len(stated.version)] == stated.version[: len(declared.version)]


def _judge(atlas: Atlas, stated: Stated) -> Claim | None:
    declared, seen = _governing(atlas, stated), stated.seen
    if not declared:
        return None
    claim = seen.claim("version", f"{stated.name} {seen.text}")
    exact = next((item for item in declared if _is_exactly(item, stated)), None)
    allowing = exact or next((item for item in declared if _allows(item, stated)), None)
    # A library's floor for its users stays where it was when the application above it moves on.
    is_a_floor_below = exact and exact.is_floor and exact.manifest != declared[0].manifest
    is_outranked = is_a_floor_below and not declared[0].is_floor and not stated.is_minimum
    is_asked = (not exact or is_outranked) and not (stated.is_minimum and allowing) and stated.is_plain
    if upgrade := _upgrade(atlas, stated, declared) if is_asked else None:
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


def _upgrade(atlas: Atlas, stated: Stated, declared: list[Declared]) -> tuple[Declared, Commit] | None:
    """A manifest that had just this version when the line was written, as it is today."""
    for witness in stated.seen.witnesses(atlas, by_line=stated.seen.text.count(".") < 2):
        then = atlas.derive(Projects).at(witness)
        for today in (item for item in declared[:20] if stated.is_minimum or not item.is_floor):
            earlier = _declared(one for one in dependencies_in(then, today.manifest) if one.name == today.name)
            if any(_is_exactly(item, stated) for item in earlier):
                return today, witness
    return None


def _is_in_an_address(seen: Sighting) -> bool:
    words = seen.source.lines[seen.place.start_line - 1].split()
    return any(seen.text in word.partition("://")[2] for word in words)


def _staleness(stated: Stated, declared: list[Declared], today: Declared, witness: Commit | None) -> Staleness:
    seen, digits = stated.seen, len(stated.version)
    plus = "+" if stated.is_minimum else ""
    names_a_generation = stated.version == (today.version[0], 0) and _major_digits(today) == 1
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
