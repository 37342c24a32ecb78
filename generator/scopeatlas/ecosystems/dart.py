"""Dart and Flutter. Their commands name only paths."""

from collections.abc import Iterator

from scopeatlas.ecosystems.ecosystem import Dependency, Ecosystem
from scopeatlas.ecosystems.project import Project
from scopeatlas.model.data import mapping


def _dependencies(project: Project, path: str) -> Iterator[Dependency]:
    pubspec = project.yaml(path)
    for name, constraint in mapping(pubspec.get("environment")).items():
        yield Dependency(path, "dart" if name == "sdk" else name, str(constraint).replace("^", ">="))
    for table in ("dependencies", "dev_dependencies"):
        for name, constraint in mapping(pubspec.get(table)).items():
            yield Dependency(path, name, constraint if isinstance(constraint, str) else "")


ECOSYSTEM = Ecosystem((), manifests=("pubspec.yaml",), dependencies=_dependencies)
