"""What history holds against a missing path. Absence alone is nothing: most such paths are examples or outputs."""

import re
from itertools import takewhile
from typing import NamedTuple

from scopeatlas.claims.history import Past
from scopeatlas.claims.paths.bases import Lookup, by_suffix, existing
from scopeatlas.claims.paths.mentions import Mention
from scopeatlas.claims.paths.peers import MOST_NAMESAKES_ASKED, Peers
from scopeatlas.claims.whereabouts import HALF_A_YEAR, LostPaths, Whereabouts, from_history, written_soon_after
from scopeatlas.code.roles import role_of
from scopeatlas.code.words import is_primary
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Fence
from scopeatlas.model.history import DAY, Commit

ABOUT_NAMING = re.compile(
    r"(?i)\bnaming\b|(?<![\w-])name[ds]?(?![\w-])|conventions?\b|\b(?:pre|suf)fix|[a-z][-_ ]?case\b"
)
OF_THE_WHOLE = re.compile(r"(?i)\b(?:root|top[- ]level|(?:mono)?repo(?:sitory)?|workspace|parent|global)\b")
OF_EXAMPLES = re.compile(r"(?i)\b(?:examples?|patterns?)\b")
# In plain text, `parser/runtime` may mean "parser or runtime".
TWO_WORDS = re.compile(r"(?!src/|lib/)[a-z]++/[a-z]++")
STOCK_PATH = re.compile(r"(?:src|lib)/[a-z]++")
STOCK_FOLDERS = frozenset({"test", "tests", "__tests__", "src", "lib", "utils", "types", "fixtures"})
ROUTE_OR_COMMAND = re.compile(r"/(?:[^/]++|.*/[^/.]*+)")
IN_A_SAMPLE = re.compile(r"(?:^|[/-])_*(example|sample|demo|fixture|testdata|(?<=-)template)s?_*/")
# A document such as `RELEASING.md`, or a project of .NET such as `Shop.Api.Orders`.
OWN_NAME = re.compile(r"(?!README|CHANGELOG|SKILL|AGENTS|CLAUDE)[A-Z]{4}[A-Z_-]*+\.md|[A-Z]\w*+(?:\.[A-Z]\w*+){2,}+")
FEWEST_OF_A_REAL_TREE = 8


class Case(NamedTuple):
    """Why `path`, which is what a claim means, counts as stale. Without `is_strong` it is only worth a look.

    `witness` is a commit that had both the line and the path.
    """

    path: str
    whereabouts: Whereabouts
    is_strong: bool
    witness: Commit | None = None


def _lost_readings(atlas: Atlas, lookup: Lookup, shared: str | None) -> tuple[list[str], list[str]]:
    """The lost paths that a mention can mean: counted from one of its bases, and by their ending alone."""
    lost = atlas.derive(LostPaths)
    namesakes = filter(lookup.mention.may_mean, by_suffix(lost.by_name, lookup.mention.tail))
    by_ending = [path for path in namesakes if not _is_a_librarys(lookup, path)]
    exact = [path for path in (shared, *lookup.candidates()) if path]
    if ROUTE_OR_COMMAND.fullmatch(lookup.mention.written):
        by_ending = []
    if lookup.mention.form in ("loose", "module"):
        # Examples and sample projects are full of the same made-up names.
        by_ending = [path for path in by_ending if is_primary(path) or path.rpartition(".")[0] in exact]
    with_extension = [path for path in by_ending if path.rpartition(".")[0] in exact]
    return [*(path for path in exact if path in lost), *with_extension], by_ending


def _is_a_librarys(lookup: Lookup, path: str) -> bool:
    """The end of a vendored path is the name of a library."""
    return role_of(path.removesuffix(lookup.mention.tail)) == "vendored" != role_of(lookup.source.path)


def may_be_lost(atlas: Atlas, lookup: Lookup, peers: Peers) -> bool:
    return any(_lost_readings(atlas, lookup, peers.reading(lookup)))


def held_when_written(atlas: Atlas, lookup: Lookup, peers: Peers, *, has_namesake: bool) -> Case | None:
    """With a namesake under another base, only a path that counted from one of the mention's own bases is lost."""
    mention, past = lookup.mention, atlas.derive(Past)
    exact, by_ending = _lost_readings(atlas, lookup, peers.reading(lookup) if peers.vouch or not has_namesake else None)
    is_vague = "/" not in mention.tail
    is_placed = mention.written.startswith("/") or peers.lists_folder(lookup)
    if has_namesake or is_placed or (is_vague and not _is_telling(lookup)):
        by_ending = []
    if not (exact or by_ending) or (
        is_vague and (lookup.source.needs_history or mention.form == "loose") and not _is_telling(lookup)
    ):
        return None
    # `hooks/*.ts` is as often a habit of many folders.
    if not exact and (_may_be_two_words(mention) or (is_vague and mention.pattern)):
        return None
    # A line that was reworded since may mean the namesake.
    for witness in mention.seen.witnesses(atlas, by_line=has_namesake):
        then = past.tree(witness)
        had = [path for path in exact if then.exists(path)][:1]
        had = had or [path for path in by_ending[:MOST_NAMESAKES_ASKED] if then.exists(path)]
        if had and (whereabouts := from_history(atlas, had[0], witness)):
            # Of several files with that ending, nobody can say whose successor is meant.
            whereabouts = whereabouts if len(had) == 1 else whereabouts._replace(successor=None)
            if has_namesake and not _outweighs_namesake(atlas, lookup, peers, had[0], whereabouts):
                return Case(had[0], whereabouts, False, witness) if whereabouts.successor else None
            is_meant = whereabouts.successor or not _may_be_chance(lookup, peers, had[0], is_exact=had[0] in exact)
            # The drawing of a made-up project has `src/` and `hooks/` as well.
            is_a_sketch = mention.form == "diagram" and peers.are_foreign and peers.found < FEWEST_OF_A_REAL_TREE
            is_a_ban = had[0] not in exact and _bans_a_name(mention)
            return Case(had[0], whereabouts, bool(is_meant) and not (is_a_sketch or is_a_ban), witness)
    return None


def hidden_by_a_namesake(atlas: Atlas, lookup: Lookup, peers: Peers) -> Case | None:
    """It was renamed in one of the file's own folders, and is found further up, or in one that was named earlier."""
    nearer, part = tuple(takewhile(lambda base: base != lookup.base, lookup.source.home)), lookup.mention.seen.part
    if not nearer or lookup.mention.form != "span" or lookup.source.needs_history:
        return None
    if peers.base not in (None, *nearer) or any(f"{lookup.base}/" in text for text in (part.text, *part.section)):
        return None
    setting = (part.text, lookup.source.document.block_text(part.lead), *part.section[-1:])
    if lookup.base in lookup.source.home and any(map(OF_THE_WHOLE.search, setting)):
        return None
    at_home = Lookup(lookup.mention, nearer)
    if not any(map(atlas.derive(LostPaths).__contains__, at_home.candidates())):
        return None
    case = held_when_written(atlas, at_home, peers, has_namesake=True)
    successor = case and case.whereabouts.successor
    is_renamed = successor and paths.basename(successor) != paths.basename(lookup.mention.tail)
    return case if is_renamed and successor != lookup.source.path else None


def _bans_a_name(mention: Mention) -> bool:
    """A line such as "No `helpers.ts`" stays true wherever the last such file went."""
    return mention.seen.stance == "denied" and "/" not in mention.tail and not _is_compound(mention.tail)


def _is_compound(name: str) -> bool:
    return bool(re.search(r"[a-z\d](?:[A-Z]|[_-]\w)", name.lstrip(".").partition(".")[0]))


def _may_be_two_words(mention: Mention) -> bool:
    return mention.form == "loose" and bool(TWO_WORDS.fullmatch(mention.written))


def _may_be_chance(lookup: Lookup, peers: Peers, path: str, *, is_exact: bool) -> bool:
    """Whether the text is as good without the file that had the name."""
    mention = lookup.mention
    is_vague, text = "/" not in mention.tail, mention.seen.part.text
    if (is_vague and ABOUT_NAMING.search(text)) or _is_a_caption(mention):
        return True
    if (peers.are_foreign and (is_vague or not is_exact)) or (mention.seen.stance == "created" and not is_exact):
        return True
    if is_vague and not is_exact and mention.written.startswith("./"):
        return True
    is_stock = mention.form == "loose" and STOCK_PATH.fullmatch(mention.tail)
    if not is_exact and (is_stock or _is_a_samples(lookup, path)):
        return True
    return is_vague and _is_one_of_two_spellings(mention)


def _is_a_samples(lookup: Lookup, path: str) -> bool:
    """Sample projects have the files of any user's. The text must say that it means one of those."""
    if "/" not in lookup.mention.tail:
        return bool(IN_A_SAMPLE.search(path))
    sample = IN_A_SAMPLE.search(path.removesuffix(lookup.mention.tail))
    return sample is not None and sample[1] not in f"{lookup.source.path} {lookup.mention.seen.part.text}".lower()


def _is_one_of_two_spellings(mention: Mention) -> bool:
    """As in "`test/` or `tests/`", which fits any repository."""
    seen, stem = mention.seen, re.escape(mention.tail.partition(".")[0][:4])
    before, after = seen.part.text[max(seen.offset - 40, 0) : seen.offset], seen.part.text[seen.offset :][:80]
    return bool(stem and (re.search(rf"\b{stem}\S* or $", before) or re.match(rf"\S+ or {stem}", after)))


def _is_a_caption(mention: Mention) -> bool:
    """A comment that gives a file name to the code below it, in a section of examples."""
    part, offset = mention.seen.part, mention.seen.offset
    is_a_comment = isinstance(part, Fence) and f"\n{part.text[max(offset - 4, 0) : offset]}".endswith(("\n// ", "\n# "))
    return is_a_comment and any(map(OF_EXAMPLES.search, part.section))


def _is_telling(lookup: Lookup) -> bool:
    """Whether a bare name is particular enough to mean one file: `runTask.ts` is, and `config.json` is not."""
    mention = lookup.mention
    is_generic = lookup.source.needs_history or lookup.source.file.kind == "bundled"
    is_marked = mention.form in ("span", "diagram", "script") or OWN_NAME.fullmatch(mention.tail)
    return _is_compound(mention.tail) or bool(is_marked and not is_generic)


def _outweighs_namesake(atlas: Atlas, lookup: Lookup, peers: Peers, path: str, whereabouts: Whereabouts) -> bool:
    mention, successor = lookup.mention, whereabouts.successor or ""
    if mention.form in ("loose", "module") or mention.moves:
        return False
    if successor.endswith(f"/{mention.tail}"):
        # A bare name still leads to it, and `src/` may be any package's.
        is_placed = "/" in mention.written and mention.tail not in STOCK_FOLDERS
        old, new = path.removesuffix(mention.tail), successor.removesuffix(mention.tail)
        # An entry that was only ever in the new folder shows that the whole list counts from there.
        natives = (one for one in peers.unplaced if old + one not in atlas.derive(LostPaths))
        return is_placed and not any(atlas.tree.exists(new + one) for one in natives)
    if not successor and paths.parent(path) not in lookup.source.home and _matches_in_a_namesake(atlas, mention):
        return False
    if "/" in mention.tail or mention.written.endswith("/") or (peers.vouch and mention.form == "diagram"):
        return True
    was_renamed_beside_it = successor and paths.parent(path) == paths.parent(lookup.source.path) != paths.ROOT
    return bool(was_renamed_beside_it) or (paths.parent(path) in lookup.source.home and _are_specimens(atlas, lookup))


def _are_specimens(atlas: Atlas, lookup: Lookup) -> bool:
    """Whether only fixtures and tests have a file of this name now, and the text speaks of neither."""
    namesakes = by_suffix(atlas.tree.by_name, lookup.mention.tail)
    is_of_tests = paths.speaks_of_tests(f"{lookup.source.path} {lookup.mention.seen.part.text}")
    return not is_of_tests and all(role_of(f"{paths.parent(path)}/") in ("fixture", "test") for path in namesakes)


def _matches_in_a_namesake(atlas: Atlas, mention: Mention) -> bool:
    """`widgets/Form*` means the `widgets/` that has such entries, whichever folder the text named last."""
    start, star, _ = mention.pattern.partition("*")
    folders = by_suffix(atlas.tree.by_name, mention.tail)[:MOST_NAMESAKES_ASKED] if start and star else ()
    return any(name.startswith(start) for folder in folders for name in atlas.tree.entries(folder))


def lost_before_written(atlas: Atlas, lookup: Lookup, peers: Peers, *, has_namesake: bool) -> Case | None:
    """History had it, but not while the line stood. A short name may since have come to mean something else."""
    mention, tail = lookup.mention, lookup.mention.tail
    shared = peers.reading(lookup)
    exact, by_ending = _lost_readings(atlas, lookup, shared)
    path = exact[0] if exact else by_ending[0] if len(by_ending) == 1 and not peers.lists_folder(lookup) else None
    is_guess = mention.form in ("loose", "module", "glob")
    if path is None or (is_guess and not (exact and "/" in tail)) or _may_be_two_words(mention):
        return None
    whereabouts = from_history(atlas, path)
    is_by_chance = not exact and (peers.are_foreign or ("/" not in tail and IN_A_SAMPLE.search(path)))
    if whereabouts is None or (is_by_chance and not whereabouts.successor):
        return None
    if not exact and (("/" in tail and _is_a_samples(lookup, path)) or _is_a_neighbours(lookup, path, whereabouts)):
        return None
    slack = HALF_A_YEAR if "/" in mention.written and not has_namesake else DAY
    is_recent = written_soon_after(atlas, mention.seen, whereabouts, slack, by_line=has_namesake)
    # A skill's references are often generic, and an example may use any path that some project once had.
    if not is_recent and (is_guess or lookup.source.file.kind == "bundled"):
        return None
    is_listed = path == shared and peers.vouch and (mention.seen.offset == 0 or mention.form == "diagram")
    if has_namesake:
        is_exact = exact and "/" in tail and not mention.moves and not is_guess
        is_meant = is_listed or (is_recent and (is_exact or (path == shared and peers.vouch)))
        return Case(path, whereabouts, is_strong=True) if is_meant and "/" in mention.written else None
    is_specific = tail.count("/") >= (1 if paths.suffix(tail) else 2) and not mention.written.startswith("/")
    # Who writes of `.npmrc` on the day that it goes mostly says why it is of no use.
    if "/" not in tail and tail.startswith(".") and is_recent and not is_listed:
        return Case(path, whereabouts, is_strong=bool(whereabouts.successor))
    if (exact and is_specific) or is_recent or is_listed:
        # A skill more often gives a path as an example, or as another repository's.
        return Case(path, whereabouts, is_strong=is_recent or is_listed or not lookup.source.file.skill)
    is_worth_a_look = exact and "/" in tail and lookup.source.file.kind in ("entry", "rule")
    return Case(path, whereabouts, is_strong=False) if is_worth_a_look else None


def _is_a_neighbours(lookup: Lookup, path: str, whereabouts: Whereabouts) -> bool:
    """A guide to one package does not mean the file of another."""
    own = paths.governed(lookup.source.path) if lookup.source.file.kind == "entry" else paths.ROOT
    return not paths.is_within(path, own) and not paths.is_within(whereabouts.successor or path, own)


def converted(atlas: Atlas, lookup: Lookup) -> Case | None:
    """TypeScript imports `a.ts` as `a.js`, so the name is stale only where there was such a file."""
    mention = lookup.mention
    path = paths.normalize(lookup.base or paths.ROOT, mention.written)
    if not (path and path.endswith(".js") and existing(atlas.tree, path) != path) or mention.form == "module":
        return None
    gone = from_history(atlas, path)
    if gone is None:
        return None
    is_old = not gone.commit or written_soon_after(atlas, mention.seen, gone)
    return Case(path, gone._replace(successor=lookup.found), is_old and not mention.written.startswith("."))


def left_beside_its_module(atlas: Atlas, lookup: Lookup) -> Case | None:
    """`cart/` may mean the module `cart.rs`, unless there was such a folder while the line stood."""
    mention = lookup.mention
    path = paths.normalize(lookup.base or paths.ROOT, mention.written)
    if not (path and mention.written.endswith("/") and path != lookup.found and path in atlas.derive(LostPaths)):
        return None
    had = (one for one in mention.seen.witnesses(atlas) if atlas.derive(Past).tree(one).is_folder(path))
    witness = next(had, None)
    gone = from_history(atlas, path, witness) if witness else None
    # Where its files became that module, the reader still finds them.
    return Case(path, gone, gone.cause == "moved", witness) if gone else None
