"""Every ecosystem. Each is a module with an `ECOSYSTEM`, and one name here."""

from importlib import import_module

from scopeatlas.ecosystems.ecosystem import Dependency, Ecosystem
from scopeatlas.ecosystems.project import Project
from scopeatlas.model import paths

MODULES = (
    "node",
    "monorepo",
    "deno",
    "python",
    "python_tasks",
    "cargo",
    "go",
    "jvm",
    "dotnet",
    "ruby",
    "composer",
    "dart",
    "make",
    "just",
    "mise",
    "taskfile",
    "compose",
)
ECOSYSTEMS: tuple[Ecosystem, ...] = tuple(import_module(f"scopeatlas.ecosystems.{name}").ECOSYSTEM for name in MODULES)
BY_TOOL = {tool: ecosystem for ecosystem in ECOSYSTEMS for tool in ecosystem.tools}
BY_MANIFEST = {name: ecosystem for ecosystem in ECOSYSTEMS for name in ecosystem.manifests}


def _reader_of(manifest: str) -> Ecosystem:
    return BY_MANIFEST.get(paths.basename(manifest)) or BY_MANIFEST["*." + manifest.rpartition(".")[2]]


def dependencies_in(project: Project, manifest: str) -> list[Dependency]:
    return list(_reader_of(manifest).dependencies(project, manifest))


def dependencies_of(project: Project) -> dict[str, list[Dependency]]:
    """By lower-case name. Ask through `project.derive`."""
    found: dict[str, list[Dependency]] = {}
    for manifest in project.own(*BY_MANIFEST):
        for dependency in dependencies_in(project, manifest):
            found.setdefault(dependency.name.lower(), []).append(dependency)
    return found


def package_in(project: Project, manifest: str) -> set[str]:
    """The name that it gives its package, if any, in lower case."""
    return {name.lower() for name in _reader_of(manifest).package(project, manifest)}


def packages_of(project: Project) -> set[str]:
    """Ask through `project.derive`."""
    return {name for manifest in project.own(*BY_MANIFEST) for name in package_in(project, manifest)}


def programs_of(project: Project) -> dict[str, str]:
    """The programs that the repository builds, each with the folder of its code."""
    return {
        name: folder for ecosystem in ECOSYSTEMS for name, folder in ecosystem.programs(project) if name not in BY_TOOL
    }
