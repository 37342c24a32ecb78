"""Names that people can read, such as `apps/web: .tsx files`, for rows that are really sets of glob rules."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from scopeatlas.model import paths
from scopeatlas.model.chain import Row
from scopeatlas.model.wording import listing

MOST_SUFFIXES = 3


def folder_name(folder: str) -> str:
    return "Repository root" if folder == paths.ROOT else folder


def named(rows: Sequence[Row], members: Mapping[str, Sequence[str]]) -> list[Row]:
    """`members` are the files of each row, by its id."""
    namesakes = defaultdict[str, list[Row]](list)
    for row in rows:
        namesakes[_by_files(row, members[row.id])].append(row)
    names: dict[str, str] = {}
    for name, alike in namesakes.items():
        names |= _distinct_names(name, alike)
    return [replace(row, name=names[row.id]) for row in rows]


def _by_files(row: Row, files: Sequence[str]) -> str:
    picks_by_name = any("." in paths.basename(glob) for glob in row.globs)
    if picks_by_name and len(files) == 1:
        return files[0]
    kind = _kind(files) if picks_by_name else ""
    if not kind:
        return folder_name(row.directory)
    return f"{'Anywhere' if row.directory == paths.ROOT else row.directory}: {kind} files"


def _kind(files: Sequence[str]) -> str:
    """What the files' names have in common: all of it, an ending such as `.test.ts`, or a few extensions."""
    names = {paths.basename(file) for file in files}
    if len(names) == 1:
        return names.pop()
    endings = {"".join(f".{part}" for part in name.split(".")[1:][-2:]) for name in names}
    suffixes = endings if len(endings) == 1 else set(map(paths.suffix, names))
    return listing(sorted(suffixes)) if len(suffixes) <= MOST_SUFFIXES and all(suffixes) else ""


def _distinct_names(name: str, rows: Sequence[Row]) -> dict[str, str]:
    """By the rules that not all of them have, and where that is not enough, by a path of each."""
    common = set.intersection(*(set(row.rules) for row in rows))
    names = {}
    for row in rows:
        own = list(dict.fromkeys(_rule_name(rule) for rule in row.rules if rule not in common))
        names[row.id] = f"{name}, with {listing(own, 2)}" if own else name
    uses = Counter(names.values())
    return names | {row.id: f"{name}, such as {row.target}" for row in rows if uses[names[row.id]] > 1}


def _rule_name(path: str) -> str:
    name = paths.basename(path)
    return paths.basename(paths.parent(path)) if name == "SKILL.md" else name
