"""Deno, as a runner of tasks."""

from collections.abc import Iterator, Sequence

from scopeatlas.ecosystems.ecosystem import Arguments, Ecosystem, Need
from scopeatlas.ecosystems.project import Listing, Noun, Project
from scopeatlas.model import paths
from scopeatlas.model.data import mapping

CONFIGS = ("deno.json", "deno.jsonc")


def _tasks(project: Project, path: str) -> Listing:
    """It also runs the scripts of `package.json`, and in a workspace's member those of the root."""
    names = set(mapping(project.json(path).get("tasks")))
    for folder in paths.lineage(paths.parent(path)):
        for file, key in (*((config, "tasks") for config in CONFIGS), ("package.json", "scripts")):
            names.update(mapping(project.json(paths.join(folder, file)).get(key)))
    return Listing(path, frozenset(names), is_open=not project.json(path))


TASK = Noun("task", (*CONFIGS, "package.json"), _tasks, tool="deno")


def _needs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    arguments = Arguments(words, ("--cwd", "-c", "--config", "-f", "--filter", "-L", "--log-level"))
    if arguments.verb != "task":
        return
    for name in arguments.operands[1:2]:
        arguments.until(name.position)
        if not arguments.has("--cwd", "--eval"):
            is_everywhere = arguments.has("-r", "--recursive", "-f", "--filter")
            yield Need(TASK, name, manifest=arguments.value("-c", "--config"), is_everywhere=is_everywhere)


ECOSYSTEM = Ecosystem(("deno",), _needs)
