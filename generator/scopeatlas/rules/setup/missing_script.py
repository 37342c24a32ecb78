"""A hook, MCP server or status line that runs a script which is not there."""

import shlex
from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import at
from scopeatlas.model.wording import shorten
from scopeatlas.rules.loading.standing import severity_in
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.setup.launches import Run, follow, project, runs

INSTALLED = frozenset({".venv", "venv", "vendor", "target", "out"})


def check(atlas: Atlas) -> Iterator[Fault]:
    found = ((run.launch, _judge(atlas, run)) for run in atlas.derive(runs))
    yield from {(launch, fault.subject): fault for launch, fault in found if fault}.values()


def _judge(atlas: Atlas, run: Run) -> Fault | None:
    tree, (launch, file, _, folder, written, path) = atlas.tree, run
    if not path or tree.locate(path)[0] != "missing" or _is_generated(atlas, path):
        return None
    # A config in a subfolder may be meant for a launch at the root, and a skill may mean its own folder.
    bases = (paths.ROOT, file.skill or paths.ROOT) if folder == project(file) and not file.plugin else ()
    if any(tree.exists(other) for base in bases if (other := follow(file, base, written))):
        return None
    evidence, suggestion, cause = _explanation(atlas, path)
    first = written.partition("/")[0]
    if cause == "absent" and " " in first and first not in tree.by_name and launch.text == shlex.quote(written):
        suggestion = "The whole line is taken as the program's name: give the program and its arguments apart."
    return Fault(
        f"{launch.what} runs `{shorten(path, 160)}`, which does not exist.",
        [at(launch.config, launch.line)],
        path,
        suggestion,
        evidence,
        severity_in(launch.config),
        cause,
    )


def _is_generated(atlas: Atlas, path: str) -> bool:
    is_installed = not INSTALLED.isdisjoint(path.split("/"))
    return (
        is_installed
        or _is_compiled(atlas, path)
        or atlas.tree.is_ignored(path)
        or atlas.exclusions.reason(path) is not None
    )


def _is_compiled(atlas: Atlas, path: str) -> bool:
    """A release may hold the built program of a Go command or a crate beside the manifest."""
    name = paths.basename(path)
    sources = (f"cmd/{name}/main.go", f"src/bin/{name}.rs", f"crates/{name}/src/main.rs")
    return not paths.suffix(name) and any(map(atlas.tree.is_file, sources))


def _explanation(atlas: Atlas, path: str) -> tuple[list[str], str, str]:
    tree, suggestion = atlas.tree, "Add the script, or remove the entry."
    if twin := tree.in_other_case(path):
        return [f"`{twin}` differs only in letter case, which matters on Linux."], f"Point it at `{twin}`.", "case"
    if removal := atlas.history.removal(path, tree.exists):
        if removal.moved_to:
            return [f"It was {removal}."], f"Point it at `{removal.moved_to}`.", "moved"
        return [f"It was {removal}."], suggestion, "deleted"
    namesakes = tree.by_name.get(paths.basename(path), ())
    return [], f"There is a file of that name at `{namesakes[0]}`." if len(namesakes) == 1 else suggestion, "absent"


RULE = Rule("error", check)
