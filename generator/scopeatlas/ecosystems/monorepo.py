"""Turborepo and Nx, which run the tasks of a Node workspace."""

from collections.abc import Iterator, Sequence

from scopeatlas.ecosystems.ecosystem import Absence, Arguments, Ecosystem, Need, Word
from scopeatlas.ecosystems.node import SCRIPT, selects_one_at_most, workspace_need
from scopeatlas.ecosystems.project import Listing, Noun, Project
from scopeatlas.model import paths
from scopeatlas.model.data import mapping, sequence, strings, table

TURBO_BUILT_IN = frozenset(
    """bin boundaries daemon devtools docs gen generate info link login logout ls prune query scan
    telemetry unlink""".split()
)
TURBO_VALUED = """--filter -F --concurrency --cache-dir --cwd --env-mode --log-order --output-logs --ui --cache
    --log-prefix --team --token --api --global-deps --profile""".split()
NX_VALUED = "-t --target --targets -p --projects -c --configuration --base --head --exclude --output-style".split()
NX_BUILT_IN = frozenset(
    """add connect daemon exec format g generate graph import init list migrate release repair report reset
    show sync watch""".split()
)
NX_INFERRED = frozenset("build serve dev start preview test lint e2e typecheck storybook build-storybook".split())


def _turbo_tasks(project: Project, path: str) -> Listing:
    config = project.json(path)
    keys = (*mapping(config.get("tasks")), *mapping(config.get("pipeline")))
    return Listing(path, frozenset(key.rpartition("#")[2] for key in keys), is_open=not keys)


def _nx_projects(project: Project, path: str) -> Listing:
    config = project.json(path)
    names = [*strings(config.get("name")), *strings(mapping(config.get("nx")).get("name"))]
    is_named = names and path.endswith("project.json")
    folder = [] if is_named else [paths.basename(paths.parent(path))]
    # A package's name may be given without its scope.
    return Listing(path, frozenset([*names, *map(paths.basename, names), *folder]))


def _own_targets(project: Project, path: str) -> Listing:
    """A project has those of both its manifests."""
    files = (paths.join(paths.parent(path), name) for name in OWN_TARGET.files)
    listings = (project.listing(NX_TARGET, file) for file in files if project.tree.is_file(file))
    return Listing(path, frozenset(name for one in listings for name in one.names), is_open=not project.json(path))


def _nx_targets(project: Project, path: str) -> Listing:
    """Plugins infer more, under the names that their options give or under their own."""
    config = project.json(path)
    tables = (*map(config.get, ("targets", "targetDefaults", "scripts")), table(config, "nx", "targets"))
    options = (mapping(mapping(plugin).get("options")) for plugin in sequence(config.get("plugins")))
    inferred = (
        name for own in options for key, name in own.items() if key.endswith("argetName") and isinstance(name, str)
    )
    return Listing(path, frozenset(inferred).union(*map(mapping, tables)), is_open=True)


TURBO_TASK = Noun("task", ("turbo.json", "turbo.jsonc"), _turbo_tasks, "repository")
NX_PROJECT = Noun("project", ("project.json", "package.json"), _nx_projects, "repository")
NX_TARGET = Noun("target", ("project.json", "nx.json", "package.json"), _nx_targets, "repository")
OWN_TARGET = Noun("target", ("project.json", "package.json"), _own_targets, "folder")


def _needs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    if words[0] == "turbo":
        yield from _turbo(project, Arguments(words, TURBO_VALUED))
    elif project.tree.is_file("nx.json"):
        yield from _nx(project, Arguments(words, NX_VALUED))


def _turbo(project: Project, arguments: Arguments) -> Iterator[Need]:
    if arguments.verb not in TURBO_BUILT_IN:
        tasks = arguments.operands[arguments.verb in ("run", "watch") :]
        yield from (Need(TURBO_TASK, Word(task.position, task.text.rpartition("#")[2])) for task in tasks)
        selectors = list(arguments.values("--filter", "-F"))
        members = [workspace_need(project, selector) for selector in selectors]
        yield from members
        # Turborepo passes over a package that lacks the script.
        if members and selects_one_at_most(selectors):
            yield from (Need(SCRIPT, task, "harmless", member=members[0]) for task in tasks if "#" not in task.text)


def _nx(project: Project, arguments: Arguments) -> Iterator[Need]:
    operands, verb = arguments.operands, arguments.verb
    targets = [name for value in arguments.values("-t", "--target", "--targets") for name in value.split()]
    projects = [name for value in arguments.values("-p", "--projects") for name in value.split()]
    absence: Absence = "doubtful"
    if verb == "run" and len(operands) > 1 and len(parts := operands[1].split(":")) > 1:
        projects, targets, absence = parts[:1], [_target_among(project, parts[1:])], "wrong"
    elif verb.partition(":")[0] in NX_BUILT_IN:
        return
    elif verb not in ("run", "run-many", "affected"):
        targets, projects = operands[:1], operands[1:2]
    members = [Need(NX_PROJECT, name, absence) for name in projects if ":" not in name.text]
    yield from members
    for name in targets:
        yield Need(NX_TARGET, name, "harmless", may_be_provided=_may_be_inferred(project, name.text))
        # A plugin may give any project a target that none declares.
        if len(projects) == len(members) == 1 and not project.json("nx.json").get("plugins"):
            yield Need(OWN_TARGET, name, "harmless", member=members[0])


def _may_be_inferred(project: Project, target: str) -> bool:
    """A plugin without options gives its targets the usual names."""
    has_defaults = any(not table(plugin, "options") for plugin in sequence(project.json("nx.json").get("plugins")))
    return target in NX_INFERRED and has_defaults


def _target_among(project: Project, parts: Sequence[Word]) -> Word:
    """A colon may be part of its name, or lead to a configuration."""
    names = (":".join(part.text for part in parts[:end]) for end in range(len(parts), 1, -1))
    return parts[0]._replace(text=next(filter(project.definers(NX_TARGET).__contains__, names), parts[0].text))


ECOSYSTEM = Ecosystem(("turbo", "nx"), _needs)
