"""Task, which reads a `Taskfile.yml`."""

from collections.abc import Iterator, Sequence

from scopeatlas.ecosystems.ecosystem import Absence, Arguments, Ecosystem, Need
from scopeatlas.ecosystems.project import Listing, Noun, Project
from scopeatlas.model.data import mapping, sequence

FILES = tuple(f"{name}.{ending}" for name in ("Taskfile", "taskfile", "Taskfile.dist") for ending in ("yml", "yaml"))
VALUED = "-d --dir -t --taskfile -o --output -C --concurrency -I --interval".split()


def _tasks(project: Project, path: str) -> Listing:
    """An included file's tasks start with its name, unless it is flattened."""
    config = project.yaml(path)
    tasks, includes = mapping(config.get("tasks")), mapping(config.get("includes"))
    names = {*tasks, *includes, *(alias for task in tasks.values() for alias in _aliases(task))}
    spaces = {*includes, *(alias for include in includes.values() for alias in _aliases(include))}
    wildcards = ((name.partition("*")[0], name.rpartition("*")[2]) for name in tasks if "*" in name)
    patterns = (*((f"{space}:", "") for space in sorted(spaces)), *wildcards)
    is_flattened = any(mapping(include).get("flatten") for include in includes.values())
    return Listing(path, frozenset(names), patterns, is_open=is_flattened or not names)


def _aliases(entry: object) -> list[str]:
    return list(map(str, sequence(mapping(entry).get("aliases"))))


TASK = Noun("task", FILES, _tasks, tool="task")


def _needs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    """The word is also English, and the name of other programs."""
    arguments = Arguments(words, VALUED)
    if arguments.has("-g", "--global"):
        return
    for name in arguments.operands[:1]:
        absence: Absence = "wrong" if ":" in name.text else "harmless"
        yield Need(TASK, name, absence, arguments.value("-d", "--dir"), manifest=arguments.value("-t", "--taskfile"))


ECOSYSTEM = Ecosystem(("task",), _needs)
