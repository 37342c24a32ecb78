"""Whether the modules in a path such as `shop_core::cart::Total` are still in their crate."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from scopeatlas.claims.claim import Claim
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

PASSES_ON_ALL = re.compile(r"pub use [\w:]++\*")
STEP = r"[a-z][a-z\d_]*+"
QUALIFIED = re.compile(rf"(?<![\w:$]){STEP}(?=::)(?:::{STEP})*+")
IN_A_GROUP = re.compile(rf"//.*+|/\*[^*]*+|\bas \w++|(?P<path>{STEP}(?:::{STEP})*+)\b(?P<opens>::\{{)?|[\w:]++|[{{}};]")
LONGEST_OUTER_PART = 200


def rust_modules(atlas: Atlas, code: Sighting) -> Iterator[Claim | None]:
    end = 0
    while found := QUALIFIED.search(code.text, end):
        yield _module(atlas, "", code.piece(found[0], found.start()))
        end, outer = found.end(), [f"{found[0]}::"]
        if not code.text.startswith("::{", end):
            continue
        for token in IN_A_GROUP.finditer(code.text, end + len("::{")):
            end = token.end()
            if token["path"]:
                yield _module(atlas, "".join(outer), code.piece(token["path"], token.start()))
            if token["opens"] or token[0] == "{":
                outer.append(token[0].removesuffix("{") or "*::")
            elif token[0] == "}":
                outer.pop()
            if token[0] == ";" or not 0 < len("".join(outer)) <= LONGEST_OUTER_PART:
                break


def _module(atlas: Atlas, outer: str, seen: Sighting) -> Claim | None:
    """In `crate::{cart, tax}`, `crate::` is the `outer` part of each."""
    crate = (outer or seen.text).partition("::")[0]
    folder = _own_crate(atlas, seen) if crate == "crate" else atlas.derive(_crates).get(crate)
    if folder is None:
        return None if outer else _renamed_crate(atlas, seen.piece(crate))
    stem = paths.join(folder, "src")
    roots = list(filter(atlas.tree.is_file, (f"{stem}/lib.rs", f"{stem}/main.rs")))
    return _walked(atlas, outer, seen, roots, stem) if roots else None


def _walked(atlas: Atlas, outer: str, seen: Sighting, parents: list[str], stem: str) -> Claim | None:
    """From the crate's root, for as long as the steps are files."""
    (written, *steps), claim = (outer + seen.text).split("::"), None
    for step in steps:
        stem, written = f"{stem}/{step}", f"{written}::{step}"
        files = (f"{stem}.rs", f"{stem}/mod.rs")
        file = next(filter(atlas.tree.is_file, files), None)
        own = written[len(outer) :]
        if file is None:
            return (own and _lost(atlas, seen.piece(step, len(own) - len(step)), written, files, parents)) or claim
        parents = [file]
        if own:
            claim = seen.piece(own).claim("import").holding(file, f"`{file}` exists.")
    return claim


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
    """A dependency may still go by the old name, and one word may be a module or a crate of Rust itself."""
    projects, manifest = atlas.derive(Projects), atlas.derive(_lost_manifests).get(crate.text)
    declared = projects.today.derive(dependencies_of) if manifest else {}
    if not manifest or "_" not in crate.text or crate.text in declared or crate.text.replace("_", "-") in declared:
        return None
    witness = next((one for one in crate.witnesses(atlas) if crate.text in _names(projects.at(one), manifest)), None)
    gone = from_history(atlas, paths.parent(manifest), witness) if witness else None
    heirs = _names(projects.today, paths.join(gone.successor, "Cargo.toml")) if gone and gone.successor else []
    if not (gone and heirs) or crate.text in heirs:
        return None
    message = f"No crate is named `{crate.text}` any more: `{paths.parent(manifest)}` {gone.story}."
    staleness = with_heir(not_importable(crate, message, witness), crate, heirs[0], binds_a_name=False)
    return crate.claim("import").stale(replace(staleness, since=gone.commit))


def _own_crate(atlas: Atlas, seen: Sighting) -> str | None:
    """In the guide to a workspace, `crate` may be any member."""
    folders = atlas.derive(_crates).values()
    home = next((folder for folder in seen.source.home if folder in folders), None)
    return home if home and sum(paths.is_within(folder, home) for folder in folders) == 1 else None


def _lost(atlas: Atlas, module: Sighting, written: str, files: Sequence[str], parents: list[str]) -> Claim | None:
    """Its parent may hold it inline, or pass on another under its name."""
    for file in filter(atlas.derive(LostPaths).__contains__, files):
        declarations = "\n".join(map(atlas.tree.read_text, parents))
        if has_whole(declarations, module.text) or PASSES_ON_ALL.search(declarations):
            return None
        witness = module.witness_of(atlas, file)
        if witness and (gone := from_history(atlas, file, witness)):
            staleness = not_importable(module, f"`{written}` cannot be imported: `{file}` {gone.story}.", witness)
            folder, _, heir = (gone.successor or "").removesuffix(".rs").removesuffix("/mod").rpartition("/")
            if folder == paths.parent(files[0]) and f"pub mod {heir};" in declarations:
                staleness = with_heir(staleness, module, heir)
            return module.claim("import").stale(replace(staleness, subject=written, since=gone.commit), file)
    return None
