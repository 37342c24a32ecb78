"""Whether the Python module or Go package that an example imports is in the tree."""

import re
import sys
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from scopeatlas.claims.claim import Claim
from scopeatlas.claims.history import Past, can_be_written
from scopeatlas.claims.imports.files import Modules, python_roots
from scopeatlas.claims.imports.heirs import Spelling, in_go, in_python, with_heir
from scopeatlas.claims.imports.readings import MADE_UP, Doubted, Reading, not_importable
from scopeatlas.claims.paths.bases import by_suffix
from scopeatlas.claims.paths.mentions import PLACEHOLDER
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.sighting import Sighting, code_spans
from scopeatlas.claims.sources import Source
from scopeatlas.claims.whereabouts import LostPaths, from_history
from scopeatlas.code.go import MODULE
from scopeatlas.ecosystems import go
from scopeatlas.ecosystems.registry import dependencies_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths

NAME_THE_MODULE = "Name the module that took its place, or remove the mention."


def python_module(atlas: Atlas, seen: Sighting, *, is_imported: bool) -> Reading:
    """A dotted name in text may go on from a module to what is in it."""
    steps, tree = seen.text.removesuffix("()").split("."), atlas.tree
    root = atlas.derive(Modules).python_root(seen.source, steps[0])
    if root is None:
        return _in_a_lost_package(atlas, seen, steps) if steps[1:] else _renamed_package(atlas, seen)
    if not tree.is_folder(path := paths.join(root, steps[0])):
        return None
    for number, step in enumerate(steps[1:], 2):
        package, path = path, f"{path}/{step}"
        if tree.is_folder(path):
            continue
        module = seen.piece(".".join(steps[:number]))
        if found := next(filter(tree.is_file, (f"{path}.py", f"{path}.pyi", f"{path}.pyx")), None):
            return module.claim("import").holding(found, f"`{found}` exists.")
        opening = tree.read_text(f"{package}/__init__.py")
        if (
            re.search(rf"\b{step}\b|sys\.modules|extend_path", opening)
            or PLACEHOLDER.search(step)
            or MADE_UP.match(step)
            or tree.is_ignored(f"{path}.py")
        ):
            return None
        # A compiled extension is named so, and has no source file.
        must_exist = is_imported and "__getattr__" not in opening and not step.startswith("_")
        claim = _missing(atlas, module, (f"{path}.py", path), must_exist, in_python(tree, root, steps[0]))
        return Doubted(claim, ".".join(steps)) if claim and not is_imported else claim
    return seen.claim("import").holding(path, f"`{path}` exists.")


def _in_a_lost_package(atlas: Atlas, seen: Sighting, steps: list[str]) -> Reading:
    """Or in a folder that is no package. What became a dependency, or is a package elsewhere now, is still there."""
    lost, top = atlas.derive(LostPaths), steps[0]
    stems = {paths.join(folder, f"{top}/{steps[1]}"): folder for folder in python_roots(seen.source)}
    known = (stem for stem in stems if f"{stem}.py" in lost or f"{stem}/__init__.py" in lost)
    if not (stem := next(known, None)) or top in sys.stdlib_module_names:
        return None
    is_elsewhere = by_suffix(atlas.tree.by_name, f"{top}/{steps[1]}")
    if is_elsewhere or _is_installed(atlas, top):
        return None
    module = seen.piece(".".join(steps[:2]))
    claim = _missing(atlas, module, (f"{stem}.py", stem), False, in_python(atlas.tree, stems[stem], top))
    return claim and Doubted(claim, module.text)


def _renamed_package(atlas: Atlas, seen: Sighting) -> Reading:
    """A package that was deleted may be installed from elsewhere now, so only one with an heir is stale."""
    tree, lost = atlas.tree, atlas.derive(LostPaths)
    root = next((one for one in python_roots(seen.source) if paths.join(one, f"{seen.text}/__init__.py") in lost), None)
    if root is None or seen.text in sys.stdlib_module_names or _is_installed(atlas, seen.text):
        return None
    if any(map(tree.is_folder, tree.by_name.get(seen.text, ()))):
        return None
    folder, spelling = paths.join(root, seen.text), in_python(tree, root, seen.text)
    gone = from_history(atlas, folder)
    heir = gone and spelling(gone.successor or "")
    # A manifest may give the old name to such a folder.
    return _missing(atlas, seen, (folder,), False, spelling) if heir not in (None, "src", "lib") else None


def _is_installed(atlas: Atlas, package: str) -> bool:
    return package.replace("_", "-") in atlas.derive(Projects).today.derive(dependencies_of)


def go_package(atlas: Atlas, seen: Sighting) -> Claim | None:
    modules = atlas.derive(Projects).today.derive(go.modules)
    if seen.text in modules:
        return None
    module = max((one for one in modules if seen.text.startswith(f"{one}/")), key=len, default=None)
    if module is None:
        return _in_a_renamed_module(atlas, seen, modules)
    if PLACEHOLDER.search(seen.text[len(module) :]):
        return None
    path = paths.join(modules[module], seen.text[len(module) + 1 :])
    if atlas.tree.exists(path):
        return seen.claim("import").holding(path, f"`{path}` exists.")
    return None if atlas.tree.is_ignored(path) else _missing(atlas, seen, (path,), True, in_go(modules))


def _in_a_renamed_module(atlas: Atlas, seen: Sighting, modules: Mapping[str, str]) -> Claim | None:
    """It got a major version, another owner or another name. History is asked only if one step still agrees."""
    steps = set(seen.text.split("/")[1:3])
    for module, folder in modules.items():
        manifest = paths.join(folder, "go.mod")
        if steps.isdisjoint(module.split("/")[1:3]) or not can_be_written(module):
            continue
        requirements = atlas.tree.read_text(manifest)
        if any(f"{above} v" in requirements for above in paths.lineage(seen.text)[2:]):
            continue
        for witness in seen.witnesses(atlas):
            former = "".join(MODULE.findall(atlas.derive(Past).text(witness, manifest))[:1])
            below = seen.text.removeprefix(former)
            if former and below[:1] in ("", "/"):
                message = f"`{seen.text}` cannot be imported: the module of `{manifest}` is `{module}` now."
                staleness = not_importable(seen, message, witness)
                is_there = atlas.tree.is_folder(paths.join(folder, below.strip("/")) if below else folder)
                return seen.claim("import").stale(with_heir(staleness, seen, module + below) if is_there else staleness)
    return None


def _missing(atlas: Atlas, seen: Sighting, places: Sequence[str], is_imported: bool, spelt: Spelling) -> Claim | None:
    """A module that is at none of the `places` where its package would have it."""
    claim = seen.claim("import")
    for path in (path for path in places if path in atlas.derive(LostPaths)):
        witness = seen.witness_of(atlas, path)
        if (gone := from_history(atlas, path, witness)) and (witness or (is_imported and seen.is_stated)):
            staleness = not_importable(seen, f"`{seen.text}` cannot be imported: `{path}` {gone.story}.", witness)
            staleness = staleness if is_imported else replace(staleness, suggestion=NAME_THE_MODULE)
            heir = gone.successor and spelt(gone.successor)
            staleness = with_heir(staleness, seen, heir) if heir else staleness
            return claim.stale(replace(staleness, since=gone.commit), path)
    is_made_up = seen.is_illustration or seen.part.section[-1:] == ("Good",)
    if is_imported and seen.is_stated and not (is_made_up or _is_to_be_written(atlas, seen, places[0])):
        return claim.stale(not_importable(seen, f"`{seen.text}` cannot be imported: there is no `{places[0]}`.", None))
    return claim.unchecked("There is no such module, but it may be an example.") if is_imported else None


def _is_to_be_written(atlas: Atlas, seen: Sighting, path: str) -> bool:
    planned = atlas.derive(_to_be_made, seen.source)
    return any((seen.part.section, name) in planned for name in (path, paths.basename(path)))


def _to_be_made(_: Atlas, source: Source) -> set[tuple[tuple[str, ...], str]]:
    return {(one.part.section, one.text) for one in code_spans(source) if one.is_to_be_made}
