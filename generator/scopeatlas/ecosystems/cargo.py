"""Cargo."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from scopeatlas.code.crates import DEPENDENCY_TABLES
from scopeatlas.ecosystems.ecosystem import Arguments, Dependency, Ecosystem, Need, Word
from scopeatlas.ecosystems.project import Listing, Noun, Project
from scopeatlas.model import paths
from scopeatlas.model.data import items, strings, table

BUILDING = frozenset("build b check c clippy test t nextest run r bench doc fmt fix publish package".split())
TARGET_FOLDERS = {"bin": "src/bin", "example": "examples", "test": "tests", "bench": "benches"}


def _crates(project: Project, path: str) -> Listing:
    """`-p` also takes a dependency, which the lock file lists."""
    if path.endswith(".lock"):
        entries = project.tree.read_text(path)
        return Listing(path, frozenset(re.findall(r'^name = "([^"]++)"\r?\n.*+\nsource', entries, re.M)))
    return Listing(path, frozenset(strings(table(project.toml(path), "package").get("name"))))


def _features(project: Project, path: str) -> Listing:
    data = project.toml(path)
    tables = (table(part, "dependencies") for part in (data, *table(data, "target").values()))
    optional = (name for own in tables for name, spec in own.items() if table(spec).get("optional"))
    return Listing(path, frozenset([*table(data, "features"), *optional, "default"]), is_open=not data)


def _targets(kind: str, project: Project, path: str) -> Listing:
    data, folder = project.toml(path), paths.parent(path)
    names = [name for entry in items(data.get(kind)) for name in strings(table(entry).get("name"))]
    names += (name.removesuffix(".rs") for name in project.tree.entries(paths.join(folder, TARGET_FOLDERS[kind])))
    if kind == "bin" and project.tree.is_file(paths.join(folder, "src/main.rs")):
        names += strings(table(data, "package").get("name"))
    return Listing(path, frozenset(names), is_open=not data)


def _with_members(read: Callable[[Project, str], Listing], project: Project, path: str) -> Listing:
    """At the root of a workspace, Cargo also takes the features and targets of its members."""
    own, folder = read(project, path), paths.parent(path)
    is_root = "workspace" in project.toml(path)
    members = (other for other in project.every("Cargo.toml") if paths.is_within(other, folder)) if is_root else ()
    return own._replace(names=own.names.union(*(read(project, member).names for member in members)))


CRATE = Noun("crate", ("Cargo.toml", "Cargo.lock"), _crates, "repository")
FEATURE = Noun("feature", ("Cargo.toml",), partial(_with_members, _features))
TARGETS = {
    f"--{kind}": Noun(f"{kind} target", ("Cargo.toml",), partial(_with_members, partial(_targets, kind)))
    for kind in TARGET_FOLDERS
}


def _needs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    arguments = Arguments(words, ("-p", "--package", "--features", "-F", "--manifest-path", *TARGETS))
    if not any(word.text in BUILDING for word in arguments.operands[:2]) or arguments.has("--manifest-path"):
        return
    members = [_crate_need(project, name) for name in arguments.values("-p", "--package")]
    yield from members
    member = members[0] if len(members) == 1 else None
    for value in arguments.values("--features", "-F"):
        yield from (Need(FEATURE, name, member=member) for name in value.split() if "/" not in name.text)
    for flag, noun in TARGETS.items():
        yield from (Need(noun, name, member=member) for name in arguments.values(flag))


def _crate_need(project: Project, name: Word) -> Need:
    """A library has no lock file to list its dependencies."""
    if name.text not in project.definers(CRATE) and name.text in project.derive(_dependency_names):
        return Need(CRATE, name, "harmless", may_be_provided=True)
    return Need(CRATE, name)


def _dependency_names(project: Project) -> set[str]:
    return {one.name for path in project.own("Cargo.toml") for one in _dependencies(project, path)}


def _dependencies(project: Project, path: str) -> Iterator[Dependency]:
    data = project.toml(path)
    for part in (data, table(data, "workspace")):
        for name, spec in (entry for key in DEPENDENCY_TABLES for entry in table(part, key).items()):
            yield Dependency(path, name, str(table(spec).get("version", spec)))
        for oldest in strings(table(part, "package").get("rust-version")):
            yield from (Dependency(path, "rust", f">={oldest}"), Dependency(path, "msrv", oldest))
        yield from (Dependency(path, "rust-edition", year) for year in strings(table(part, "package").get("edition")))
    yield from (Dependency(path, "rust", one) for one in strings(table(data, "toolchain").get("channel")))


def _programs(project: Project) -> Iterator[tuple[str, str]]:
    for path in project.own("Cargo.toml"):
        yield from ((name, paths.ROOT) for name in sorted(_targets("bin", project, path).names))


def _package(project: Project, path: str) -> Sequence[str]:
    return strings(table(project.toml(path), "package").get("name"))


ECOSYSTEM = Ecosystem(
    ("cargo",), _needs, ("Cargo.toml", "rust-toolchain.toml"), _dependencies, _programs, package=_package
)
