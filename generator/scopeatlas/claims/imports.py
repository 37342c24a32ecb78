"""The packages and modules that examples import, as claims."""

import re
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.history import Past
from scopeatlas.claims.import_heirs import Spelling, in_go, in_python, renamed_package, with_heir
from scopeatlas.claims.modules import Modules, python_roots
from scopeatlas.claims.path_bases import by_suffix
from scopeatlas.claims.path_mentions import PLACEHOLDER
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.shells import shells
from scopeatlas.claims.sighting import Sighting, code_spans
from scopeatlas.claims.sources import Source, sources
from scopeatlas.claims.whereabouts import LostPaths, from_history
from scopeatlas.code.manifests import split_specifier
from scopeatlas.code.tsconfig import Options, TsConfigs, aliased
from scopeatlas.code.words import Holder, Words
from scopeatlas.ecosystems import go, node
from scopeatlas.ecosystems.project import Project
from scopeatlas.ecosystems.registry import dependencies_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Fence
from scopeatlas.model.history import Commit
from scopeatlas.model.wording import sentence
from scopeatlas.parse.setup import mapping

SPECIFIER = r"(?:@[\w-]++/)?[a-z][\w.-]*+(?:/[\w.-]++)*+"
IN_JAVASCRIPT = re.compile(rf"""(?:from |import |import\(|require\(|mock\()['"]({SPECIFIER})['"]""")
IN_PYTHON = re.compile(r"^[ \t]*+(?:from ([a-z]\w*+(?:\.\w++)++) import |import ([a-z]\w*+(?:\.\w++)++))", re.M)
IN_GO = re.compile(r'^(?:import |\t| ++)(?:\w++ )?"(\w++(?:\.\w++)++/[\w./-]++)"', re.M)
WITH_DOTTED_IMPORTS = ("java", "kotlin", "kt", "kts", "scala", "groovy", "gradle", "swift", "haskell", "d")
SCOPED = re.compile(rf"(?=@)({SPECIFIER})(?:/\*)?")
DOTTED = re.compile(r"[a-z]\w*+(?:\.\w++)++(?:\(\))?")
NAME_THE_HEIR = "Name the module that took its place, or remove the mention."
MADE_UP = re.compile(r"(?:package|pkg|module|lib)(?:-[a-z]|-name)?(?:$|/)")


class Doubted(NamedTuple):
    """A stale claim that holds after all if the code itself has this `text`: as an alias, or as a tool's name."""

    claim: Claim
    text: str


Reading = Claim | Doubted | None


def import_claims(atlas: Atlas) -> Sequence[Claim]:
    readings = [one for source in atlas.derive(sources) for one in _claims(atlas, source) if one]
    doubted = {one.text for one in readings if isinstance(one, Doubted)}
    holders = atlas.derive(Words).holders(doubted) if doubted else {}
    return [_settled(one.claim, holders.get(one.text)) if isinstance(one, Doubted) else one for one in readings]


def _settled(claim: Claim, holder: Holder | None) -> Claim:
    return claim.holding(holder.path, f"`{holder.path}` uses it.") if holder else claim


def _claims(atlas: Atlas, source: Source) -> Iterator[Reading]:
    for span in code_spans(source):
        if match := SCOPED.fullmatch(span.text):
            yield _package(atlas, span.piece(match[1]), is_pattern=match[0] != match[1])
        elif DOTTED.fullmatch(span.text):
            yield _python_module(atlas, span, is_imported=False)
        elif "import" in span.text:
            yield from _in_code(atlas, span)
    for fence in source.document.fences:
        if "import" in fence.text or "require(" in fence.text:
            yield from _in_code(atlas, Sighting(source, fence, 0, fence.text))
    yield from (_python_module(atlas, seen, is_imported=False) for seen in _modules_run(atlas, source))


def _modules_run(atlas: Atlas, source: Source) -> Iterator[Sighting]:
    for shell in atlas.derive(shells)[source]:
        words = shell.command.words
        for index in range(2, len(words)):
            is_run = words[index - 1] == "-m" and paths.basename(words[index - 2]).startswith("python")
            if is_run and DOTTED.fullmatch(words[index]):
                yield shell.word(index)


def _in_code(atlas: Atlas, code: Sighting) -> Iterator[Reading]:
    for match in IN_JAVASCRIPT.finditer(code.text):
        yield _package(atlas, code.piece(match[1], match.start()), is_pattern=False)
    may_be_python = not isinstance(code.part, Fence) or code.part.language not in WITH_DOTTED_IMPORTS
    for match in IN_PYTHON.finditer(code.text) if may_be_python else ():
        yield _python_module(atlas, code.piece(match[1] or match[2], match.start()), is_imported=True)
    for match in IN_GO.finditer(code.text):
        yield _go_package(atlas, code.piece(match[1], match.start()))


def _exports(project: Project, manifest: str, subpath: str, *, is_pattern: bool) -> bool:
    """A package without `exports` lets any of its files be imported. Text also names a folder of exports."""
    exports = project.json(manifest).get("exports")
    keys = [key for key in mapping(exports) if key.startswith(".")]
    if subpath == "." or not exports:
        return True
    if is_pattern:
        return any(key.startswith(f"{subpath}/") or key == "./*" for key in keys)
    affixes = (key.partition("*") for key in keys if "*" in key)
    return subpath in keys or any(subpath.startswith(start) and subpath.endswith(end) for start, _, end in affixes)


def is_exported(atlas: Atlas, specifier: str) -> bool:
    """Whether a package of this repository lists it in `exports`, however much it looks like a path."""
    today, (name, subpath) = atlas.derive(Projects).today, split_specifier(specifier)
    manifests = today.derive(node.packages).get(name, []) if subpath != "." else []
    return any(subpath in mapping(today.json(manifest).get("exports")) for manifest in manifests)


def _package(atlas: Atlas, seen: Sighting, *, is_pattern: bool) -> Reading:
    projects, (name, subpath) = atlas.derive(Projects), split_specifier(seen.text)
    today, claim = projects.today, seen.claim("import")
    manifests = today.derive(node.packages).get(name, [])
    if manifest := next((one for one in manifests if _exports(today, one, subpath, is_pattern=is_pattern)), None):
        return claim.holding(manifest, f"`{manifest}` offers it.")
    is_ours = manifests or (
        node.scope_of(name) in today.derive(node.own_scopes) and name not in today.derive(node.dependency_names)
    )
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
    if not (witness or (is_known and is_shown and (manifests or not seen.is_illustration))):
        return claim.unchecked(
            "No package of this repository offers it, but it may be an example or published elsewhere."
        )
    staleness = _not_offered(seen, manifests, witness)
    renamed = renamed_package(atlas, name, witness) if witness and not manifests else None
    if renamed and _exports(today, renamed[0], subpath, is_pattern=is_pattern):
        evidence = (*staleness.evidence, f"Its manifest, `{renamed[0]}`, now has the name `{renamed[1]}`.")
        staleness = with_heir(replace(staleness, evidence=evidence), seen, renamed[1] + seen.text.removeprefix(name))
    claim = claim.stale(staleness, "".join(manifests[:1]))
    return Doubted(claim, seen.text) if manifests and not witness else claim


def _not_offered(seen: Sighting, manifests: list[str], witness: Commit | None) -> Staleness:
    name, subpath = split_specifier(seen.text)
    lack = f"`{manifests[0]}` does not export `{subpath}`" if manifests else f"no package is named `{name}` any more"
    found = _staleness(seen, f"`{seen.text}` cannot be imported: {lack}.", witness)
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


def _python_module(atlas: Atlas, seen: Sighting, *, is_imported: bool) -> Reading:
    """A dotted name in text may go on from a module to what is in it."""
    steps, tree = seen.text.removesuffix("()").split("."), atlas.tree
    root = atlas.derive(Modules).python_root(seen.source, steps[0])
    if root is None:
        return _in_a_lost_package(atlas, seen, steps)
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
        claim = _missing(atlas, module, (f"{path}.py", path), must_exist, in_python(root, steps[0]))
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
    if is_elsewhere or top.replace("_", "-") in atlas.derive(Projects).today.derive(dependencies_of):
        return None
    module = seen.piece(".".join(steps[:2]))
    claim = _missing(atlas, module, (f"{stem}.py", stem), False, in_python(stems[stem], top))
    return claim and Doubted(claim, module.text)


def _go_package(atlas: Atlas, seen: Sighting) -> Claim | None:
    modules = atlas.derive(Projects).today.derive(go.modules)
    module = max((one for one in modules if seen.text.startswith(f"{one}/")), key=len, default=None)
    if module is None or PLACEHOLDER.search(seen.text[len(module) :]):
        return None
    path = paths.join(modules[module], seen.text[len(module) + 1 :])
    if atlas.tree.exists(path):
        return seen.claim("import").holding(path, f"`{path}` exists.")
    return None if atlas.tree.is_ignored(path) else _missing(atlas, seen, (path,), True, in_go(modules))


def _missing(atlas: Atlas, seen: Sighting, places: Sequence[str], is_imported: bool, spelt: Spelling) -> Claim | None:
    """A module that is at none of the `places` where its package would have it."""
    claim, past = seen.claim("import"), atlas.derive(Past)
    for path in (path for path in places if path in atlas.derive(LostPaths)):
        witness = next((one for one in seen.witnesses(atlas) if past.tree(one).exists(path)), None)
        if (gone := from_history(atlas, path, witness)) and (witness or (is_imported and seen.is_stated)):
            staleness = _staleness(seen, f"`{seen.text}` cannot be imported: `{path}` {gone.story}.", witness)
            staleness = staleness if is_imported else replace(staleness, suggestion=NAME_THE_HEIR)
            heir = gone.successor and spelt(gone.successor)
            staleness = with_heir(staleness, seen, heir) if heir else staleness
            return claim.stale(replace(staleness, since=gone.commit), path)
    if is_imported and seen.is_stated and not (seen.is_illustration or _is_to_be_written(atlas, seen, places[0])):
        return claim.stale(_staleness(seen, f"`{seen.text}` cannot be imported: there is no `{places[0]}`.", None))
    return claim.unchecked("There is no such module, but it may be an example.") if is_imported else None


def _is_to_be_written(atlas: Atlas, seen: Sighting, path: str) -> bool:
    planned = atlas.derive(_to_be_made, seen.source)
    return any((seen.part.section, name) in planned for name in (path, paths.basename(path)))


def _to_be_made(_: Atlas, source: Source) -> set[tuple[tuple[str, ...], str]]:
    return {(one.part.section, one.text) for one in code_spans(source) if one.is_to_be_made}


def _staleness(seen: Sighting, message: str, witness: Commit | None) -> Staleness:
    evidence = (f"It could be when this line was written ({witness}).",) if witness else ()
    cause, advice = "removed" if witness else "undefined", "Import it from where it is now, or remove the example."
    return Staleness(seen.text, message, cause, seen.source.is_instruction, advice, evidence)
