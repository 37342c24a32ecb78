"""Go. The packages that its commands name are folders, and are checked as paths."""

import re
from collections.abc import Iterator, Sequence

from scopeatlas.code.go import MODULE
from scopeatlas.ecosystems.ecosystem import Arguments, Dependency, Ecosystem, Need
from scopeatlas.ecosystems.project import Listing, Noun, Project
from scopeatlas.model import paths

REQUIREMENT = re.compile(r"^(?:require)?[ \t]++(\S*?/([\w.-]+)(?:/v\d++)?) (v\d\S*+)( // indirect)?\r?$", re.M)
REPLACED_BY_A_FOLDER = re.compile(r"^(?:replace)?[ \t]++(\S++) => \.", re.M)
TOOL = re.compile(r"^(?:tool)?[ \t]++\S*?/([\w.-]+)(?:/v\d++)?\r?$", re.M)


def _tools(project: Project, path: str) -> Listing:
    return Listing(path, frozenset(TOOL.findall(project.tree.read_text(path))))


def _needs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    arguments = Arguments(words, ("-C",))
    if arguments.verb == "tool":
        # The toolchain brings its own as well.
        yield from (Need(GO_TOOL, name, "harmless", arguments.value("-C")) for name in arguments.operands[1:2])


def modules(project: Project) -> dict[str, str]:
    """The folder of each of the repository's modules, by its import path."""
    found = ((MODULE.search(project.tree.read_text(path)), path) for path in project.own("go.mod"))
    return {match[1]: paths.parent(path) for match, path in found if match}


def _dependencies(project: Project, path: str) -> Iterator[Dependency]:
    text = project.tree.read_text(path)
    yield from (Dependency(path, "go", version) for version in re.findall(r"^(?:go |toolchain go)(\S+)", text, re.M))
    replaced, own = set(REPLACED_BY_A_FOLDER.findall(text)), project.derive(modules)
    for module, name, version, is_indirect in REQUIREMENT.findall(text):
        # The version of one of its own, or of one that only another module needs, is not the project's choice.
        is_chosen = not (module in replaced or module in own or is_indirect)
        # `github.com/json-iterator/go` is not the language.
        if name != "go":
            yield Dependency(path, name, version if is_chosen else "")


def _programs(project: Project) -> Iterator[tuple[str, str]]:
    for module, folder in project.derive(modules).items():
        commands = project.tree.entries(paths.join(folder, "cmd"))
        names = [name for name, kind in commands.items() if kind == "folder"]
        # Beside Cobra's `cmd/root.go`, a folder such as `cmd/git` holds subcommands.
        if any(name.endswith(".go") for name in commands):
            names = [name for name in names if project.tree.is_file(paths.join(folder, f"cmd/{name}/main.go"))]
        yield from ((name, folder) for name in names)
        if project.tree.is_file(paths.join(folder, "main.go")):
            yield _last_step(module), folder


def _last_step(module: str) -> str:
    return paths.basename(re.sub(r"/v\d+$", "", module))


def _package(project: Project, path: str) -> Iterator[str]:
    return map(_last_step, MODULE.findall(project.tree.read_text(path)))


GO_TOOL = Noun("tool", ("go.mod",), _tools)
ECOSYSTEM = Ecosystem(("go",), _needs, ("go.mod",), _dependencies, _programs, package=_package)
