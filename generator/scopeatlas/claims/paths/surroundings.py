"""What speaks against a missing path of which history knows nothing: its neighbours, and what is to be done with it."""

import re

from scopeatlas.claims.near_misses import close_by, respelt, respelt_in_its_folder, with_more_folders, without_its_slip
from scopeatlas.claims.paths.bases import Lookup
from scopeatlas.claims.paths.evidence import Case
from scopeatlas.claims.paths.mentions import MEMBER, PLACEHOLDER
from scopeatlas.claims.paths.peers import Peers
from scopeatlas.claims.whereabouts import Whereabouts
from scopeatlas.code.roles import language_of, role_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.repo.moves import OWN_MODULE_STEMS

NOT_RUNNABLE = Whereabouts("absent", "is run here and does not exist")
TOLD_TO_READ = re.compile(r"\b(?:read|see|consult|follow|refer to)\b:? (?:the |also )?$")
ELSEWHERE = re.compile(r"[/~]|\$\{?+(?!\(|\w*(?:ROOT|PROJECT|WORKSPACE|SKILL)|REPO)\w")
PRESCRIBES = re.compile(
    r"(?i)(?:\b(?:use|follows?) (?:this|the following)"
    r"|\b(?:recommended|suggested|target|preferred|generated|resulting)) (?:\w++ )?(?:structure|layout)\W*+$"
)
BEFORE_AN_ELLIPSIS = re.compile(r"\S++ *+\n[│| ]*+└─+ (?:\.\.\.|…) *+(?:\n|$)")
MAY_BE_MADE_UP = re.compile(
    r"(?i:example|\bfoo|\bnew\b|template)|(?:/|-)(?:my|some)|[a-z]name\."
    # The same in other languages, whose sentences are not read.
    r"|(?i:beispiel|ejemplo|exempl[eo]|esempio|пример|\b(?:neue?|nuev[ao]|nov[ao]|nouve\w++|нов\w++)\b)|[例新예새]"
)
OR_A_PATTERN = re.compile(r" or [\w/-]*+[{<]")
OTHER_ENDING = {"yml": "yaml", "yaml": "yml"}
OF_BOTH_SHAPES = re.compile(rf"/(?:{'|'.join(OWN_MODULE_STEMS)})\.|\bsplit\b")
WRITES = re.compile(r"(?i)\b(?:writ|updat|creat|append|sav|generat|record)")


def from_surroundings(atlas: Atlas, lookup: Lookup, peers: Peers) -> Case | None:
    tree, mention, tail = atlas.tree, lookup.mention, lookup.mention.tail
    is_file, candidates = bool(paths.suffix(tail)), lookup.candidates()
    is_led_away = any(ELSEWHERE.match(move) for move in mention.moves[-1:])
    if mention.form in ("loose", "module") or mention.written.startswith("/") or not candidates or is_led_away:
        return None
    if (
        MEMBER.search(tail)
        or tree.is_ignored(tail)
        or any(_names_two_folders(atlas, lookup, path) for path in candidates)
    ):
        return None
    if deeper := with_more_folders(atlas, candidates, tail):
        return Case(deeper[0], _with_a_twin("respelt", deeper[1]), True)
    is_in_folder = any(tree.is_folder(paths.parent(path)) for path in candidates)
    if PLACEHOLDER.search(paths.basename(tail) if is_in_folder and "[" in tail else mention.written):
        return None
    if case := _respelt(atlas, lookup):
        return case
    if mention.form in ("argument", "glob"):
        return None
    if "/" not in tail and (case := _with_the_other_ending(atlas, lookup)):
        return case
    if ("/" in tail or peers.vouch) and (case := _as_a_folder(atlas, lookup)):
        return case
    if mention.form == "script" and mention.written.startswith("./") and "/" not in tail and is_file:
        return Case(candidates[0], NOT_RUNNABLE, is_strong=False)
    if peers.lists_folder(lookup) and (listed := peers.reading(lookup)):
        return Case(listed, _among(peers), is_strong=True)
    if "/" not in tail or not (is_file or mention.written.endswith("/")):
        return None
    readings = filter(None, (peers.reading(lookup), *candidates))
    if in_folder := next((path for path in readings if tree.is_folder(paths.parent(path))), None):
        return _missing_from_folder(atlas, lookup, peers, in_folder)
    return Case(candidates[0], NOT_RUNNABLE, is_strong=False) if mention.form == "script" else None


def _respelt(atlas: Atlas, lookup: Lookup) -> Case | None:
    """In other separators or another order. A slip of the fingers is a guess: `trail.py` may not mean `trial.py`."""
    tail = lookup.mention.tail
    if found := respelt(atlas, tail):
        path = found[0].removesuffix(found[1]) + tail
        return Case(path, _with_a_twin("respelt", found[0]), is_strong=True)
    if "/" in tail:
        for path in lookup.candidates():
            if twin := without_its_slip(atlas, path):
                return Case(path, _with_a_twin("misplaced", twin), is_strong=True)
    return None


def _with_the_other_ending(atlas: Atlas, lookup: Lookup) -> Case | None:
    """A text that gives both endings tells which names a program accepts, and `config.yml` may be any program's."""
    stem, _, ending = lookup.mention.tail.rpartition(".")
    name = f"{stem}.{OTHER_ENDING.get(ending)}"
    is_particular = not stem.isalpha() and lookup.source.file.kind in ("entry", "rule")
    if ending not in OTHER_ENDING or not is_particular or name in lookup.source.document.text:
        return None
    for path in lookup.candidates():
        if atlas.tree.is_file(twin := paths.join(paths.parent(path), name)):
            return Case(path, _with_a_twin("respelt", twin), is_strong=True)
    return None


def _as_a_folder(atlas: Atlas, lookup: Lookup) -> Case | None:
    """`parts.rs` for `parts/mod.rs`, or `api.mdx` for `api/index.mdx`."""
    suffix = paths.suffix(lookup.mention.tail)
    if not suffix or OF_BOTH_SHAPES.search(lookup.mention.seen.part.text):
        return None
    for path in lookup.candidates():
        own = (f"{path.removesuffix(suffix)}/{stem}{suffix}" for stem in OWN_MODULE_STEMS)
        if twin := next(filter(atlas.tree.is_file, own), None):
            return Case(path, _with_a_twin("misplaced", twin), is_strong=True)
    return None


def _missing_from_folder(atlas: Atlas, lookup: Lookup, peers: Peers, path: str) -> Case | None:
    mention, seen = lookup.mention, lookup.mention.seen
    if twin := respelt_in_its_folder(atlas, path) or close_by(atlas, path):
        # A tree of which little stands where it is drawn shows something else, such as dependencies.
        is_of_files = mention.form != "diagram" or (peers.vouch and role_of(path) != "fixture")
        return Case(path, _with_a_twin("misplaced", twin), is_of_files)
    is_run = mention.written.startswith("./") and paths.suffix(path) == ".sh"
    if mention.form == "script" or is_run:
        # "Run one test like this" comes with a made-up file name.
        may_be_made_up = paths.speaks_of_tests(mention.tail) or lookup.source.file.kind == "bundled"
        return Case(path, NOT_RUNNABLE, is_strong=not may_be_made_up)
    is_sketch = mention.form == "diagram" and (
        lookup.source.file.kind == "bundled" or _is_prescribed(lookup) or _trails_off(lookup)
    )
    if peers.vouch and not is_sketch and not mention.tail.startswith("."):
        return Case(path, _among(peers), is_strong=True)
    before = seen.prose(-30, 0)
    if TOLD_TO_READ.search(before) and paths.suffix(path) in (".md", ".mdx", ".rst") and not _is_kept_by_reader(lookup):
        return Case(path, Whereabouts("absent", "is to be read and does not exist"), is_strong=True)
    # Where most of a list is missing, it lists what could be there.
    is_odd_one = mention.form != "diagram" and peers.total - peers.found <= 3
    absent = Whereabouts("absent", "does not exist, though its folder does")
    return Case(path, absent, _points_to_source(atlas, lookup, path)) if is_odd_one else None


def _names_two_folders(atlas: Atlas, lookup: Lookup, path: str) -> bool:
    """As the entry `Audio/Video/` does in a tree."""
    if lookup.mention.form != "diagram" or lookup.mention.seen.text.count("/") != 2:
        return False
    first = paths.parent(path)
    second = paths.join(paths.parent(first), paths.basename(path))
    return paths.basename(first).istitle() and atlas.tree.is_folder(first) and atlas.tree.is_folder(second)


def _with_a_twin(cause: str, twin: str) -> Whereabouts:
    return Whereabouts(cause, f"does not exist, but `{twin}` does", twin)


def _among(peers: Peers) -> Whereabouts:
    return Whereabouts("absent", f"does not exist, though {peers.found} other paths listed with it do or did")


def _points_to_source(atlas: Atlas, lookup: Lookup, path: str) -> bool:
    """Who gives a source file's whole path in a sentence means that file. A tutorial's headings name made-up ones."""
    mention, part = lookup.mention, lookup.mention.seen.part
    is_whole = mention.written == path and path.count("/") >= 2 and language_of(path)
    # `apps/web/emoji.ts` may be short for a file somewhere in that package.
    if any(paths.is_within(other, paths.parent(path)) for other in atlas.tree.by_name.get(paths.basename(path), ())):
        return False
    if OR_A_PATTERN.match(part.text, mention.seen.offset + len(mention.seen.text)):
        return False
    is_in_a_sentence = mention.form == "span" and part.section != (part.text,) and lookup.source.file.kind != "bundled"
    return bool(is_whole and is_in_a_sentence) and not MAY_BE_MADE_UP.search(" ".join((*part.section[1:], part.text)))


def _is_prescribed(lookup: Lookup) -> bool:
    """A layout to follow has places that nothing fills yet."""
    return bool(PRESCRIBES.search(lookup.source.document.block_text(lookup.mention.seen.part.lead)[-200:]))


def _trails_off(lookup: Lookup) -> bool:
    """An entry before "..." shows what such a folder may hold."""
    return bool(BEFORE_AN_ELLIPSIS.match(lookup.mention.seen.part.text, lookup.mention.seen.offset))


def _is_kept_by_reader(lookup: Lookup) -> bool:
    name = paths.basename(lookup.mention.tail)
    return any(name in line and WRITES.search(line) for line in lookup.source.lines)
