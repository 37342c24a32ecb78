"""What each command needs of a manifest, and which manifests it would read."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopeatlas.claims.projects import Projects
from scopeatlas.claims.shells import Shell, folders_reached, routes_of
from scopeatlas.claims.sighting import Sighting
from scopeatlas.ecosystems.ecosystem import Need
from scopeatlas.ecosystems.project import Listing, Project
from scopeatlas.ecosystems.registry import BY_TOOL
from scopeatlas.model import paths
from scopeatlas.model.history import Commit
from scopeatlas.parse.shell import LAUNCHERS

NAME = re.compile(r"@?[A-Za-z][\w:./-]*\w|[a-z]")


class Call(NamedTuple):
    """`tool` is the word of the command that has this `need`, and `seen` the name that it needs."""

    shell: Shell
    tool: str
    need: Need
    seen: Sighting


class Answer(NamedTuple):
    """`near` are the manifests that the command would read, and `elsewhere` another that has the name."""

    near: Sequence[Listing]
    defined: Listing | None
    elsewhere: Listing | None = None


def calls_in(project: Project, shell: Shell) -> Iterator[Call]:
    """`uv run tox -e lint` needs something of both tools."""
    words = shell.command.words
    for start, word in enumerate(words):
        tool = paths.basename(word)
        # In an unlabelled block, "make sure that ..." and "just run it" are prose.
        is_prose = shell.may_be_prose and tool in ("make", "just") and len(words) > 3 and "=" not in "".join(words)
        if tool in BY_TOOL and not is_prose:
            for need in BY_TOOL[tool].needs(project, (tool, *words[start + 1 :])):
                name = need.word.text
                if NAME.fullmatch(name):
                    yield Call(shell, tool, need, shell.word(start + need.word.position, name))
        if word not in LAUNCHERS:
            return


def answer_to(project: Project, call: Call, *, looks_elsewhere: bool = False) -> Answer | None:
    """None when it is not known where the command runs."""
    need, command, home = call.need, call.shell.command, call.seen.source.home
    noun, name = need.noun, need.word.text
    moves = [*command.moves, *filter(None, [need.folder])]
    folders = folders_reached(project.tree, home, (one for one in routes_of(moves) if not one.startswith(("/", "~"))))
    if need.member:
        folders = [paths.parent(one.path) for one in project.definers(need.member.noun).get(need.member.word.text, ())]
    if (moves or need.member) and not folders:
        return None
    is_pinned = bool(need.member or need.folder or need.manifest or command.moved_here) and not need.is_everywhere
    places = folders if is_pinned and folders else [*folders, *home]
    if noun.reach == "repository":
        defined = next(iter(project.definers(noun).get(name, ())), None)
        return Answer([project.listing(noun, path) for path in project.every(*noun.files)[:1]], defined)
    if need.manifest:
        named = (paths.normalize(folder, need.manifest) for folder in places)
        near = [project.listing(noun, path) for path in named if path and project.tree.is_file(path)]
    else:
        near = list(filter(None, (project.nearest(noun, folder) for folder in places)))
    defined = next((listing for listing in near if listing.has(name)), None)
    if need.is_global and not defined:
        defined = next(iter(project.definers(noun).get(name, ())), None)
    is_searched = looks_elsewhere and not (defined or is_pinned)
    return Answer(near, defined, next(iter(project.definers(noun).get(name, ())), None) if is_searched else None)


def definer_at(projects: Projects, commit: Commit, call: Call, *, looks_elsewhere: bool) -> Listing | None:
    """The manifest that met its need then, without its names. Remembered, since it may take every manifest."""

    def read(then: Project) -> list[Listing]:
        answer = answer_to(then, call, looks_elsewhere=looks_elsewhere)
        had = answer and (answer.defined or answer.elsewhere)
        return [had._replace(names=frozenset())] if had else []

    command = call.shell.command
    asked = call.need, command.moves, command.moved_here, call.seen.source.home, looks_elsewhere
    return next(iter(projects.recall(commit, f"definer {asked}", list[Listing], read)), None)
