"""Web addresses that the repository can answer: mangled ones, and those of its own files on its host."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote, unquote

from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.links.verdicts import LOOKS_LIKE_A_HOST
from scopeatlas.claims.sources import Source, sources
from scopeatlas.claims.whereabouts import from_history
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths

MANGLED = re.compile(r"(?i)(?:mdc:(https?):/*+|(https?)(?::/(?!/)|//|:///++|://https?://))(\w[^\s]*+)")
# Only a branch that moves with the work says anything about today's files.
ON_MAIN_BRANCH = (
    r"/(?:(?:-/)?(?:blob|tree|raw|src(?:/branch)?)/)?(?:refs/heads/)?(?:main|master|HEAD|trunk|develop)/"
    r"([^\s<>\"'`)\]#?*{$]++)(?![<{*$])"
)


def address_claims(atlas: Atlas) -> Sequence[Claim]:
    return [claim for source in atlas.derive(sources) for claim in (*_mangled(atlas, source), *_own(atlas, source))]


def _mangled(atlas: Atlas, source: Source) -> Iterator[Claim]:
    for link, resolution in atlas.links(source.path):
        if match := MANGLED.fullmatch(link.target):
            meant, fault = f"{match[1] or match[2]}://{match[3]}", "is mangled"
        elif resolution.status == "missing" and LOOKS_LIKE_A_HOST.match(link.target):
            meant, fault = f"https://{link.target}", "has no `https://`, so it is read as a path"
        else:
            continue
        is_firm = source.is_instruction and "example" not in link.target
        message = f"The address `{link.target}` {fault}."
        staleness = Staleness(link.target, message, "mangled", is_firm, f"Write `{meant}`.", replacement=meant)
        yield Claim("address", link.target, link.target, source.ranges.of_target(link)).stale(staleness)


def _own(atlas: Atlas, source: Source) -> Iterator[Claim]:
    name, prefix = atlas.tree.name, atlas.history.prefix
    if not name or name.lower() not in source.document.text.lower():
        return
    address = re.compile(rf"https?://[\w.-]++/(?i:{re.escape(name)}){ON_MAIN_BRANCH}")
    for number, line in enumerate(source.lines, 1):
        for match in address.finditer(line):
            text = match[1].rstrip(".,;:")
            path = paths.normalize(paths.ROOT, unquote(text).removeprefix(prefix))
            if path and unquote(text).startswith(prefix):
                place = source.ranges.at(number, match.start(1), text)
                yield _judge(atlas, source, Claim("address", text, path, place))


def _judge(atlas: Atlas, source: Source, claim: Claim) -> Claim:
    path = claim.name
    if atlas.tree.exists(path):
        return claim.holding(path, f"`{path}` exists.")
    gone = from_history(atlas, path)
    if gone is None:
        return claim.unchecked(f"There is nothing at `{path}`, and history shows nothing there: it may be an example.")
    text = gone.successor and quote(atlas.history.prefix + gone.successor, safe="/@[]")
    staleness = Staleness(
        path,
        f"This address leads to `{path}`, which {gone.story}.",
        gone.cause,
        source.is_instruction,
        f"Link to `{text}`." if text else "Link to what took its place, or to a commit that had it.",
        replacement=text,
        since=gone.commit,
    )
    return claim.stale(staleness, path)
