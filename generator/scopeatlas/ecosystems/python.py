"""uv, Poetry, pip, tox and nox."""

import re
from collections.abc import Iterator, Sequence

from scopeatlas.agents.globs import expand_braces
from scopeatlas.ecosystems.ecosystem import Arguments, Dependency, Ecosystem, Need, Word
from scopeatlas.ecosystems.project import Listing, Noun, Project
from scopeatlas.model import paths
from scopeatlas.model.data import strings, table

GROUP_FLAGS = {"uv": ("--group", "--only-group", "--no-group"), "poetry": ("--with", "--without", "--only")}
EXTRA_FLAGS = ("--extra", "--no-extra", "--extras", "-E")
FOLDER_FLAGS = ("--directory", "--project", "-C")
VALUED = (*GROUP_FLAGS["uv"], *GROUP_FLAGS["poetry"], *EXTRA_FLAGS, *FOLDER_FLAGS, "--package", "--python", "-p")
LOCAL_EXTRAS = re.compile(r"\./?\[([\w, -]++)\]")
AFTER_A_REQUIREMENT = re.compile(r"[ \t](?:#|--).*|\\$")
# A section, the list of environments, or the condition of a setting.
TOX_NAMES = re.compile(
    r"^\[testenv:([^\]]++)\]|^env_?list *+=(.*+(?:\n[ \t]++.*+)*+)|^(?:\w++ *+=)?[ \t]++([\w{},!.-]++): ", re.M
)
# Such a package adds sessions of its own. Those for Poetry and uv only wrap the decorator.
NOX_PLUGIN = re.compile(r"^[ \t]*+(?:import|from) (?:[\w.]*?[._]nox|nox_(?!poetry|uv))", re.M)
NOX_SESSION = re.compile(r"""^def (\w++)|\bname=["']([\w.-]++)""", re.M)
IMPORTED = re.compile(r"^from [\w.]*?(?:session|task|nox\w)[\w.]*+ import (\*|[\w, ]++|\([^()]*+)", re.M)


def _canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _listing(path: str, names: Sequence[str], *, is_open: bool = False) -> Listing:
    """Python's tools take `a_b` for `a-b`."""
    spellings = (
        spelling for name in names for spelling in (name, _canonical(name), _canonical(name).replace("-", "_"))
    )
    return Listing(path, frozenset(spellings), is_open=is_open)


def _extras(project: Project, path: str) -> Listing:
    data = project.toml(path)
    names = [*table(data, "project", "optional-dependencies"), *table(data, "tool", "poetry", "extras")]
    is_elsewhere = "optional-dependencies" in strings(table(data, "project").get("dynamic"))
    return _listing(path, names, is_open=is_elsewhere or not (table(data, "project") or table(data, "tool", "poetry")))


def _groups(project: Project, path: str) -> Listing:
    data = project.toml(path)
    names = [*table(data, "dependency-groups"), *table(data, "tool", "poetry", "group"), "main", "dev"]
    return _listing(path, names, is_open=not data)


def _packages(project: Project, path: str) -> Listing:
    return _listing(path, strings(table(project.toml(path), "project").get("name")))


def _scripts(project: Project, path: str) -> Listing:
    data = project.toml(path)
    return Listing(path, frozenset([*table(data, "project", "scripts"), *table(data, "tool", "poetry", "scripts")]))


def _environments(project: Project, path: str) -> Listing:
    """Any mix of known factors is an environment, and so is any version of Python."""
    if path.endswith(".ini"):
        written = list(map("".join, TOX_NAMES.findall(project.tree.read_text(path))))
    else:
        config = project.toml(path) if path.endswith("tox.toml") else table(project.toml(path), "tool", "tox")
        written = [*table(config, "env"), *strings(config.get("env_list"))]
    names = {
        name for text in written for one in re.findall(r"(?:[\w.-]|\{[^}]*+\})++", text) for name in expand_braces(one)
    }
    factors = {factor for name in names for factor in name.split("-")}
    return Listing(
        path, frozenset(names | factors), (("py", ""), *((f"{one}-", "") for one in sorted(factors))), not names
    )


def _sessions(project: Project, path: str) -> Listing:
    text = project.tree.read_text(path)
    names = [function or named for function, named in NOX_SESSION.findall(text)]
    names += (name for line in IMPORTED.findall(text) for name in re.findall(r"\w++|\*", line))
    is_open = "session" not in text or "*" in names or bool(NOX_PLUGIN.search(text))
    return Listing(path, frozenset(names), tuple((f"{name}-", "") for name in names), is_open)


EXTRA = Noun("extra", ("pyproject.toml",), _extras)
GROUP = Noun("group", ("pyproject.toml",), _groups)
PACKAGE = Noun("package", ("pyproject.toml",), _packages, "repository")
SCRIPT = Noun("program", ("pyproject.toml",), _scripts)
ENVIRONMENT = Noun("environment", ("tox.ini", "tox.toml", "pyproject.toml"), _environments)
SESSION = Noun("session", ("noxfile.py",), _sessions, "folder")


def _needs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    if words[0] == "tox":
        arguments = Arguments(words, ("-e",))
        if not arguments.has("-c", "--conf"):
            yield from (Need(ENVIRONMENT, name) for value in arguments.values("-e") for name in value.split())
    elif words[0] == "nox":
        arguments = Arguments(words, ("-s", "-e", "--session", "--sessions"))
        if not arguments.has("-f", "--noxfile"):
            yield from (Need(SESSION, name) for name in arguments.values("-s", "-e", "--session", "--sessions"))
    else:
        yield from _installs(project, words)


def _installs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    arguments = Arguments(words, VALUED)
    for position, word in enumerate(words):
        if extras := LOCAL_EXTRAS.fullmatch(word):
            yield from (Need(EXTRA, name) for name in Word(position, extras[1]).split())
    # `add` makes the group that it names.
    if words[0] not in GROUP_FLAGS or arguments.verb not in ("sync", "run", "install", "export", "build"):
        return
    program = arguments.operands[1] if arguments.verb == "run" and len(arguments.operands) > 1 else None
    if program:
        arguments.until(program.position)
    member = next((Need(PACKAGE, name) for name in arguments.values("--package")), None)
    yield from filter(None, [member])
    folder, is_everywhere = arguments.value(*FOLDER_FLAGS), arguments.has("--all-packages")
    for noun, flags in ((EXTRA, EXTRA_FLAGS), (GROUP, GROUP_FLAGS[words[0]])):
        names = (name for value in arguments.values(*flags) for name in value.split())
        yield from (Need(noun, name, "wrong", folder, member, is_everywhere=is_everywhere) for name in names)
    if program:
        # The members of a uv workspace share one environment.
        is_shared = words[0] == "uv" and not (folder or member) and project.derive(_has_a_workspace)
        yield Need(SCRIPT, program, "harmless", folder, member, is_global=is_shared)


def _has_a_workspace(project: Project) -> bool:
    return any("[tool.uv.workspace]" in project.tree.read_text(path) for path in project.own("pyproject.toml"))


def _dependencies(project: Project, path: str) -> Iterator[Dependency]:
    if path.endswith(".python-version"):
        yield Dependency(path, "python", project.tree.read_text(path)[:40])
    elif path.endswith(".txt"):
        lines = project.tree.read_text(path).splitlines()
        yield from _requirements(project, path, [AFTER_A_REQUIREMENT.sub("", line) for line in lines])
    else:
        yield from _in_pyproject(project, path)


def _in_pyproject(project: Project, path: str) -> Iterator[Dependency]:
    data = project.toml(path)
    own, poetry = table(data, "project"), table(data, "tool", "poetry")
    yield from (Dependency(path, "python", one) for one in strings(own.get("requires-python")))
    lists = (*table(data, "dependency-groups").values(), *table(own, "optional-dependencies").values())
    lines = [line for one in (own.get("dependencies"), *lists) for line in strings(one)]
    yield from _requirements(project, path, lines)
    for group in (poetry, *table(poetry, "group").values()):
        for name, spec in table(group, "dependencies").items():
            yield Dependency(path, name, str(table(spec).get("version", spec)))


def _requirements(project: Project, path: str, lines: list[str]) -> Iterator[Dependency]:
    """Remembered, since the parser is slow to import."""
    found = project.tree.history.recall(f"requirements {lines}", list[tuple[str, str]], lambda: list(_lowest(lines)))
    return (Dependency(path, name, constraint) for name, constraint in found)


def _lowest(lines: list[str]) -> Iterator[tuple[str, str]]:
    from packaging.requirements import InvalidRequirement, Requirement

    for line in lines:
        try:
            requirement = Requirement(line.strip())
        except InvalidRequirement:
            continue
        lowest = (str(one) for one in requirement.specifier if one.operator in ("==", "===", "~=", ">=", ">"))
        yield requirement.name, min(lowest, default="")


def _programs(project: Project) -> Iterator[tuple[str, str]]:
    for path in project.own("pyproject.toml"):
        starts = table(project.toml(path), "project", "scripts")
        for name in sorted(project.listing(SCRIPT, path).names):
            # One that starts in a dependency takes arguments that no code here shows.
            top = re.split("[.:]", str(starts.get(name, "")))[0]
            if not top or top in project.tree.by_name or f"{top}.py" in project.tree.by_name:
                yield name, paths.parent(path)


def _package(project: Project, path: str) -> Sequence[str]:
    return strings(table(project.toml(path), "project").get("name")) if path.endswith(".toml") else ()


ECOSYSTEM = Ecosystem(
    ("uv", "poetry", "pip", "pip3", "tox", "nox"),
    _needs,
    ("pyproject.toml", "requirements.txt", "requirements-dev.txt", ".python-version"),
    _dependencies,
    _programs,
    {"uv": ("uv.lock",), "poetry": ("poetry.lock",), "pdm": ("pdm.lock",), "pipenv": ("Pipfile.lock",)},
    _package,
)
