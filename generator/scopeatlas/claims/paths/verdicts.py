"""Paths as claims."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.history import Past
from scopeatlas.claims.imports.packages import is_exported
from scopeatlas.claims.paths.advice import as_written, replacement_for, staleness_of
from scopeatlas.claims.paths.bases import Lookup, by_suffix, lookups_in
from scopeatlas.claims.paths.bundled import is_surely_bundled, meant_own_file, missing_own_file, shipped_lookups
from scopeatlas.claims.paths.details import with_details
from scopeatlas.claims.paths.doubts import path_doubts
from scopeatlas.claims.paths.evidence import (
    ROUTE_OR_COMMAND,
    Case,
    converted,
    held_when_written,
    hidden_by_a_namesake,
    left_beside_its_module,
    lost_before_written,
    may_be_lost,
)
from scopeatlas.claims.paths.example_folders import lost_folder_of
from scopeatlas.claims.paths.ignored import BUILD_FOLDERS
from scopeatlas.claims.paths.mentions import PLACEHOLDER, Mention
from scopeatlas.claims.paths.peers import Peers, peers_among
from scopeatlas.claims.paths.repeats import with_repeats
from scopeatlas.claims.paths.surroundings import from_surroundings
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.shells import shells
from scopeatlas.claims.sighting import SAID_TO_BE_GONE
from scopeatlas.claims.sources import Source, sources
from scopeatlas.claims.whereabouts import LostPaths, Whereabouts, as_dangling
from scopeatlas.code.roles import language_of, role_of
from scopeatlas.ecosystems import node
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.grouping import grouped
from scopeatlas.model.limits import MAX_PATHS_PER_FILE

PAST_THE_LIMIT = f"Only the first {MAX_PATHS_PER_FILE:,} paths of a file are checked."
IN_A_SUBMODULE = "It lies in `{}`, which is another repository."
ONLY_ON_SOME_SYSTEMS = "It is found on macOS and Windows, and not on Linux."


def path_claims(atlas: Atlas) -> Sequence[Claim]:
    return [*atlas.derive(paths_in_instructions), *atlas.derive(paths_in_documents), *atlas.derive(shipped_paths)]


def paths_in_instructions(atlas: Atlas) -> Sequence[Claim]:
    return _in_sources(atlas, (source for source in atlas.derive(sources) if source.is_instruction))


def paths_in_documents(atlas: Atlas) -> Sequence[Claim]:
    return _in_sources(atlas, (source for source in atlas.derive(sources) if not source.is_instruction))


def shipped_paths(atlas: Atlas) -> Sequence[Claim]:
    return _up_to_the_limit(atlas, list(shipped_lookups(atlas)))


def _in_sources(atlas: Atlas, own: Iterable[Source]) -> Sequence[Claim]:
    return _up_to_the_limit(atlas, [atlas.derive(lookups_in, source) for source in own])


def _up_to_the_limit(atlas: Atlas, by_source: Sequence[Sequence[Lookup]]) -> Sequence[Claim]:
    claims = _judged(atlas, [lookup for found in by_source for lookup in found[:MAX_PATHS_PER_FILE]])
    beyond = (lookup.mention.seen for found in by_source for lookup in found[MAX_PATHS_PER_FILE:])
    return [*claims, *(seen.claim("path").unchecked(PAST_THE_LIMIT) for seen in beyond)]


def _judged(atlas: Atlas, found: Sequence[Lookup]) -> Sequence[Claim]:
    groups = grouped((lookup.peers_key, lookup) for lookup in found)
    peers = {key: peers_among(atlas, members if key else ()) for key, members in groups.items()}
    made = {
        (one.source.path, one.mention.tail)
        for one in found
        if not one.found and one.mention.form != "loose" and one.mention.seen.is_to_be_made
    }
    claims = (_judge(atlas, one, peers[one.peers_key], (one.source.path, one.mention.tail) in made) for one in found)
    return list(with_repeats([(lookup, claim) for lookup, claim in zip(found, claims, strict=True) if claim]))


def _judge(atlas: Atlas, lookup: Lookup, peers: Peers, is_made: bool) -> Claim | None:
    mention, tree = lookup.mention, atlas.tree
    claim = mention.seen.claim("path", mention.written)
    if lookup.found:
        return _judge_found(atlas, lookup, peers, claim, lookup.found)
    if not paths.suffix(mention.tail) and (is_exported(atlas, mention.written) or _is_a_package(atlas, mention)):
        return None
    if mention.form == "span" and any(tree.locate(path)[0] == "outside" for path in lookup.candidates()):
        return claim.unchecked("It lies behind a symlink that leaves the repository.")
    namesakes = atlas.derive(_namesakes, mention.tail)
    if mention.written.endswith("/"):
        namesakes = list(filter(mention.may_mean, namesakes))
    if not namesakes and (miscased := _in_other_case(atlas, lookup, claim)):
        return miscased
    has_namesake = bool(namesakes) and not _are_its_tests(atlas, mention, namesakes)
    case = _case(atlas, lookup, peers, has_namesake=has_namesake, is_made=is_made)
    if case and (absent := next(filter(atlas.derive(LostPaths).was_never_checked_out, lookup.candidates()), None)):
        return claim.holding(absent, f"`{absent}` is committed, though this clone lacks its content.")
    if case and (checkout := tree.locate(case.path))[0] == "checkout":
        return claim.unchecked(IN_A_SUBMODULE.format(checkout[1]), checkout[1])
    if case and not tree.is_ignored(case.path) and not atlas.derive(LostPaths).was_a_tray(case.path):
        case = _as_a_dangling_link(atlas, case) or case
        return claim.stale(staleness_of(atlas, lookup, case), case.path).doubted(*path_doubts(atlas, lookup, case))
    if namesakes and not mention.written.startswith("/") and (mention.form != "loose" or _is_surely_a_path(mention)):
        if len(namesakes) == 1:
            return claim.holding(namesakes[0], f"`{namesakes[0]}` exists.")
        return claim.holding("", f"{len(namesakes):,} paths end like this, such as `{namesakes[0]}`.")
    if folder := _moved_folder(atlas, lookup, peers):
        return folder
    if mention.form in ("loose", "module") or not _is_surely_a_path(mention):
        return None
    return claim.unchecked(_why_unchecked(atlas, lookup))


def _judge_found(atlas: Atlas, lookup: Lookup, peers: Peers, claim: Claim, found: str) -> Claim:
    kind, real = atlas.tree.locate(found)
    is_in_a_submodule = kind == "checkout" and found.startswith(f"{real}/")
    case = None if is_in_a_submodule else converted(atlas, lookup) or left_beside_its_module(atlas, lookup)
    case = case or hidden_by_a_namesake(atlas, lookup, peers)
    if case and lookup.mention.seen.stance not in ("gone", "denied"):
        return claim.stale(staleness_of(atlas, lookup, case), case.path).doubted(*path_doubts(atlas, lookup, case))
    if is_in_a_submodule:
        return claim.unchecked(IN_A_SUBMODULE.format(real), real)
    return with_details(atlas, lookup, claim.holding(found, f"`{found}` exists."))


def _moved_folder(atlas: Atlas, lookup: Lookup, peers: Peers) -> Claim | None:
    """Without the file to vouch for it, it may be another project's, and so gets no edit."""
    folder = lost_folder_of(atlas, lookup)
    claim = folder and _judge(atlas, folder, peers, is_made=False)
    if not (claim and claim.staleness and claim.staleness.cause == "moved"):
        return None
    return replace(claim, staleness=replace(claim.staleness, replacement=None))


def _is_a_package(atlas: Atlas, mention: Mention) -> bool:
    """In plain text, `@` may also point to a folder."""
    if not mention.seen.part.text.endswith("@", 0, mention.seen.offset):
        return False
    name, today = f"@{mention.written}", atlas.derive(Projects).today
    return name in today.derive(node.packages) or name in today.derive(node.dependency_names)


def _as_a_dangling_link(atlas: Atlas, case: Case) -> Case | None:
    dangling = as_dangling(atlas, case.path)
    # Without a past in which it led somewhere, it may dangle on purpose.
    return dangling and case._replace(whereabouts=dangling, is_strong=case.is_strong and bool(case.witness))


def _namesakes(atlas: Atlas, tail: str) -> list[str]:
    """A monorepo has thousands of files of one name, and as many guides that give it."""
    return by_suffix(atlas.tree.by_name, tail)


def _are_its_tests(atlas: Atlas, mention: Mention, namesakes: Sequence[str]) -> bool:
    """Folders of tests mirror those of the source, and often outlive them."""
    if "/" not in mention.tail or paths.speaks_of_tests(f"{mention.seen.source.path} {mention.seen.part.text}"):
        return False
    return all(role_of(path.removesuffix(mention.tail)) == "test" and atlas.tree.is_folder(path) for path in namesakes)


def _is_surely_a_path(mention: Mention) -> bool:
    """`process.env`, `try/catch` and `path/to/file.py` are not."""
    written = mention.written
    is_file = paths.suffix(written) and ("/" in written or language_of(written) or written.endswith((".md", ".json")))
    return bool(is_file or written.endswith("/")) and not PLACEHOLDER.search(written) and not written.startswith("/")


def _why_unchecked(atlas: Atlas, lookup: Lookup) -> str:
    if lookup.mention.seen.stance == "gone":
        return SAID_TO_BE_GONE
    if _is_ignored(atlas, lookup):
        return "It is git-ignored, so a checkout cannot show it."
    return "It does not exist, and nothing shows that it should: it may be an example, an output or another project's."


def _is_ignored(atlas: Atlas, lookup: Lookup) -> bool:
    """Below a folder that is ignored and committed all the same, such as `.claude`, any path would be."""
    ignored = set(filter(atlas.tree.is_ignored, lookup.candidates()))
    if not ignored:
        return False
    bases = tuple(base for base in lookup.bases if not atlas.tree.ignores_within(base))
    return not bases or not ignored.isdisjoint(lookup._replace(bases=bases).candidates())


def _in_other_case(atlas: Atlas, lookup: Lookup, claim: Claim) -> Claim | None:
    mention = lookup.mention
    # A bare word such as `Readme` or `Docs/` is as likely to be prose.
    if not (paths.suffix(mention.tail) or "/" in mention.tail) or mention.form in ("loose", "module"):
        return None
    if ROUTE_OR_COMMAND.fullmatch(mention.written):
        return None
    # A tree may show a site's menu, whose titles name its folders.
    if mention.form == "diagram" and mention.seen.text.isalpha() and mention.seen.text.istitle():
        return None
    # A name such as `MEMORY.md` meets a namesake by chance in a folder that the text only happened to name.
    stays_home = mention.tail.partition(".")[0].isupper() and "/" not in mention.tail and not mention.moves
    searched = lookup._replace(bases=tuple(lookup.source.home)) if stays_home else lookup
    for path in searched.candidates():
        if actual := atlas.tree.in_other_case(path):
            # `shop.worker` may be the container or the assembly of the folder `Shop.Worker`.
            is_another_thing = "/" not in mention.written.lstrip(".") and atlas.tree.is_folder(actual)
            if is_another_thing or _meant_a_lost_file(atlas, lookup, actual):
                return None
            name, text = paths.basename(actual), mention.seen.part.text
            # In "`src/Components/`: reusable components", the second is a word of the sentence.
            is_written = re.search(rf"/{re.escape(name)}|{re.escape(name)}/", text) if name.isalpha() else name in text
            gives_both = name != paths.basename(path) and is_written
            if (
                gives_both
                or (mention.seen.prose(-4, 0).endswith((" a ", " an ")) and "/" not in mention.tail)
                or actual == lookup.source.path
                or not (mention.seen.is_stated and lookup.source.is_instruction)
            ):
                return claim.unchecked(f"`{actual}` differs from it only in letter case.", actual)
            text = as_written(atlas, lookup, path, actual)
            message = f"`{mention.written}` differs in letter case from `{actual}`."
            staleness = Staleness(mention.written, message, "case", True, f"Write `{text}`.", (ONLY_ON_SOME_SYSTEMS,))
            return claim.stale(replace(staleness, replacement=replacement_for(mention, text), missing=actual), actual)
    return None


def _meant_a_lost_file(atlas: Atlas, lookup: Lookup, twin: str) -> bool:
    """`agents.md` may be a page that was deleted, and no misspelling of `AGENTS.md`."""
    lost = by_suffix(atlas.derive(LostPaths).by_name, lookup.mention.tail)
    past, others = atlas.derive(Past), [path for path in lost if path.lower() != twin.lower()]
    return any(past.tree(one).exists(path) for path in others[:5] for one in lookup.mention.seen.witnesses(atlas))


def _case(atlas: Atlas, lookup: Lookup, peers: Peers, *, has_namesake: bool, is_made: bool) -> Case | None:
    if lookup.mention.form in ("loose", "module") and not may_be_lost(atlas, lookup, peers):
        return None
    mention, stance = lookup.mention, lookup.mention.seen.stance
    own = missing_own_file(atlas, lookup)
    # A tool's dot folder is named for what it is, whether or not this repository has one.
    is_generic = re.fullmatch(r"(?:\./)?\.\w+/", mention.written) or _is_build_output(atlas, lookup)
    is_ours = lookup.source in atlas.derive(shells) and not is_generic
    if is_ours and not own and (case := held_when_written(atlas, lookup, peers, has_namesake=has_namesake)):
        return case
    if stance in ("gone", "denied") or (mention.seen.may_tell_of_its_loss and _was_ours(atlas, lookup)):
        return None
    if own:
        whereabouts = Whereabouts("unbundled", "is not in the skill's folder", meant_own_file(atlas, lookup, own))
        is_excused = is_made or stance == "tentative" or PLACEHOLDER.search(mention.tail)
        return None if is_excused else Case(own, whereabouts, is_surely_bundled(atlas, lookup))
    if lookup.source.needs_history or not is_ours:
        return None
    if case := lost_before_written(atlas, lookup, peers, has_namesake=has_namesake):
        return _lost_destination(mention, case) if is_made else case
    return None if has_namesake or is_made or stance == "tentative" else from_surroundings(atlas, lookup, peers)


def _was_ours(atlas: Atlas, lookup: Lookup) -> bool:
    return atlas.history.is_complete and any(path in atlas.derive(LostPaths) for path in lookup.candidates())


def _lost_destination(mention: Mention, case: Case) -> Case | None:
    """What the reader is to make need not exist. But "put tests in X" misleads once X has moved or gone."""
    is_lost = case.whereabouts.cause == "moved" or mention.written.endswith("/")
    return case._replace(is_strong=False) if is_lost else None


def _is_build_output(atlas: Atlas, lookup: Lookup) -> bool:
    written = lookup.mention.written
    if BUILD_FOLDERS.isdisjoint(written.split("/")[:-1]) and role_of(written) != "generated":
        return False
    # A `build` folder that is still committed, and has lost this file, holds source.
    lost = atlas.derive(LostPaths)
    return not any(atlas.tree.is_folder(paths.parent(path)) and path in lost for path in lookup.candidates())
