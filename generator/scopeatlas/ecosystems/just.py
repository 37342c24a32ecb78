"""just."""

import re
from collections.abc import Iterator, Sequence

from scopeatlas.ecosystems.ecosystem import Arguments, Ecosystem, Need
from scopeatlas.ecosystems.includes import with_includes
from scopeatlas.ecosystems.project import Listing, Noun, Project
from scopeatlas.model import paths

RECIPE_LINE = re.compile(
    r"^(?:alias[ \t]++([\w-]++)[ \t]*+:=|mod\??[ \t]++([\w-]++)"
    r"|(?:\[[^\]\n]*+\] *+)*+@?([\w-]++)(?:[^:\n]|:(?=\S))*+:(?![=]))",
    re.M,
)
IMPORT = re.compile(r"""^import\??[ \t]++["']([^"'\n]++)""", re.M)


def _recipes(project: Project, path: str) -> Listing:
    def imported(file: str, text: str) -> list[str | None]:
        return [paths.normalize(paths.parent(file), name) for name in IMPORT.findall(text)]

    text, is_whole = with_includes(project.tree, path, imported)
    return Listing(
        path, frozenset(map("".join, RECIPE_LINE.findall(text))), is_open=not is_whole or "set fallback" in text
    )


RECIPE = Noun("recipe", ("justfile", "Justfile", ".justfile"), _recipes)

VALUED = "-f --justfile -d --working-directory -E --dotenv-path --dotenv-filename --shell --color --chooser".split()


def _needs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    arguments = Arguments(words, VALUED)
    # What follows a recipe is its arguments.
    for name in arguments.operands[:1]:
        arguments.until(name.position)
        if not arguments.has("-g", "-l", "--list", "--show", "-h", "--help", "--set"):
            folder, _, recipe = name.text.partition("::")[0].rpartition("/")
            if recipe:
                manifest = arguments.value("-f", "--justfile")
                yield Need(RECIPE, name._replace(text=recipe), folder=folder or None, manifest=manifest)


ECOSYSTEM = Ecosystem(("just",), _needs)
