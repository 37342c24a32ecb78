"""Python's runners of tasks: Poe the Poet, pixi, PDM and Hatch."""

from collections.abc import Iterator, Sequence

from scopeatlas.ecosystems.ecosystem import Arguments, Ecosystem, Need
from scopeatlas.ecosystems.project import Listing, Noun, Project
from scopeatlas.model import paths
from scopeatlas.model.data import table

VALUED = ("-e", "--environment", "--executor", "--venv")
LEADS_AWAY = ("-C", "--directory", "--root", "-m", "--manifest-path", "-p", "--project")


def _poe(project: Project, path: str) -> Listing:
    data = project.toml(path) if path.endswith(".toml") else {}
    config = table(data, "tool", "poe") or (data if path.endswith("poe_tasks.toml") else {})
    names = frozenset(table(config, "tasks"))
    return Listing(path, names, is_open=not names or any(key.startswith(("include", "groups")) for key in config))


def _pixi(project: Project, path: str) -> Listing:
    config = project.toml(path) if path.endswith("pixi.toml") else table(project.toml(path), "tool", "pixi")
    owners = [config, *table(config, "feature").values()]
    owners += [target for owner in owners for target in table(owner, "target").values()]
    return Listing(path, frozenset(name for owner in owners for name in table(owner, "tasks")))


def _pdm(project: Project, path: str) -> Listing:
    return Listing(path, frozenset(table(project.toml(path), "tool", "pdm", "scripts")))


def _hatch(project: Project, path: str) -> Listing:
    """The scripts of all environments, since one inherits them from another."""
    own_file = project.toml(paths.join(paths.parent(path), "hatch.toml"))
    environments = table(project.toml(path), "tool", "hatch", "envs") | table(own_file, "envs")
    tables = (table(one, key) for one in environments.values() for key in ("scripts", "extra-scripts"))
    return Listing(path, frozenset(name for scripts in tables for name in scripts))


POE = Noun("task", ("poe_tasks.toml", "poe_tasks.yaml", "poe_tasks.json", "pyproject.toml"), _poe, tool="poe")
AFTER_RUN = {
    "pixi": Noun("task", ("pixi.toml", "pyproject.toml"), _pixi, tool="pixi"),
    "pdm": Noun("script", ("pyproject.toml",), _pdm, tool="pdm"),
    "hatch": Noun("script", ("hatch.toml", "pyproject.toml"), _hatch, tool="hatch"),
}


def _needs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    """`run` also starts any program of the environment."""
    tool, arguments = words[0], Arguments(words, (*VALUED, *LEADS_AWAY))
    names = arguments.operands[:1] if tool == "poe" else arguments.operands[1:2] if arguments.verb == "run" else ()
    for name in names:
        arguments.until(name.position)
        if not arguments.has(*LEADS_AWAY):
            bare = name._replace(text=name.text.rpartition(":")[2]) if tool == "hatch" else name
            yield Need(POE, name) if tool == "poe" else Need(AFTER_RUN[tool], bare, "harmless")


ECOSYSTEM = Ecosystem(("poe", *AFTER_RUN), _needs)
