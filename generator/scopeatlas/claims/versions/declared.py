"""What the manifests declare of a product that a text names, today and when the line was written."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from scopeatlas.claims.projects import Projects
from scopeatlas.claims.sources import FOR_COPYING
from scopeatlas.claims.versions.mentions import Stated, Version
from scopeatlas.code.roles import role_of
from scopeatlas.ecosystems.compose import SERVERS
from scopeatlas.ecosystems.ecosystem import Dependency
from scopeatlas.ecosystems.registry import dependencies_in, dependencies_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.history import Commit

CONSTRAINT = re.compile(r"\s*(\^|~=?|>=?|===?|=|v)?\s*(\d{1,6}(?:\.\d{1,6}){0,2})")
OF_A_FLOOR = re.compile(r"(?i)\b(?:minimum|MSRV|at least)\b")
IN_A_SAMPLE_FOLDER = re.compile(r"(?:^|/)(?:example|sample|demo)s?/|-(?:example|sample)s/")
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


def is_aside(path: str) -> bool:
    return bool(IN_A_SAMPLE_FOLDER.search(path) or FOR_COPYING.search(path)) or role_of(path) == "test"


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


def governing(atlas: Atlas, stated: Stated) -> list[Declared]:
    """Those below the folder that the file speaks of, else all; the topmost first."""
    dependencies, path = atlas.derive(Projects).today.derive(dependencies_of), stated.seen.source.path
    image = f"{SERVERS.get(stated.name.lower(), stated.name.lower())} image"
    named = dependencies.get(image if stated.is_a_server else package_named(stated.name, dependencies) or "", ())
    # An SDK also builds for earlier frameworks, and a property may stand for any.
    if stated.seen.part.text.endswith("net", 0, stated.seen.offset):
        is_known = not any("$(" in one.constraint for one in named)
        named = [one for one in named if is_known and not one.manifest.endswith("global.json")]
    elif stated.name == ".NET" and "SDK" in stated.seen.part.text:
        named = [one for one in named if one.manifest.endswith("global.json")]
    every = [one for one in _declared(named) if not atlas.exclusions.reason(one.manifest)]
    every = every if is_aside(path) else [one for one in every if not is_aside(one.manifest)] or every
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


def major_digits(declared: Declared) -> int:
    return 2 if declared.name in MINOR_MATTERS or declared.version[0] == 0 else 1


def is_exactly(declared: Declared, stated: Stated) -> bool:
    return declared.version[: len(stated.version)] == stated.version[: len(declared.version)]


def upgrade_since_written(atlas: Atlas, stated: Stated, declared: list[Declared]) -> tuple[Declared, Commit] | None:
    """A manifest that had just this version when the line was written, as it is today."""
    is_a_floor = stated.is_minimum or (
        OF_A_FLOOR.search(stated.seen.part.text) and all(item.version > stated.version for item in declared)
    )
    for witness in stated.seen.witnesses(atlas, by_line=stated.seen.text.count(".") < 2):
        then = atlas.derive(Projects).at(witness)
        for today in (item for item in declared[:20] if is_a_floor or not item.is_floor):
            earlier = _declared(one for one in dependencies_in(then, today.manifest) if one.name == today.name)
            if any(is_exactly(item, stated) for item in earlier):
                return today, witness
    return None
