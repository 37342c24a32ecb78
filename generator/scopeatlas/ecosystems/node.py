"""npm, pnpm, Yarn and Bun."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from typing import Any

from scopeatlas.ecosystems.ecosystem import Absence, Arguments, Dependency, Ecosystem, Need, Word
from scopeatlas.ecosystems.project import Listing, Noun, Project
from scopeatlas.model import paths
from scopeatlas.model.data import mapping, strings, table

BUILT_IN = frozenset(
    """add approve-builds audit autoclean bin build-deps cache cat-file catalog ci clean-install config
    constraints create dedupe deploy dlx doctor env exec explain fetch find-hash global help i ignored-builds
    import info init install install-test it licenses link list ln login logout ls node npm outdated owner pack
    patch patch-commit patch-remove peers pkg plugin pm policies prune publish rb rebuild recursive remove repl rm
    root search self-update server set setup show store tag uninstall unlink unplug up update upgrade
    upgrade-interactive version view whoami why workspaces x""".split()
)
BUILT_INTO_ONE = (("bun", "build"), ("bun", "test"), ("yarn", "check"))
FOLDER_FLAGS = ("-C", "--dir", "--prefix", "--cwd")
MEMBER_FLAGS = ("--filter", "-F", "--workspace")
OTHER_VALUED = (
    "--loglevel --reporter --registry --script-shell --env-file --resume-from --workspace-concurrency".split()
)
# With these the command runs in places that we do not follow, or does not mind a missing script.
OPAQUE_FLAGS = ("-g", "--global", "--if-present", "-h", "--help")
# Words that are scripts in nearly every project and programs in none.
USUAL_SCRIPTS = frozenset(
    "build dev lint format typecheck type-check clean watch release ship preview generate coverage".split()
)
# Well-known programs whose package has another name.
PROGRAMS = frozenset("tsc tsgo tsserver ng svelte-kit run-s run-p playwright".split())
PACKAGE_OF_PROGRAM = {"tsc": "typescript", "playwright": "@playwright/test", "biome": "@biomejs/biome"} | {
    name: name for name in "vitest jest mocha cypress eslint oxlint prettier tsx vite next prisma drizzle-kit".split()
}
DEPENDENCY_TABLES = ("peerDependencies", "optionalDependencies", "devDependencies", "dependencies")
PLAIN_SELECTOR = re.compile(
    r"(?:\.\.\.\^?)?((?:@[\w-]++/)?(?!(?:package|pkg|workspace)$)[a-z][a-z\d-]++)(?:\^?\.\.\.)?"
)
ALIAS = re.compile(r"npm:(@?[^@]++)@(.+)")
CATALOG_ENTRY = re.compile(r"""^ +["']?([\w@/.-]+)["']?: ["']?([~^]?\d[\w.]*)""", re.M)


def _scripts(project: Project, path: str) -> Listing:
    package = project.json(path)
    implied = ["start"] if project.tree.is_file(paths.join(paths.parent(path), "server.js")) else []
    return Listing(path, frozenset([*mapping(package.get("scripts")), *implied]), is_open=not package)


def _selectors(project: Project, path: str) -> Listing:
    """By its name, which may lack the scope, or by its path."""
    folder = paths.parent(path)
    name = str(project.json(path).get("name") or folder)
    return Listing(path, frozenset({name, paths.basename(name), folder}))


SCRIPT = Noun("script", ("package.json",), _scripts)
WORKSPACE = Noun("workspace", ("package.json",), _selectors, "repository")


def workspace_need(project: Project, selector: Word) -> Need:
    """A name without the repository's scope is often a placeholder."""
    plain = PLAIN_SELECTOR.fullmatch(selector.text)
    name = plain[1] if plain else selector.text.removeprefix("./").rstrip("/")
    absence: Absence = "harmless"
    if plain and len(project.derive(packages)) > 1:
        absence = "wrong" if scope_of(name) in project.derive(own_scopes) else "doubtful"
    return Need(WORKSPACE, Word(selector.position, name), absence)


def selects_one_at_most(selectors: Sequence[Word]) -> bool:
    """`web...` takes in what `web` depends on."""
    return len(selectors) < 2 and not any("..." in selector.text for selector in selectors)


def _needs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    tool = words[0]
    member_flags = (*MEMBER_FLAGS, "-w") if tool == "npm" else MEMBER_FLAGS
    arguments = Arguments(words, (*FOLDER_FLAGS, *member_flags, *OTHER_VALUED))
    operands, selectors = arguments.operands, []
    if tool == "yarn" and arguments.verb == "workspace":
        selectors, operands = operands[1:2], operands[2:]
    script, is_explicit = _script(tool, operands)
    yield from _handed_to_turbo(project, words, script) if script else ()
    # All but npm hand what follows a script's name to the script.
    if script and tool != "npm":
        arguments.until(script.position)
    if arguments.has(*OPAQUE_FLAGS):
        return
    selectors = [*selectors, *arguments.values(*member_flags)]
    members = [workspace_need(project, word) for word in selectors]
    yield from members
    if script and selects_one_at_most(selectors) and (tool, script.text) != ("npm", "env"):
        member, is_everywhere = next(iter(members), None), arguments.has("-r", "--recursive", "--workspaces", "-ws")
        # With a filter, pnpm does not fall back on a program.
        is_filtered = tool == "pnpm" and member is not None
        absence = "wrong" if is_explicit or is_filtered else _if_no_script(project, script.text)
        need = Need(SCRIPT, script, absence, arguments.value(*FOLDER_FLAGS), member, is_everywhere=is_everywhere)
        if member and is_filtered and not is_explicit and _is_a_program_of(project, member.word.text, script.text):
            need = need._replace(verb_for_a_program="exec")
        yield need._replace(is_global=tool == "yarn" and _is_global(project, script.text))


def _handed_to_turbo(project: Project, words: Sequence[str], script: Word) -> Iterator[Need]:
    command = mapping(project.json("package.json").get("scripts")).get(script.text)
    if str(command).startswith("turbo ") and (words[0] != "npm" or "--" in words):
        selectors = Arguments(["" if (words[0], word) == ("npm", "--") else word for word in words], ("--filter",))
        later = (one for one in selectors.values("--filter") if one.position > script.position)
        yield from (workspace_need(project, selector) for selector in later)


def _is_a_program_of(project: Project, member: str, name: str) -> bool:
    """Whether that member or the root has it installed, and the member has no script that may be meant."""
    if name not in PACKAGE_OF_PROGRAM:
        return False
    manifests = [one.path for one in project.definers(WORKSPACE).get(member, ())]
    installed = {one for path in (*manifests, "package.json") for one, _ in declared(project.json(path))}
    has_a_variant = any(one.startswith(f"{name}:") for path in manifests for one in project.listing(SCRIPT, path).names)
    return PACKAGE_OF_PROGRAM[name] in installed and not has_a_variant


def _is_global(project: Project, script: str) -> bool:
    """From version 2 on, Yarn runs a script with a colon in the one workspace that has it."""
    is_declared = re.match(r"yarn@[2-9]", str(project.json("package.json").get("packageManager")))
    if ":" not in script or not (is_declared or project.tree.is_file(".yarnrc.yml")):
        return False
    listed = project.json("package.json").get("workspaces")
    patterns = [pattern.removeprefix("./").rstrip("/") for pattern in strings(mapping(listed).get("packages", listed))]
    folders = [paths.parent(one.path) for one in project.definers(SCRIPT).get(script, ())]
    return len(folders) == 1 and any(fnmatchcase(folders[0], pattern) for pattern in patterns)


def _script(tool: str, operands: list[Word]) -> tuple[Word | None, bool]:
    """The script that a command names, and whether that can be nothing else."""
    verb = operands[0].text if operands else ""
    if verb in ("run", "run-script"):
        # Yarn and Bun also run programs and files this way.
        return next(iter(operands[1:]), None), tool in ("npm", "pnpm")
    if not verb or verb in BUILT_IN or (tool, verb) in BUILT_INTO_ONE:
        return None, False
    if tool == "npm":
        return operands[0] if verb in ("test", "start") else None, True
    return operands[0], verb == "test"


def effect_without_run(words: Sequence[str]) -> str | None:
    """What a command of two words does, where that is not to run the script of that name."""
    if tuple(words) == ("bun", "build"):
        return "it starts Bun's bundler, which fails without a file"
    is_unknown = len(words) == 2 and words[0] == "npm" and (words[1] in USUAL_SCRIPTS or ":" in words[1])
    return "npm has no such command" if is_unknown else None


def _if_no_script(project: Project, name: str) -> Absence:
    """`pnpm NAME` also runs a dependency's program, and `bun NAME` a file."""
    if ":" in name or name in USUAL_SCRIPTS:
        return "wrong"
    known = (*project.derive(dependency_names), *dict(_programs(project)))
    return "harmless" if paths.suffix(name) or name in PROGRAMS or any(name in one for one in known) else "doubtful"


def declared(package: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    return (entry for key in DEPENDENCY_TABLES for entry in table(package, key).items())


def dependency_names(project: Project) -> set[str]:
    return {name for path in project.every("package.json") for name, _ in declared(project.json(path))}


def packages(project: Project) -> dict[str, list[str]]:
    """The manifests of the repository's own packages, by name."""
    found: dict[str, list[str]] = {}
    for path in project.own("package.json"):
        if isinstance(name := project.json(path).get("name"), str):
            found.setdefault(name, []).append(path)
    return found


def scope_of(name: str) -> str:
    return name.partition("/")[0] if name.startswith("@") else ""


def own_scopes(project: Project) -> set[str]:
    return set(filter(None, map(scope_of, project.derive(packages))))


def _dependencies(project: Project, path: str) -> Iterator[Dependency]:
    if path.endswith(".yarnrc.yml"):
        settings = project.yaml(path) if "catalog" in project.tree.read_text(path) else {}
        yield from (Dependency(path, name, str(constraint)) for name, constraint in _catalogued(settings))
    elif path.endswith("pnpm-workspace.yaml"):
        yield from (Dependency(path, *entry) for entry in CATALOG_ENTRY.findall(project.tree.read_text(path)))
    elif path.endswith("package.json"):
        package = project.json(path)
        tool, _, version = str(package.get("packageManager", "")).partition("@")
        engines = mapping(package.get("engines")).items()
        entries = (*list(declared(package))[::-1], *_catalogued(package), *engines, (tool, version))
        yield from (Dependency(path, name, str(constraint)) for name, constraint in entries if name)
        aliases = (ALIAS.fullmatch(str(constraint)) for _, constraint in entries)
        yield from (Dependency(path, alias[1], alias[2]) for alias in aliases if alias)
    else:
        yield Dependency(path, "node", project.tree.read_text(path)[:40])


def _catalogued(settings: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """As Bun and Yarn list them."""
    for part in (settings, table(settings, "workspaces")):
        for catalog in (part.get("catalog"), *table(part, "catalogs").values()):
            yield from mapping(catalog).items()


def _programs(project: Project) -> Iterator[tuple[str, str]]:
    for name, (path, *_) in project.derive(packages).items():
        binaries = project.json(path).get("bin")
        names = [paths.basename(name)] if isinstance(binaries, str) else mapping(binaries)
        yield from ((program, paths.parent(path)) for program in names)


def _package(project: Project, path: str) -> Sequence[str]:
    return strings(project.json(path).get("name")) if path.endswith(".json") else ()


ECOSYSTEM = Ecosystem(
    ("npm", "pnpm", "yarn", "bun"),
    _needs,
    ("package.json", "pnpm-workspace.yaml", ".yarnrc.yml", ".nvmrc", ".node-version"),
    _dependencies,
    _programs,
    {
        "npm": ("package-lock.json", "npm-shrinkwrap.json"),
        "pnpm": ("pnpm-lock.yaml",),
        "yarn": ("yarn.lock",),
        "bun": ("bun.lock", "bun.lockb"),
    },
    _package,
)
