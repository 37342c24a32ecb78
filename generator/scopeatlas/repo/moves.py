"""Which files one change moved. Git finds those whose content stayed alike; their names show the rest."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterator
from itertools import islice
from typing import NamedTuple

from scopeatlas.model import paths
from scopeatlas.repo.git import NO_DRIVERS, Git
from scopeatlas.repo.objects import Objects

DIFF_COMMAND = (
    "diff-tree",
    "-r",
    "-z",
    "--relative",
    "--no-commit-id",
    "--no-abbrev",
    "--diff-filter=ADR",
    *NO_DRIVERS,
)
MOST_COMPARED = 1_000
BY_LIKENESS = ("-M", f"-l{MOST_COMPARED}")
# A clone without any old contents would be asked in vain for each.
MOST_LACKING = 50
EMPTY_BLOBS = ("e69de29bb2d1d6434b8b29ae775ad8c2e48c5391", "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a3")
WORD = re.compile(r"[A-Z]?[^\W_A-Z]++|[A-Z]++")
NUMBERED = re.compile(r"((?:[^/]*+/)*+)\d[\d_-]*+([^/]+)")
FEWEST_IN_A_CROWD = 4
OWN_MODULE_STEMS = ("index", "mod", "__init__")
FOLDERS_OWN_MODULE = re.compile(rf"/(?:{'|'.join(OWN_MODULE_STEMS)})$")
# Shorter names, such as `index.ts` and `utils.py`, do not say that two files are one.
SHORTEST_TELLING_NAME = 10


class Change(NamedTuple):
    """An added file has no `old` path, and a deleted one no `new`. `blob` is its last content."""

    status: str
    blob: str
    old: str
    new: str


def moves_in(git: Git, objects: Objects, sha: str) -> dict[str, str]:
    """Each old path with its new one."""
    output = objects.diff((*DIFF_COMMAND, *BY_LIKENESS), sha)
    # A second try puts the failure on record.
    output = git.attempt(*DIFF_COMMAND, *BY_LIKENESS, sha) if output is None else output
    changes = _without_lacking_contents(git, objects, sha) if output is None else list(_changes(output))
    deleted, added = [one.old for one in changes if one.old], sorted(one.new for one in changes if one.new)
    return pair_up(deleted, added, _by_content(changes, added))


def moves_between(git: Git, old: str, new: str) -> dict[str, str]:
    """Over many commits, files come and go whose names agree by chance. So only much the same content counts."""
    changes = list(_changes(git.attempt(*DIFF_COMMAND, "-M80%", f"-l{MOST_COMPARED}", old, new)))
    return _by_content(changes, sorted(one.new for one in changes if one.new))


def _by_content(changes: list[Change], added: list[str]) -> dict[str, str]:
    renames = [one for one in changes if one.old and one.new and not one.blob.startswith(EMPTY_BLOBS)]
    # Of several files with the same content, git takes any for the one that moved.
    twins = {(one.blob, paths.parent(one.old)): one.old for one in changes if one.old and not one.new}
    same = (one for one in renames if one.status == "R100")
    alike = {_nearest_twin(one, twins): one.new for one in same}
    alike |= _without_lookalikes({one.old: one.new for one in renames if one.status != "R100"})
    return {old: new for old, new in alike.items() if not _was_split(old, new, added)}


def _nearest_twin(rename: Change, deleted: dict[tuple[str, str], str]) -> str:
    folder = paths.parent(rename.new)
    return rename.old if paths.parent(rename.old) == folder else deleted.pop((rename.blob, folder), rename.old)


def _changes(output: str | None) -> Iterator[Change]:
    fields = iter((output or "").split("\0")[:-1])
    for details in fields:
        *_, before, after, status = details.split()
        old, new = ("" if status == lacking else next(fields) for lacking in "AD")
        yield Change(status, after if new else before, old, new)


def _without_lacking_contents(git: Git, objects: Objects, sha: str) -> list[Change]:
    """One content that the clone lacks stops git from comparing any. Equal ids need none, and the rest is left out."""
    changes = list(_changes(git.attempt(*DIFF_COMMAND, "-M100%", sha)))
    unpaired = [one for one in changes if not (one.old and one.new)]
    if len(unpaired) > MOST_COMPARED:
        return changes
    lacking = set(islice((one for one in unpaired if objects.size(one.blob) is None), MOST_LACKING))
    files = {one.old or one.new for one in unpaired if one not in lacking}
    is_worth_it = len(files) > 1 and len(lacking) < MOST_LACKING
    output = git.attempt(*DIFF_COMMAND, *BY_LIKENESS, sha, "--", *sorted(files)) if is_worth_it else None
    if output is None:
        return changes
    return [*(one for one in changes if (one.old or one.new) not in files), *_changes(output)]


def _without_lookalikes(edited: dict[str, str]) -> dict[str, str]:
    """Many files that are named by one pattern may be generated, and so all alike. Then their names must agree too."""
    crowds: dict[str, list[str]] = defaultdict(list)
    for old, new in edited.items():
        if words_of(old) != words_of(new):
            crowds[paths.parent(new)].append(old)
    doubted = set[str]()
    for crowd in (files for files in crowds.values() if len(files) >= FEWEST_IN_A_CROWD):
        common = set.intersection(*(words_of(old) for old in crowd))
        if len(common) > 1:
            doubted.update(old for old in crowd if words_of(old) & words_of(edited[old]) <= common)
    return {old: new for old, new in edited.items() if old not in doubted}


def words_of(path: str) -> set[str]:
    return {word.lower() for word in WORD.findall(paths.basename(path).partition(".")[0])}


def _was_split(old: str, new: str, added: list[str]) -> bool:
    """`run.ts` became `runHere.ts` and `runThere.ts`."""
    stem = old.rpartition(".")[0]
    following = added[(start := bisect_left(added, stem)) : start + 20] if stem and new.startswith(stem) else ()
    names = {path.rpartition(".")[0] for path in following if path.startswith(stem) and "/" not in path[len(stem) :]}
    endings = (name[len(stem) :] for name in names)
    return sum("." not in ending and not paths.speaks_of_tests(ending) for ending in endings) > 1


def pair_up(deleted: Collection[str], added: Collection[str], alike: dict[str, str]) -> dict[str, str]:
    """The same folder and name outweigh `alike` contents, which boilerplate has too."""
    moves: dict[str, str] = {}
    for segments in (4, 3, 2):
        moves |= _by_ending(deleted, added, moves, segments)
    taken = set(moves.values())
    moves |= {old: new for old, new in alike.items() if old not in moves and new not in taken}
    by_name = _by_ending(deleted, added, moves, 1).items()
    moves |= {old: new for old, new in by_name if is_telling(old.rpartition("/")[2])}
    moves |= _matched(deleted, added, moves, _without_format)
    return moves | _matched(deleted, added, moves, _without_number) | _with_their_folders(moves, alike)


def _with_their_folders(moves: dict[str, str], alike: dict[str, str]) -> dict[str, str]:
    """The `alike` files that went where their neighbours did, while a namesake was made in another place."""
    ways = Counter((paths.parent(old), paths.parent(new)) for old, new in moves.items())
    taken = set(moves.values())

    def has_company(old: str, new: str) -> bool:
        return ways[paths.parent(old), paths.parent(new)] > 1

    rivals = {old: new for old, new in alike.items() if old in moves and new not in taken}
    return {old: new for old, new in rivals.items() if has_company(old, new) and not has_company(old, moves[old])}


def _without_number(path: str) -> str | None:
    """The same for a post that got another date, or a record that got another number."""
    numbered = NUMBERED.fullmatch(path)
    return f"{numbered[1]}{numbered[2]}" if numbered and is_telling(numbered[2]) else None


def _without_format(path: str) -> str:
    """The same for `api.ts`, `api.json` and `api/index.ts`, or for `build.gradle` and `build.gradle.kts`."""
    path = path.removesuffix(".kts")
    return FOLDERS_OWN_MODULE.sub("", path.removesuffix(paths.suffix(path))).lower()


def is_telling(name: str) -> bool:
    return len(name.partition(".")[0]) >= SHORTEST_TELLING_NAME


def _by_ending(
    deleted: Collection[str], added: Collection[str], known: dict[str, str], segments: int
) -> dict[str, str]:
    def ending(path: str) -> Hashable:
        return tuple(path.split("/")[-segments:]) if path.count("/") >= segments - 1 else None

    return _matched(deleted, added, known, ending)


def _matched(
    deleted: Collection[str], added: Collection[str], known: dict[str, str], key: Callable[[str], Hashable]
) -> dict[str, str]:
    """Of the files that are not `known` yet, the pairs that alone share a key."""
    sides: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, (files, paired) in enumerate(((deleted, set(known)), (added, set(known.values())))):
        for path in files:
            if path not in paired and (shared := key(path)):
                sides[shared][side].append(path)
    return {old[0]: new[0] for old, new in sides.values() if len(old) == 1 == len(new)}
