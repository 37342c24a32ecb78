"""Whether a package of Java, Kotlin, Scala or Groovy is still where a name such as `com.shop.cart.Cart` puts it."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from scopeatlas.claims.imports.heirs import with_heir
from scopeatlas.claims.imports.readings import Doubted, Reading, not_importable
from scopeatlas.claims.sighting import Sighting
from scopeatlas.claims.whereabouts import LostPaths, from_history
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths

QUALIFIED = re.compile(r"(?P<package>[a-z]\w*+(?:\.[a-z]\w*+){2,}+)(?:\.(?P<type>[A-Z]\w*+)|\.\*|$)")
SOURCE_FOLDERS = ("java", "kotlin", "scala", "groovy")
IN_SOURCES = re.compile(rf"(?:.*?/)??src/\w++/(?:{'|'.join(SOURCE_FOLDERS)})/(.+)")
PACKAGE = re.compile(r"^package ([\w.]++)", re.M)
ENDINGS = (".java", ".kt", ".scala", ".groovy")


def jvm_package(atlas: Atlas, seen: Sighting) -> Reading:
    """A type that was renamed or deleted is for the claims on symbols."""
    name = QUALIFIED.match(seen.text)
    if name is None:
        return None
    package = seen.piece(name["package"])
    if found := _places(atlas.tree.by_name, name):
        return package.claim("import").holding(found[0], f"`{found[0]}` exists.")
    lost = _places(atlas.derive(LostPaths).by_name, name)
    had = ((one, path) for path in lost if (one := seen.witness_of(atlas, path)))
    witness, path = next(had, (None, ""))
    gone = from_history(atlas, path, witness) if witness else None
    if not (witness and gone):
        return None
    heir = _declared_at(atlas, gone.successor) if gone.successor else None
    # Kotlin's folders need not agree with its packages.
    if heir == package.text or (not heir and (name["type"] or gone.successor)):
        return None
    staleness = not_importable(package, f"`{name[0]}` cannot be imported: `{path}` {gone.story}.", witness)
    keeps_its_type = not name["type"] or paths.basename(gone.successor or "").startswith(f"{name['type']}.")
    staleness = with_heir(staleness, package, heir, binds_a_name=False) if heir and keeps_its_type else staleness
    claim = package.claim("import").stale(replace(staleness, since=gone.commit), path)
    # Android keeps an application's id.
    return Doubted(claim if heir else claim.doubted("a dependency may provide it now"), name[0].rstrip(".*"))


def _declared_at(atlas: Atlas, path: str) -> str | None:
    """The package of a file or folder, if the nearest source declares the one that its folders spell."""
    files = [path] if atlas.tree.is_file(path) else paths.within(path, atlas.tree.files)
    nearest = min((file for file in files if file.endswith(ENDINGS)), key=lambda file: file.count("/"), default=None)
    declared = PACKAGE.search(atlas.tree.read_text(nearest)) if nearest else None
    return _package_at(path) if nearest and declared and declared[1] == _package_at(nearest) else None


def _places(by_name: Mapping[str, Sequence[str]], name: re.Match[str]) -> list[str]:
    """The type's files, or else the package's folders; those of the main sources first."""
    entries = [name["type"] + ending for ending in ENDINGS] if name["type"] else name["package"].split(".")[-1:]
    found = (path for entry in entries for path in by_name.get(entry, ()) if _package_at(path) == name["package"])
    return sorted(found, key=lambda path: "src/main/" not in path)


def _package_at(path: str) -> str | None:
    inside = IN_SOURCES.fullmatch(paths.parent(path) if path.endswith(ENDINGS) else path)
    return inside and inside[1].replace("/", ".")
