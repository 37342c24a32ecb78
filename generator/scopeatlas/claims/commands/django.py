"""The commands that a Django project adds to `manage.py`, each of which is a file."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from scopeatlas.claims.claim import NAME_ITS_HEIR, Claim, Staleness
from scopeatlas.claims.history import Past
from scopeatlas.claims.shells import every_shell
from scopeatlas.claims.sighting import Sighting
from scopeatlas.claims.whereabouts import LostPaths, from_history
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths

RUNNERS = ("manage.py", "django-admin")
FOLDER = "/management/commands"
# A project may have overridden one of these, and Django's own is then left.
BUILT_IN = frozenset(
    """changepassword check clearsessions collectstatic compilemessages createcachetable createsuperuser dbshell
    diffsettings dumpdata findstatic flush inspectdb loaddata makemessages makemigrations migrate optimizemigration
    runserver sendtestemail shell showmigrations sqlflush sqlmigrate squashmigrations startapp startproject test
    testserver""".split()
)


def django_claims(atlas: Atlas) -> Sequence[Claim]:
    named = (
        shell.word(index)
        for shell in every_shell(atlas)
        for index, (runner, word) in enumerate(pairwise(shell.command.words), 1)
        if runner.endswith(RUNNERS) and word.isidentifier() and word not in BUILT_IN
    )
    return [claim for seen in named if (claim := _judge(atlas, seen))]


def _files(by_name: Mapping[str, Sequence[str]], command: str) -> list[str]:
    return [path for path in by_name.get(f"{command}.py", ()) if paths.parent(path).endswith(FOLDER)]


def _judge(atlas: Atlas, seen: Sighting) -> Claim | None:
    """Any installed app may add more, so only history speaks against one."""
    if files := _files(atlas.tree.by_name, seen.text):
        return seen.claim("command").holding(files[0], f"`{files[0]}` defines it.")
    for path in _files(atlas.derive(LostPaths).by_name, seen.text):
        witness = next((one for one in seen.witnesses(atlas) if atlas.derive(Past).tree(one).exists(path)), None)
        if witness and (gone := from_history(atlas, path, witness)):
            name = paths.basename(gone.successor or "").removesuffix(".py")
            is_a_command = name.isidentifier() and name[0] != "_" and _files(atlas.tree.by_name, name)
            heir, is_firm = name if is_a_command else None, seen.source.is_instruction
            staleness = Staleness(
                seen.text,
                f"`manage.py` no longer takes `{seen.text}`: `{path}` {gone.story}.",
                "renamed" if heir else "removed",
                is_firm,
                f"Write `{heir}`." if heir else NAME_ITS_HEIR,
                (f"It was there when this line was written ({witness}).",),
                heir if is_firm else None,
                gone.commit,
            )
            return seen.claim("command").stale(staleness, path)
    return None
