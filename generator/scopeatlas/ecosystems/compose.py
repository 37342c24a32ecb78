"""Docker Compose."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from scopeatlas.ecosystems.ecosystem import Arguments, Dependency, Ecosystem, Need
from scopeatlas.ecosystems.project import Listing, Noun, Project
from scopeatlas.model import paths
from scopeatlas.model.data import mapping, strings

FILES = ("compose.yaml", "compose.yml", "docker-compose.yaml", "docker-compose.yml")
MANY_SERVICES = frozenset("up down start stop restart logs build pull ps kill rm create pause unpause watch".split())
SETS_ITS_FILES = re.compile("^(?:export )?COMPOSE_FILE=", re.M)
SERVERS = {"postgres": "postgresql", "mongo": "mongodb"}
SERVER_IMAGE = re.compile(
    r"""^ ++image: ["']?(?:[\w.-]++/)*(postgres|mysql|mariadb|mongo|redis|valkey|rabbitmq|elasticsearch):(\d[\d.]*+)""",
    re.M,
)
VALUED = """--file -p --project-name --profile --env-file --project-directory -e --env -u --user -w --workdir -v
    --volume --name --entrypoint --tail -n --since --scale --build-arg --timeout --wait-timeout --pull
    --exit-code-from --format --filter --status --until --index --signal --attach --no-attach --progress --ansi --rmi
    -l --label --publish --policy --builder --ssh --cap-add --cap-drop --env-from-file""".split()


def _with_override(project: Project, path: str) -> list[dict[str, Any]]:
    override = re.sub(r"\.ya?ml$", r".override\g<0>", path)
    return [project.yaml(file) for file in (path, override) if project.tree.is_file(file)]


def _services(project: Project, path: str) -> Listing:
    files = _with_override(project, path)
    names = frozenset(name for data in files for name in mapping(data.get("services")))
    has_others = bool(SETS_ITS_FILES.search(project.tree.read_text(paths.join(paths.parent(path), ".env"))))
    return Listing(path, names, is_open=not names or has_others or any("include" in data for data in files))


def _profiles(project: Project, path: str) -> Listing:
    services = (service for data in _with_override(project, path) for service in mapping(data.get("services")).values())
    names = frozenset(name for service in services for name in strings(mapping(service).get("profiles")))
    return Listing(path, names, is_open=project.listing(SERVICE, path).is_open)


SERVICE = Noun("service", FILES, _services)
PROFILE = Noun("profile", FILES, _profiles, tool="compose")


def _needs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    is_plugin = not words[0].endswith("compose")
    if is_plugin and "compose" not in words[1:2]:
        return
    # Before the subcommand `-f` names a file, and after it, it follows or forces.
    verbs = Arguments(words, (*VALUED, "-f")).operands
    start = next((verb.position for verb in verbs if verb.text in (*MANY_SERVICES, "exec", "run")), 0)
    files = [file.text for file in Arguments(words[:start], ("-f", "--file")).values("-f", "--file")]
    services = [word for word in Arguments(words, VALUED).operands if word.position > start]
    if start and len(files) < 2:
        # Compose does not mind a profile that no service has.
        for name in Arguments(words[:start], ("--profile",)).values("--profile"):
            yield Need(PROFILE, name, "harmless", manifest=next(iter(files), None))
        for name in services if words[start] in MANY_SERVICES else services[:1]:
            yield Need(SERVICE, name, manifest=next(iter(files), None))


def _dependencies(project: Project, path: str) -> Iterator[Dependency]:
    """Named apart from the packages of these names, which are clients."""
    for server, tag in SERVER_IMAGE.findall(project.tree.read_text(path)):
        yield Dependency(path, f"{SERVERS.get(server, server)} image", tag)


ECOSYSTEM = Ecosystem(("docker", "docker-compose", "podman", "podman-compose"), _needs, FILES, _dependencies)
