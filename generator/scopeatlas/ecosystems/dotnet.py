"""The .NET command line. A project that is named with its folder is checked as a path."""

import re
from collections.abc import Iterator, Sequence

from scopeatlas.ecosystems.ecosystem import Arguments, Dependency, Ecosystem, Need
from scopeatlas.ecosystems.project import Listing, Noun, Project
from scopeatlas.model import paths
from scopeatlas.model.data import strings, table

PROJECT_ENDINGS = (".csproj", ".fsproj", ".vbproj", ".sln", ".slnx", ".slnf")
VALUED = """--project --startup-project -c --configuration -f --framework -r --runtime -o --output --filter -v
    --logger -l""".split()
TARGET_FRAMEWORKS = re.compile(r"<TargetFrameworks?\b[^<>]*+>([^<]++)")
PACKAGE_VERSION = re.compile(r'<PackageVersion Include="([^"]++)" Version="([^"]++)"')
# `xunit.v3` is version 3 of xUnit, whatever number the package has.
GENERATION = re.compile(r"(.+)\.v(\d++)")


def _projects(project: Project, path: str) -> Listing:
    """A project is named by its file, its folder or its name alone."""
    return Listing(
        path,
        frozenset({paths.basename(path), paths.basename(path).rpartition(".")[0], paths.basename(paths.parent(path))}),
    )


def _tools(project: Project, path: str) -> Listing:
    tools = table(project.json(path), "tools").values()
    return Listing(path, frozenset(name for tool in tools for name in strings(table(tool).get("commands"))))


PROJECT = Noun("project", tuple(f"*{ending}" for ending in PROJECT_ENDINGS), _projects, "repository")
TOOL = Noun("tool", ("dotnet-tools.json",), _tools, "repository")


def _needs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    arguments = Arguments(words, VALUED)
    operands = arguments.operands
    if [word.text for word in operands[:2]] == ["tool", "run"]:
        yield from (Need(TOOL, name) for name in operands[2:3])
    named = [*arguments.values("--project", "--startup-project")]
    if arguments.verb in ("build", "test", "restore", "publish", "pack", "clean"):
        # Test runners have options of their own, so a word after an option may be its value.
        named += (name for name in operands[1:2] if name.position == 2 or name.text.endswith(PROJECT_ENDINGS))
    yield from (Need(PROJECT, name) for name in named if "/" not in name.text and not _is_local(project, name.text))


def _is_local(project: Project, name: str) -> bool:
    """A solution that git ignores is made on each machine."""
    return name.endswith(PROJECT_ENDINGS) and project.tree.is_ignored(name)


def _dependencies(project: Project, path: str) -> Iterator[Dependency]:
    if path.endswith(".json"):
        yield from (Dependency(path, "dotnet", one) for one in strings(table(project.json(path), "sdk").get("version")))
    else:
        frameworks = " ".join(TARGET_FRAMEWORKS.findall(project.tree.read_text(path)))
        yield from (Dependency(path, "dotnet", version) for version in re.findall(r"\bnet(\d++\.\d)", frameworks))
        if "$(" in frameworks:
            yield Dependency(path, "dotnet", frameworks)
        for name, version in PACKAGE_VERSION.findall(project.tree.read_text(path)):
            generation = GENERATION.fullmatch(name)
            yield Dependency(path, *(generation.groups() if generation else (name, version)))


MANIFESTS = ("global.json", "Directory.Packages.props", "Directory.Build.props", "*.csproj")
ECOSYSTEM = Ecosystem(("dotnet",), _needs, MANIFESTS, _dependencies)
