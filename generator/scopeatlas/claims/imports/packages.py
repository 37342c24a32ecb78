"""Whether a package of the workspace offers what an example imports."""

import re

from msgspec.structs import replace

from scopeatlas.claims.claim import Staleness
from scopeatlas.claims.history import can_be_written
from scopeatlas.claims.imports.heirs import renamed_package, with_heir
from scopeatlas.claims.imports.readings import MADE_UP, Doubted, Reading, not_importable
from scopeatlas.claims.paths.mentions import PLACEHOLDER
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.sighting import Sighting
from scopeatlas.claims.whereabouts import LostPaths
from scopeatlas.code.manifests import split_specifier
from scopeatlas.code.tsconfig import Options, TsConfigs, aliased
from scopeatlas.ecosystems import node
from scopeatlas.ecosystems.project import Project
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.data import mapping, renamed_key, table
from scopeatlas.model.history import Commit
from scopeatlas.model.wording import sentence

WORD = re.compile(r"[a-z\d]{2,}+")


def _exports(project: Project, manifest: str, subpath: str, *, is_pattern: bool, needs_source: bool = True) -> bool:
    """A package without `exports` lets any of its files be imported. Text also names a folder of exports."""
    exports = project.json(manifest).get("exports")
    keys = [key for key in mapping(exports) if key.startswith(".")]
    if subpath == "." or not exports:
        return True
    if is_pattern:
        return any(key.startswith(f"{subpath}/") or key == "./*" for key in keys)
    if subpath in keys:
        return exports[subpath] is not None
    for start, _, end in (key.partition("*") for key in keys if "*" in key):
        if subpath.startswith(start) and subpath.endswith(end):
            stem = subpath.removeprefix(start).removesuffix(end)
            if not (needs_source and _lacks_its_source(project, manifest, exports[f"{start}*{end}"], stem)):
                return True
    return False


def _lacks_its_source(project: Project, manifest: str, target: object, stem: str) -> bool:
    """Only where a wildcard leads straight to TypeScript. A build's files are not there to be asked."""
    if not isinstance(target, str) or not target.endswith((".ts", ".tsx")) or target.endswith(".d.ts"):
        return False
    folder = paths.normalize(paths.parent(manifest), target.partition("*")[0].rpartition("/")[0])
    path = paths.normalize(paths.parent(manifest), target.replace("*", stem))
    if not (folder and path and project.tree.is_folder(folder)):
        return False
    # Text may name a folder of modules, or leave an extension in.
    return not any(map(project.tree.exists, (path, path.rpartition(".")[0]))) and not project.tree.is_ignored(path)


def is_exported(atlas: Atlas, specifier: str) -> bool:
    """Whether a package of this repository lists it in `exports`, however much it looks like a path."""
    today, (name, subpath) = atlas.derive(Projects).today, split_specifier(specifier)
    manifests = today.derive(node.packages).get(name, []) if subpath != "." else []
    return any(subpath in mapping(today.json(manifest).get("exports")) for manifest in manifests)


def node_package(atlas: Atlas, seen: Sighting, *, is_pattern: bool) -> Reading:
    projects, (name, subpath) = atlas.derive(Projects), split_specifier(seen.text)
    today, claim = projects.today, seen.claim("import")
    manifests = today.derive(node.packages).get(name, [])
    if manifest := next((one for one in manifests if _exports(today, one, subpath, is_pattern=is_pattern)), None):
        return claim.holding(manifest, f"`{manifest}` offers it.")
    is_ours = manifests or (name not in today.derive(node.dependency_names) and _was_ours(atlas, seen, name))
    if not is_ours or PLACEHOLDER.search(seen.text) or MADE_UP.match(seen.text.partition("/")[2]):
        return None
    if manifests and seen.span and _is_in_package(atlas, manifests[0], subpath):
        return None
    if not manifests and (config := _aliasing(atlas, name)):
        return claim.holding(config, f"`{config}` makes it an alias.")
    witness = next(
        (one for one in seen.witnesses(atlas) if _offered(atlas, one, name, subpath, manifests, is_pattern)), None
    )
    is_known = manifests or paths.basename(name) in atlas.derive(_former_packages)
    is_shown = seen.is_stated or (manifests and seen.stance == "tentative" and not seen.source.needs_history)
    # A file that a wildcard would export may be one that the reader is to make.
    is_shown = is_shown and not any(
        _exports(today, one, subpath, is_pattern=is_pattern, needs_source=False) for one in manifests
    )
    if not (witness or (is_known and is_shown and (manifests or not seen.is_illustration))):
        return claim.unchecked(
            "No package of this repository offers it, but it may be an example or published elsewhere."
        )
    staleness = _not_offered(seen, manifests, witness)
    renamed = renamed_package(atlas, name, witness) if witness and not manifests else None
    if renamed and _exports(today, renamed[0], subpath, is_pattern=is_pattern):
        evidence = (*staleness.evidence, f"Its manifest, `{renamed[0]}`, now has the name `{renamed[1]}`.")
        staleness = with_heir(replace(staleness, evidence=evidence), seen, renamed[1] + seen.text.removeprefix(name))
    if witness and manifests and (heir := _renamed_export(atlas, manifests[0], subpath, witness)):
        staleness = with_heir(staleness, seen, name + heir.removeprefix("."))
    claim = claim.stale(staleness, "".join(manifests[:1]))
    return Doubted(claim, seen.text) if manifests and not witness else claim


def _was_ours(atlas: Atlas, seen: Sighting, name: str) -> bool:
    """Without one of the repository's scopes, only a rename shows that. History is asked if a word is still shared."""
    today = atlas.derive(Projects).today
    if node.scope_of(name) in today.derive(node.own_scopes):
        return True
    # One word may be a module of Node itself.
    if name.isalpha() or seen.source.needs_history or today.derive(_words_of_packages).isdisjoint(WORD.findall(name)):
        return False
    had = (witness for witness in seen.witnesses(atlas) if name in _packages_at(atlas, witness))
    return any(renamed_package(atlas, name, witness) for witness in had)


def _packages_at(atlas: Atlas, commit: Commit) -> list[str]:
    return atlas.derive(Projects).recall(commit, "packages", list[str], lambda then: list(then.derive(node.packages)))


def _words_of_packages(project: Project) -> set[str]:
    return set(WORD.findall(" ".join(project.derive(node.packages))))


def _renamed_export(atlas: Atlas, manifest: str, subpath: str, witness: Commit) -> str | None:
    """The one new entry that leads to the same files."""
    projects = atlas.derive(Projects)
    then, today = (table(project.json(manifest), "exports") for project in (projects.at(witness), projects.today))
    heir = renamed_key(then, today, subpath) if then.get(subpath) else None
    return heir if heir and can_be_written(heir.removeprefix("./")) else None


def _not_offered(seen: Sighting, manifests: list[str], witness: Commit | None) -> Staleness:
    name, subpath = split_specifier(seen.text)
    lack = f"`{manifests[0]}` does not export `{subpath}`" if manifests else f"no package is named `{name}` any more"
    found = not_importable(seen, f"`{seen.text}` cannot be imported: {lack}.", witness)
    is_only_named = seen.span is not None and seen.span.text == name
    if manifests or not is_only_named:
        return found
    evidence = (f"One was when this line was written ({witness}).",) if witness else ()
    return Staleness(seen.text, sentence(lack), found.cause, found.is_firm, evidence=evidence)


def _aliasing(atlas: Atlas, name: str) -> str | None:
    """A `tsconfig.json` that sends this name, or those below it, to a place that exists."""
    for path, options in atlas.derive(_aliases):
        if not mapping(options["paths"].value).keys().isdisjoint((name, f"{name}/*")):
            targets = (*aliased(options, name), *map(paths.parent, aliased(options, f"{name}/index")))
            if any(map(atlas.tree.exists, targets)):
                return path
    return None


def _aliases(atlas: Atlas) -> list[tuple[str, Options]]:
    configs, files = TsConfigs(atlas.tree, lambda _folder, _name: None), atlas.tree.by_name.get("tsconfig.json", ())
    return [(path, one) for path in files for one in configs.governing(paths.parent(path)) if "paths" in one]


def _is_in_package(atlas: Atlas, manifest: str, subpath: str) -> bool:
    """Text names a package's folders and source files as it does its exports."""
    bases = (".", "src") if paths.suffix(subpath) else (".",)
    return any(atlas.tree.exists(paths.normalize(paths.parent(manifest), f"{base}/{subpath}") or "") for base in bases)


def _offered(atlas: Atlas, commit: Commit, name: str, subpath: str, manifests: list[str], is_pattern: bool) -> bool:
    then = atlas.derive(Projects).at(commit)
    known = [path for path in manifests if then.json(path).get("name") == name] or then.derive(node.packages).get(
        name, []
    )
    return any(_exports(then, path, subpath, is_pattern=is_pattern) for path in known)


def _former_packages(atlas: Atlas) -> set[str]:
    """The names in the last version of each `package.json` that is gone, without their scope, which may change."""
    history, projects = atlas.history, atlas.derive(Projects)
    names = set()
    for path in atlas.derive(LostPaths).by_name.get("package.json", ()):
        for index in history.changes_of(path)[1:2]:
            names.add(paths.basename(str(projects.at(history.commits[index]).json(path).get("name"))))
    return names
