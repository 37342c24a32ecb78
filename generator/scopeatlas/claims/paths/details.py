"""What a path that exists may still get wrong: the line that it names, or the files that its glob matched."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice

from scopeatlas.agents.globs import Globs
from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.history import Past
from scopeatlas.claims.paths.bases import Lookup
from scopeatlas.claims.paths.doubts import LEAVES_WITH_A_RELEASE, NEWS_FOLDERS
from scopeatlas.claims.paths.mentions import Mention
from scopeatlas.claims.whereabouts import LostPaths
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.history import Commit
from scopeatlas.model.wording import count
from scopeatlas.repo.splits import SHORTEST_TELLING_LINE

NOT_LITERAL = re.compile(r"[*?/]|[\[{\\].*")
NOT_KEPT = re.compile(r"\b(?:throw-?away|one-off|scratch|temporary)\b|(?:not|never|n.t) commit (?:\w++ ){0,2}\x01")
OF_TAGS = ("v*", "v*.*.*")
MOST_MATCHES_ASKED = 40
LINES_IN_SIGHT = 10
NAME_IT = "Name the function or the heading, which stays true when lines move."


def with_details(atlas: Atlas, lookup: Lookup, claim: Claim) -> Claim:
    if lookup.mention.line and atlas.tree.is_file(claim.target):
        return _with_line(atlas, lookup, claim)
    return _with_pattern(atlas, lookup, claim) if "*" in lookup.mention.pattern else claim


def _lines(atlas: Atlas) -> Callable[[str, Commit | None], list[str]]:
    """Those of a file at a commit, or else today, without their indentation."""

    def read(path: str, commit: Commit | None) -> list[str]:
        tree = atlas.derive(Past).tree(commit) if commit else atlas.tree
        return list(map(str.strip, tree.read_text(path).splitlines()))

    return lru_cache(16)(read)


def _with_line(atlas: Atlas, lookup: Lookup, claim: Claim) -> Claim:
    mention, path = lookup.mention, claim.target
    lines = len(atlas.derive(_lines)(path, None))
    if not lines or mention.seen.stance == "gone":
        return claim
    if mention.line <= lines:
        return _with_shift(atlas, lookup, claim)
    lengths = (len(atlas.derive(_lines)(path, witness)) for witness in mention.seen.witnesses(atlas))
    has_shrunk = any(length >= mention.line for length in lengths)
    if not (has_shrunk or mention.seen.is_stated):
        return claim
    staleness = Staleness(
        f"{mention.tail}:{mention.line}",
        f"`{path}` has {count(lines, 'line')}, and this names line {mention.line:,}.",
        "shortened",
        has_shrunk and lookup.source.is_instruction,
        NAME_IT,
    )
    return claim.stale(staleness, path)


def _with_shift(atlas: Atlas, lookup: Lookup, claim: Claim) -> Claim:
    """Only `info`, or each edit above the line would fail a gate."""
    mention, path, past = lookup.mention, claim.target, atlas.derive(Past)
    written = f"{paths.basename(mention.written)}:{mention.line}"
    witness = past.written(lookup.source.path, written) if lookup.source.is_instruction else None
    if witness is None:
        return claim
    then, today = (atlas.derive(_lines)(path, commit) for commit in (witness, None))
    meant = "".join(then[mention.line - 1 : mention.line])
    is_in_sight = meant in today[max(mention.line - 1 - LINES_IN_SIGHT, 0) : mention.line + LINES_IN_SIGHT]
    if is_in_sight or len(meant) < SHORTEST_TELLING_LINE or then.count(meant) != 1 or today.count(meant) != 1:
        return claim
    staleness = Staleness(
        f"place of {mention.tail}:{mention.line}",
        f"What was line {mention.line:,} of `{path}` is now line {today.index(meant) + 1:,}.",
        "shifted",
        False,
        NAME_IT,
        (f"It was line {mention.line:,} when this was written ({witness}).",),
    )
    return claim.stale(staleness, path)


def _behind_symlinks(atlas: Atlas, folder: str) -> Iterator[str]:
    """The files that a symlink brings into the folder. It may be one itself. One that leads upward is a loop."""
    inner = (paths.join(folder, name) for name, kind in atlas.tree.entries(folder).items() if kind == "symlink")
    for link in (folder, *inner):
        found, real = atlas.tree.locate(link)
        files = paths.within(real, atlas.tree.files) if found == "folder" and not paths.is_within(link, real) else ()
        yield from (paths.join(link, paths.below(file, real)) for file in files)


def _with_pattern(atlas: Atlas, lookup: Lookup, claim: Claim) -> Claim:
    mention, folder = lookup.mention, claim.target
    pattern = mention.pattern.rstrip("/")
    if not pattern.strip("*/") or "<" in pattern:
        return claim
    globs = Globs("anchored", folder, (pattern, f"{pattern}/**"))
    literal = max(NOT_LITERAL.split(pattern), key=len)

    def matching(files: Sequence[str]) -> Iterator[str]:
        return filter(globs.matches, [file for file in paths.within(folder, files) if literal in file])

    if match := next(chain(matching(atlas.tree.files), filter(globs.matches, _behind_symlinks(atlas, folder))), None):
        return claim.holding(folder, f"It matches `{match}`.")
    lost = list(islice(matching(atlas.derive(LostPaths).files), MOST_MATCHES_ASKED))
    if absent := next(filter(atlas.derive(LostPaths).was_never_checked_out, lost), None):
        return claim.holding(folder, f"It matches `{absent}`, though this clone lacks its content.")
    unmatched = claim.unchecked(f"`{folder}` exists, but no file in it matches the pattern.", folder)
    if not lost:
        return unmatched
    for witness in mention.seen.witnesses(atlas):
        had = next(filter(atlas.derive(Past).tree(witness).exists, lost), None)
        if had and not atlas.tree.is_ignored(had):
            glob = mention.written + mention.pattern
            evidence = (f"It matched `{had}` in {witness}.",)
            message, is_firm = f"`{glob}` no longer matches any file.", lookup.source.is_instruction
            staleness = Staleness(glob, message, "deleted", is_firm, evidence=evidence)
            return claim.stale(staleness, folder).doubted(*_doubts_of_a_glob(mention, folder))
    return unmatched


def _doubts_of_a_glob(mention: Mention, folder: str) -> Iterator[str]:
    if NOT_KEPT.search(mention.seen.prose(-80, 80)):
        yield "the text says that such files are not kept"
    if paths.basename(folder) in (*NEWS_FOLDERS, ".changeset"):
        yield LEAVES_WITH_A_RELEASE
    if mention.pattern in OF_TAGS:
        yield "it may be a pattern of tags"
