"""Whether the modules in a path such as `shop_core::cart::Total` are still in their crate."""

from collections.abc import Mapping

from msgspec.structs import replace

from scopeatlas.claims.claim import Claim
from scopeatlas.claims.history import Past
from scopeatlas.claims.imports.heirs import with_heir
from scopeatlas.claims.imports.readings import not_importable
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.sighting import Sighting
from scopeatlas.claims.whereabouts import LostPaths, from_history
from scopeatlas.ecosystems.project import Project
from scopeatlas.ecosystems.registry import dependencies_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.data import strings, table
from scopeatlas.model.needles import has_whole


def rust_module(atlas: Atlas, seen: Sighting) -> Claim | None:
    crate, *steps = seen.text.split("::")
    folder = _own_crate(atlas, seen) if crate == "crate" else atlas.derive(_crates).get(crate)
    if folder is None:
        return _renamed_crate(atlas, seen.piece(crate))
    stem, found = paths.join(folder, "src"), 0
    files = [f"{stem}/lib.rs", f"{stem}/main.rs"]
    for step in steps:
        parents, stem = files, f"{stem}/{step}"
        files = [f"{stem}.rs", f"{stem}/mod.rs"]
        if not any(map(atlas.tree.is_file, files)):
            module = seen.piece("::".join([crate, *steps[: found + 1]]))
            # Its parent may hold it inline, or pass on another under its name.
            is_in_its_parent = any(has_whole(atlas.tree.read_text(parent), step) for parent in parents)
            if not is_in_its_parent and (lost := _lost(atlas, module, files)):
                return lost
            files = parents
            break
        found += 1
    file = next(filter(atlas.tree.is_file, files), None) if found else None
    module = seen.piece("::".join([crate, *steps[:found]]))
    return module.claim("import").holding(file, f"`{file}` exists.") if file else None


def _crates(atlas: Atlas) -> Mapping[str, str]:
    """The folder of each, by the name that code gives it."""
    today = atlas.derive(Projects).today
    return {name: paths.parent(manifest) for manifest in today.own("Cargo.toml") for name in _names(today, manifest)}


def _names(project: Project, manifest: str) -> list[str]:
    names = (table(project.toml(manifest), part).get("name") for part in ("lib", "package"))
    return [name.replace("-", "_") for name in strings(list(names))]


def _lost_manifests(atlas: Atlas) -> Mapping[str, str]:
    """By the name that its folder gives a crate."""
    manifests = atlas.derive(LostPaths).by_name.get("Cargo.toml", ())
    return {paths.basename(paths.parent(path)).replace("-", "_"): path for path in manifests}


def _renamed_crate(atlas: Atlas, crate: Sighting) -> Claim | None:
    """A dependency may still go by the old name."""
    projects, manifest = atlas.derive(Projects), atlas.derive(_lost_manifests).get(crate.text)
    declared = projects.today.derive(dependencies_of) if manifest else {}
    if not manifest or crate.text in declared or crate.text.replace("_", "-") in declared:
        return None
    witness = next((one for one in crate.witnesses(atlas) if crate.text in _names(projects.at(one), manifest)), None)
    gone = from_history(atlas, paths.parent(manifest), witness) if witness else None
    heirs = _names(projects.today, paths.join(gone.successor, "Cargo.toml")) if gone and gone.successor else []
    if not (gone and heirs):
        return None
    message = f"No crate is named `{crate.text}` any more: `{paths.parent(manifest)}` {gone.story}."
    staleness = with_heir(not_importable(crate, message, witness), crate, heirs[0], binds_a_name=False)
    return crate.claim("import").stale(replace(staleness, since=gone.commit))


def _own_crate(atlas: Atlas, seen: Sighting) -> str | None:
    """In the guide to a workspace, `crate` may be any member."""
    folders = atlas.derive(_crates).values()
    home = next((folder for folder in seen.source.home if folder in folders), None)
    return home if home and sum(paths.is_within(folder, home) for folder in folders) == 1 else None


def _lost(atlas: Atlas, module: Sighting, files: list[str]) -> Claim | None:
    past = atlas.derive(Past)
    for file in filter(atlas.derive(LostPaths).__contains__, files):
        witness = next((one for one in module.witnesses(atlas) if past.tree(one).exists(file)), None)
        if witness and (gone := from_history(atlas, file, witness)):
            staleness = not_importable(module, f"`{module.text}` cannot be imported: `{file}` {gone.story}.", witness)
            old, new = (path.removesuffix(".rs").removesuffix("/mod") for path in (file, gone.successor or ""))
            # Under another parent, it may be private.
            if new and paths.parent(new) == paths.parent(old):
                staleness = with_heir(staleness, module, f"{module.text.rpartition('::')[0]}::{paths.basename(new)}")
            return module.claim("import").stale(replace(staleness, since=gone.commit), file)
    return None
