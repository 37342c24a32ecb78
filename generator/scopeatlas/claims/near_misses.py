"""The existing path that a missing one was likely meant to be: a slip of spelling, extension or folder."""

import re
from collections.abc import Sequence

from scopeatlas.code.roles import language_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.grouping import grouped

# A name that many folders hold says nothing about where one of them went.
MOST_NAMESAKES = 3
KINDRED_LANGUAGES = (
    {"JavaScript", "TypeScript", "Vue", "Svelte", "Astro"},
    {"C", "C++", "Objective-C"},
    {"Java", "Kotlin", "Scala"},
    {"Shell", "PowerShell", "Python", "JavaScript", "TypeScript"},
)
GUIDES = ("AGENTS.md", "CLAUDE.md")
HEADERS = (".h", ".hpp", ".hh")
DATA_ENDINGS = (".yaml", ".yml", ".toml", ".csv", ".snap", ".txt")
WITHOUT_SEPARATORS = str.maketrans("", "", "-_")
NOT_A_LETTER = re.compile(r"[^a-z]")
SHORTEST_MISSPELT = 5
# Among more entries or namesakes than this, some always fit.
MOST_COMPARED = 500


def close_by(atlas: Atlas, path: str) -> str | None:
    """The one file near `path` that has its name, or its name with another extension."""
    tree, folder, name = atlas.tree, paths.parent(path), paths.basename(path)
    if not tree.is_folder(folder) or not paths.suffix(name) or tree.is_folder(path.removesuffix(paths.suffix(name))):
        return None
    # Any folder may have a guide of that name.
    if name in GUIDES:
        return next(filter(tree.is_file, (paths.join(folder, guide) for guide in GUIDES)), None)
    stem, _, extension = name.rpartition(".")
    # The end of `Shop.Search` is part of its name.
    twins = [] if extension.istitle() else atlas.derive(_by_stem, folder).get(stem, [])
    twins = [twin for twin in twins if _could_be_mistaken(path, twin)]
    if not twins and len(namesakes := tree.by_name.get(name, ())) <= MOST_NAMESAKES:
        twins = [other for other in namesakes if _is_near(folder, paths.parent(other))]
    return twins[0] if len(twins) == 1 else None


def _could_be_mistaken(one: str, other: str) -> bool:
    """Nobody writes `table.ts` for `table.rs` or `table.yaml`, or `table.cpp` for its header."""
    languages = {language_of(one), language_of(other)}
    if (language_of(one) and other.endswith(DATA_ENDINGS)) or one.endswith(HEADERS) != other.endswith(HEADERS):
        return False
    return None in languages or len(languages) == 1 or any(languages <= kin for kin in KINDRED_LANGUAGES)


def _is_near(start: str, end: str) -> bool:
    """Two steps apart at most. Each tool has its own dot folder, so a file in another one is unrelated."""
    steps = set(paths.lineage(start)) ^ set(paths.lineage(end))
    return len(steps) <= 2 and not any(paths.basename(step).startswith(".") for step in steps)


def _by_stem(atlas: Atlas, folder: str) -> dict[str, list[str]]:
    names = filter(paths.suffix, atlas.tree.entries(folder))
    return grouped((name.rpartition(".")[0], paths.join(folder, name)) for name in names)


def respelt(atlas: Atlas, tail: str) -> tuple[str, str] | None:
    """The one path that ends like `tail` but for its separators or the order of its folders, and that ending."""
    steps, is_file = tail.split("/"), bool(paths.suffix(tail))
    if len(steps) < 2:
        return None
    names = {name for step in (steps[-1:] if is_file else steps) for name in _spellings(step)}
    wanted, found = sorted(map(_bare, steps)), []
    for path in (path for name in sorted(names) for path in atlas.tree.by_name.get(name, ())):
        ending = path.split("/")[-len(steps) :]
        keeps_its_place = _bare(ending[0]) == _bare(steps[0])
        if keeps_its_place and ending != steps and sorted(map(_bare, ending)) == wanted:
            found.append((path, "/".join(ending)))
    return found[0] if len(found) == 1 else None


def with_more_folders(atlas: Atlas, readings: Sequence[str], tail: str) -> tuple[str, str] | None:
    """A reading of a long path, and the only file of its name, whose path has all of its steps and one more."""
    namesakes = atlas.tree.by_name.get(paths.basename(tail), ())
    if tail.count("/") < 2 or not paths.suffix(tail) or len(namesakes) != 1:
        return None
    steps = namesakes[0].split("/")
    shortened = {"/".join(steps[:index] + steps[index + 1 :]) for index in range(len(steps) - 1)}
    return next(((path, namesakes[0]) for path in readings if path in shortened), None)


def _spellings(name: str) -> tuple[str, ...]:
    return name, name.replace("-", "_"), name.replace("_", "-")


def _bare(name: str) -> str:
    return re.sub(r"(?<=\w)[-_](?=\w)", "-", name)


def respelt_in_its_folder(atlas: Atlas, path: str) -> str | None:
    """The file whose name differs only in its separators, as `change_log.rst` does from `changelog.rst`."""
    folder, letters = paths.parent(path), paths.basename(path).translate(WITHOUT_SEPARATORS)
    entries = atlas.tree.entries(folder)
    names = entries if paths.suffix(path) and len(entries) <= MOST_COMPARED else ()
    twins = [name for name in names if name.translate(WITHOUT_SEPARATORS) == letters and name != paths.basename(path)]
    return paths.join(folder, twins[0]) if len(twins) == 1 else None


def without_its_slip(atlas: Atlas, path: str) -> str | None:
    """The path that exists once one long step has a letter more or less, or two letters swapped."""
    missing = next((step for step in paths.lineage(path) if not atlas.tree.exists(step)), path)
    folder, name = paths.parent(missing), paths.basename(missing)
    entries = atlas.tree.entries(folder) if len(name.partition(".")[0] or name) >= SHORTEST_MISSPELT else {}
    slips = (one for one in entries if len(entries) <= MOST_COMPARED and _is_a_slip(name, one))
    twins = (paths.join(folder, one) + path.removeprefix(missing) for one in slips)
    found = list(filter(atlas.tree.exists, twins))
    return found[0] if len(found) == 1 else None


def _is_a_slip(name: str, other: str) -> bool:
    """Another letter, start, digit or extension makes another name. A plural is as often an example's."""
    if name[0] != other[0] or abs(len(name) - len(other)) > 1 or name.replace("s", "") == other.replace("s", ""):
        return False
    if paths.suffix(name) != paths.suffix(other) or NOT_A_LETTER.findall(name) != NOT_A_LETTER.findall(other):
        return False
    start = next((index for index, letter in enumerate(name) if letter != other[index : index + 1]), len(name))
    own, theirs = name[start:], other[start:]
    return own[1:] == theirs or own == theirs[1:] or own[1::-1] + own[2:] == theirs
