"""Guesses at what a missing path means today. They are advice, and never an edit."""

import re
from collections import Counter

from scopeatlas.claims.near_misses import GUIDES, MOST_COMPARED
from scopeatlas.claims.whereabouts import STRAY_SECONDS, LostPaths
from scopeatlas.code.roles import role_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.history import Commit
from scopeatlas.repo.moves import OWN_MODULE_STEMS, is_telling, words_of

WORD = re.compile(r"[^\W_]++")
OTHER_ENDINGS = {".yml": [".yaml"], ".yaml": [".yml"], ".json": [".jsonc", ".json5"], ".md": [".mdx"]}
# With the extension.
FEWEST_SHARED_WORDS = 4


def likely_heir(atlas: Atlas, path: str, loss: Commit | None) -> str | None:
    """A guess where history shows no move."""
    stem, twin_endings = path.removesuffix(paths.suffix(path)), OTHER_ENDINGS.get(paths.suffix(path), ())
    if twin := next(filter(atlas.tree.is_file, (stem + ending for ending in twin_endings)), None):
        return twin
    return _namesake(atlas, path, loss) or (_made_in_its_place(atlas, path, loss) if loss else None)


def _namesake(atlas: Atlas, path: str, loss: Commit | None) -> str | None:
    """An old one under another top folder is another project's own."""
    heir = _closest_namesake(atlas, path)
    top = path.partition("/")[0]
    if heir and (role_of(heir) == "test") != (role_of(path) == "test"):
        return None
    if not (heir and loss and atlas.tree.is_folder(top)) or paths.is_within(heir, top):
        return heir
    return None if _is_older(atlas, heir, loss) else heir


def merged_into(atlas: Atlas, folder: str, loss: Commit) -> str | None:
    """The folder to which most of its files went, whatever names they got."""
    files = atlas.derive(LostPaths).taken_from(folder, loss)
    moves = atlas.history.moves_in(loss) if files else {}
    places = Counter(moves[file].rsplit("/", file.count("/", len(folder)))[0] for file in files if file in moves)
    return next(
        (place for place, votes in places.items() if 2 * votes > len(files) and atlas.tree.is_folder(place)), None
    )


def alike_in_its_folder(atlas: Atlas, path: str, loss: Commit | None) -> str | None:
    """The one entry whose name is a plural of its own, or differs by a word. One that stood beside it is another."""
    folder, name = paths.parent(path), paths.basename(path)
    entries = atlas.tree.entries(folder)
    alike = [entry for entry in entries if _is_alike(name, entry)] if len(entries) <= MOST_COMPARED else []
    twins = [paths.join(folder, entry) for entry in alike]
    twins = [twin for twin in twins if not (loss and _is_older(atlas, twin, loss))]
    return twins[0] if len(twins) == 1 else None


def _made_in_its_place(atlas: Atlas, path: str, loss: Commit) -> str | None:
    """The file that the same commit added beside it, if no other shares as many words. It may have been rewritten."""
    history, folder, words = atlas.history, paths.parent(path), words_of(path) - {"test", "spec"}
    beside = (paths.join(folder, entry) for entry in atlas.tree.entries(folder))
    made = [one for one in beside if history.changes_of(one)[-1:] == [history.index_of(loss)]]
    known = set(history.moves_in(loss).values()) if made else ()
    alike = [one for one in made if one not in known and _is_of_a_kind(one, path)]
    most = max((len(words & words_of(one)) for one in alike), default=0)
    best = [one for one in alike if len(words & words_of(one)) == most]
    return best[0] if len(best) == 1 and 2 * most >= len(words) > 0 else None


def _is_of_a_kind(path: str, other: str) -> bool:
    return paths.suffix(path) == paths.suffix(other) and role_of(path) == role_of(other)


def _is_alike(name: str, other: str) -> bool:
    if not _is_of_a_kind(name, other):
        return False
    own, theirs = ({word.removesuffix("s") for word in WORD.findall(one.lower())} for one in (name, other))
    differs_by_a_word = len(own - theirs) <= 1 and len(theirs - own) <= 1
    return own == theirs or (differs_by_a_word and len(own & theirs) >= FEWEST_SHARED_WORDS)


def _has_one_more_folder(path: str, steps: list[str]) -> bool:
    own = path.split("/")
    return any(own[:index] + own[index + 1 :] == steps for index in range(1, len(own) - 2))


def _is_older(atlas: Atlas, heir: str, loss: Commit) -> bool:
    history = atlas.history
    births = (
        changes[-1] for file in (heir, *paths.within(heir, atlas.tree.files)) if (changes := history.changes_of(file))
    )
    return any(history.commits[one].timestamp < loss.timestamp - STRAY_SECONDS for one in births)


def _closest_namesake(atlas: Atlas, path: str) -> str | None:
    """Or the folder that is named like the file."""
    stem = path.removesuffix(paths.suffix(path))
    if stem != path and atlas.tree.is_folder(stem) and not path.endswith(".sln"):
        return f"{stem}/"
    steps = path.split("/")
    namesakes = atlas.tree.by_name.get(steps[-1], ())
    deeper = [other for other in namesakes[:MOST_COMPARED] if _has_one_more_folder(other, steps)]
    if len(deeper) == 1 and len(steps) > 2 and not atlas.tree.is_folder(paths.parent(path)):
        return deeper[0]
    if len(namesakes) <= MOST_COMPARED:
        for length in range(len(steps), 1, -1):
            if alike := [other for other in namesakes if other.split("/")[-length:] == steps[-length:]]:
                return alike[0] if len(alike) == 1 else None
    below = [other for other in namesakes if len(steps) > 1 and paths.is_within(other, paths.parent(path))]
    # Any folder may have one of these.
    if steps[-1] in GUIDES or steps[-1].partition(".")[0] in OWN_MODULE_STEMS:
        return None
    heirs = below or (namesakes if is_telling(steps[-1]) else ())
    return heirs[0] if len(heirs) == 1 and paths.suffix(path) else None
