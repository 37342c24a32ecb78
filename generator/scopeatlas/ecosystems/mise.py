"""mise, as a runner of tasks and a keeper of versions. It also reads the file of asdf."""

import re
from collections.abc import Iterator, Sequence

from scopeatlas.ecosystems.ecosystem import Arguments, Dependency, Ecosystem, Need
from scopeatlas.ecosystems.includes import matches_of
from scopeatlas.ecosystems.project import Listing, Noun, Project
from scopeatlas.model import paths
from scopeatlas.model.data import mapping, strings, table

CONFIGS = "mise.toml .mise.toml mise/config.toml .mise/config.toml .config/mise.toml .config/mise/config.toml".split()
OF_AN_ENVIRONMENT = re.compile(r"\.?mise\.(?!local\.)[\w-]++\.toml")
SCRIPT_FOLDERS = ("mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks")
PIN = re.compile(r"^([\w-]++)[ \t]++([^#\n]++)", re.M)
ALIASES = re.compile(r"^(?:#|//) ?\[?MISE\]? alias(?:es)? ?=(.*+)", re.M | re.I)
PLUGINS = {"nodejs": "node", "golang": "go"}
VALUED = "-C --cd -E --env -j --jobs -t --tool -o --output -s --shell".split()


def _tasks(project: Project, path: str) -> Listing:
    """With those of every environment. The folders above and the user's own settings may add more."""
    folder, names = paths.parent(path), set[str]()
    patterns = strings(table(project.toml(path), "task_config").get("includes"))
    included = [matches_of(project.tree, paths.normalize(folder, pattern)) for pattern in patterns]
    places = [place for found in included for place in found]
    of_environments = filter(OF_AN_ENVIRONMENT.fullmatch, project.tree.entries(folder))
    configured = (project.toml(paths.join(folder, config)).get("tasks") for config in (*CONFIGS, *of_environments))
    for tasks in (*configured, *(project.toml(place) for place in places if place.endswith(".toml"))):
        for name, task in mapping(tasks).items():
            names.update((name, *strings(mapping(task).get("alias"))))
    for scripts in (*(paths.join(folder, name) for name in SCRIPT_FOLDERS), *filter(project.tree.is_folder, places)):
        names.update(_scripts(project, scripts))
    is_whole = all(included) and all(_is_read(project, place) for place in places)
    return Listing(path, frozenset(names), is_open=not (names and is_whole))


def _scripts(project: Project, folder: str) -> Iterator[str]:
    for file in project.tree.walk(folder):
        yield paths.below(file, folder).removesuffix(paths.suffix(file)).removesuffix("/_default").replace("/", ":")
        yield from re.findall(r"[\w:-]++", " ".join(ALIASES.findall(project.tree.read_text(file))))


def _is_read(project: Project, place: str) -> bool:
    if project.tree.is_folder(place):
        return not any(file.endswith(".toml") for file in project.tree.walk(place))
    return bool(project.toml(place))


TASK = Noun("task", ("mise.toml", ".mise.toml"), _tasks, tool="mise")


def _needs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    arguments = Arguments(words, VALUED)
    if arguments.verb in ("run", "r"):
        yield from (Need(TASK, name, "doubtful", arguments.value("-C", "--cd")) for name in arguments.operands[1:2])


def _dependencies(project: Project, path: str) -> Iterator[Dependency]:
    if path.endswith(".toml"):
        tools = table(project.toml(path), "tools").items()
        pins = [(name, one) for name, pin in tools for one in strings(table(pin).get("version", pin))]
    else:
        pins = [(name, one) for name, versions in PIN.findall(project.tree.read_text(path)) for one in versions.split()]
    return (Dependency(path, PLUGINS.get(name, name), version) for name, version in pins)


ECOSYSTEM = Ecosystem(("mise",), _needs, ("mise.toml", ".mise.toml", ".tool-versions"), _dependencies)
