"""Reasons why a path whose file has moved may be right as it stands."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from scopeatlas.claims.paths.bases import Lookup
from scopeatlas.claims.paths.cautions import is_archived
from scopeatlas.claims.paths.evidence import Case
from scopeatlas.claims.paths.mentions import MEMBER, follows_an_import
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.whereabouts import LostPaths
from scopeatlas.ecosystems.registry import BY_MANIFEST
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.data import table
from scopeatlas.model.needles import has_whole

SHELVED_ENDINGS = (".txt", ".bak", ".old", ".disabled")
URL_PATH = re.compile(r"/[^./]++(?:/\[[^/]++)?")
COMES_AND_GOES = "it has been made and deleted several times"
BASE_OF_PATHS = re.compile(
    r"(?is)\bpaths?\b(?:(?!\.\s).){0,120}?relative\s++to\s++(?:the\s++)?`(?:\./)?([\w./-]*\w)/?`"
)
RUNS_A_SCRIPT = re.compile(r"\b(?:p?npm|yarn|bun) (?:run )?([\w:-]++) [^\n&;|]*+\Z")
SELECTS_A_MEMBER = re.compile(r"\b(?:p?npm|yarn|bun) (?:[^\n&;|]* )?(?:--filter|-F|-{0,2}workspace)[ =][^\n&;|]*+\Z")
RUNS_IN_MEMBERS = re.compile(
    r"\b(?:(?:p?npm|yarn|bun) (?:run )?(?:--filter|-[rFC]|--recursive|--prefix|--cwd|workspaces?)|turbo|cd) "
)
LONGEST_PAIR = 300
MOST_FILES_READ = 10
SCRATCH_FOLDERS = frozenset({"tmp", "temp", "scratch", "scratchpad", "trash", "memory-bank"})


def doubts_of_a_move(atlas: Atlas, lookup: Lookup, case: Case, successor: str) -> Iterator[str]:
    mention = lookup.mention
    if (
        mention.seen.leads_to(paths.basename(successor))
        or _shows_a_split(lookup)
        or _is_a_row_of_moves(lookup, successor)
        or _is_paired_with(lookup, successor)
    ):
        yield "the text gives the new name too"
    if _names_the_new_base(lookup, successor, was_written_since=case.witness is None):
        yield "the text says from which folder it counts"
    if _counts_from_its_package(atlas, lookup, case.path, successor):
        yield "it starts at the name of a package, which still has it"
    if successor == lookup.source.path and mention.seen.part.section == (mention.seen.part.text,):
        yield "it is only this file's former name, in a heading"
    if successor.endswith(f"/{mention.tail}") and _is_passed_to_members(atlas, lookup):
        yield "the script that is given it runs in another folder"
    if URL_PATH.fullmatch(mention.written) and (case.witness is None or successor.endswith(mention.written)):
        yield "it may be a URL, or a folder of the system"
    if (member := MEMBER.search(mention.tail)) and member[1] in atlas.tree.read_text(successor):
        yield "it may name a function of that module"
    is_imported = follows_an_import(mention.seen.part.text, mention.seen.offset)
    if is_imported and successor == f"{case.path.removesuffix('.js')}.ts":
        yield "TypeScript imports it under that name"
    if mention.written.startswith("/app/") and re.search(r"\b(?:container|docker)", mention.seen.prose(-100, 100)):
        yield "it may be a path in a container"
    if _is_still_a_namespace(atlas, mention.written, successor):
        yield "the code there still has a namespace of that name"
    if atlas.derive(LostPaths).comes_and_goes(case.path):
        yield COMES_AND_GOES
    if _was_shelved(atlas, case.path, successor) or paths.basename(case.path) in SCRATCH_FOLDERS:
        yield "it was only put aside"


def _is_still_a_namespace(atlas: Atlas, name: str, folder: str) -> bool:
    files = (file for file in paths.within(folder, atlas.tree.files) if file.endswith(".cs"))
    asked = islice(files, MOST_FILES_READ) if "." in name and "/" not in name else ()
    return any(has_whole(atlas.tree.read_text(file), f"namespace {name}") for file in asked)


def _is_a_row_of_moves(lookup: Lookup, successor: str) -> bool:
    """The old path has a cell to itself, and the new one has the next."""
    seen = lookup.mention.seen
    own, _, rest = seen.part.text[seen.offset : seen.offset + LONGEST_PAIR].partition(" | ")
    new = "/" + rest.partition(" |")[0].strip("/")
    names = (successor, successor.removesuffix(paths.suffix(successor)))
    return own == seen.text and new != f"/{lookup.mention.tail}" and any(f"/{name}".endswith(new) for name in names)


def _is_paired_with(lookup: Lookup, successor: str) -> bool:
    """As in "`old/` to `new/`" and "`new` → `old`", which would then name one path twice."""
    seen, new = lookup.mention.seen, rf"{re.escape(successor)}/?"
    pair = rf"{re.escape(seen.text)} to {new}(?![\w/-]|\.\w)|(?<![\w/.-]){new} ?(?:→|[-=]>) ?{re.escape(seen.text)}"
    return bool(re.search(pair, seen.part.text[max(seen.offset - LONGEST_PAIR, 0) : seen.offset + LONGEST_PAIR]))


def _shows_a_split(lookup: Lookup) -> bool:
    """As in "`api.ts` → `api/users.ts`"."""
    written = lookup.mention.written
    following = lookup.mention.seen.after_an_arrow
    return bool(paths.suffix(written)) and following.startswith(written.removesuffix(paths.suffix(written)))


def _names_the_new_base(lookup: Lookup, successor: str, *, was_written_since: bool) -> bool:
    """As in "run `./cmd/check` from the `test` module". Who wrote after the move need only speak of "the webapp"."""
    seen, base = lookup.mention.seen, successor.removesuffix(f"/{lookup.mention.tail}")
    if base == successor:
        return False
    if base in _declared_bases(lookup.source.document.text):
        return True
    lead_in = "from|inside|within|[Tt]he" if was_written_since else "from|inside|within"
    place = rf"\b(?:{lead_in}) (?:the )?(?:\w+ )?{re.escape(paths.basename(base))}\b"
    return bool(re.search(place, seen.part.text[max(seen.offset - 100, 0) : seen.offset + 150]))


@lru_cache(8)
def _declared_bases(text: str) -> list[str]:
    """As "Paths below are relative to `apps/web/`" declares one for the whole file."""
    return BASE_OF_PATHS.findall(text)


def _counts_from_its_package(atlas: Atlas, lookup: Lookup, old: str, new: str) -> bool:
    """`shop_core/src/lib.rs` left out `crates/`, and so may leave out `crates/base/`."""
    tail = lookup.mention.tail
    is_short = old not in (tail, paths.join(paths.parent(lookup.source.path), tail))
    package = new.removesuffix(tail) + tail.partition("/")[0]
    return is_short and new.endswith(f"/{tail}") and not BY_MANIFEST.keys().isdisjoint(atlas.tree.entries(package))


def _is_passed_to_members(atlas: Atlas, lookup: Lookup) -> bool:
    seen = lookup.mention.seen
    before = seen.part.text[max(seen.offset - LONGEST_PAIR, 0) : seen.offset]
    if lookup.mention.form not in ("argument", "glob") or lookup.mention.moves:
        return False
    if SELECTS_A_MEMBER.search(before):
        return True
    if not (run := RUNS_A_SCRIPT.search(before)):
        return False
    manifests = (atlas.derive(Projects).today.json(paths.join(home, "package.json")) for home in lookup.source.home)
    scripts = table(next(filter(None, manifests), None), "scripts")
    return bool(RUNS_IN_MEMBERS.search(str(scripts.get(run[1], ""))))


def _was_shelved(atlas: Atlas, old: str, new: str) -> bool:
    """A folder whose files went into an archive is often filled again, and `a.ts.txt` is kept as a specimen."""
    if atlas.tree.is_file(new):
        return paths.basename(new) in (paths.basename(old) + ending for ending in SHELVED_ENDINGS)
    return is_archived(old, new)
