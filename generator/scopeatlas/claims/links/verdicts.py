"""Links as claims."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote, unquote

from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.links.doubts import is_surely_broken
from scopeatlas.claims.links.places import LEAD_AND_END, is_site_route, page_at
from scopeatlas.claims.links.written import Written, links_that_are
from scopeatlas.claims.near_misses import GUIDES, close_by
from scopeatlas.claims.paths.cautions import may_be_a_namesake
from scopeatlas.claims.paths.likely_heirs import likely_heir, merged_into
from scopeatlas.claims.skill_origins import is_borrowed
from scopeatlas.claims.whereabouts import (
    HALF_A_YEAR,
    MEND_THE_SYMLINK,
    LostPaths,
    Whereabouts,
    as_dangling,
    from_history,
)
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths

PLACEHOLDER = re.compile(
    r"(?i:^(?:url|link|path|href|file|here|todo|tbd)$|(?:^|[-_])(?:url|link)(?:$|[-_]))|^~/|\b(?:YYYY|N{3,4}|X{3,4})\b"
)
ANY_FILE = re.compile(r"(?:^|/)file_?name\.\w")
LOOKS_LIKE_A_HOST = re.compile(r"(?i)(?:www\.[\w-]++\.\w++|[\w.-]+\.(?:com|org|io|dev|net))(?:/|$)|https?//")
SUBMODULE_PATH = re.compile(r"^[ \t]*+path *+= *+([^\r\n]++)", re.M)

COPIED_TO_THE_ROOT = (".ruler/", ".rulesync/")


def link_claims(atlas: Atlas) -> Sequence[Claim]:
    return [*_sound_links(atlas), *atlas.derive(broken_links)]


def _sound_links(atlas: Atlas) -> Iterator[Claim]:
    for written in links_that_are(atlas, "found"):
        path = written.resolution.path
        if path != written.file.path and written.is_read_in_place:
            yield from (claim.holding(path, f"`{path}` exists.") for claim in written.claims(atlas))
    for written in links_that_are(atlas, "wrong-case"):
        path = written.resolution.path
        message = f"The link to {written.shown} differs in letter case from `{path}`."
        staleness = Staleness(written.target, message, "case", written.is_read_in_place)
        yield from (claim.stale(staleness, path) for claim in written.claims(atlas))


def broken_links(atlas: Atlas) -> Sequence[Claim]:
    """It needs only the files of one chain."""
    claims: list[Claim] = []
    for written in links_that_are(atlas, "missing"):
        if PLACEHOLDER.search(written.target) or LOOKS_LIKE_A_HOST.match(written.target):
            continue
        if ANY_FILE.search(written.target) and not atlas.history.changes_of(written.resolution.path):
            continue
        if not (is_site_route(atlas, written) or _is_in_submodule(atlas, written) or _is_committed(atlas, written)):
            staleness = _staleness(atlas, written, _whereabouts(atlas, written))
            claims += (claim.stale(staleness, written.resolution.path) for claim in written.claims(atlas))
    return claims


def _staleness(atlas: Atlas, written: Written, whereabouts: Whereabouts | None) -> Staleness:
    successor = whereabouts and whereabouts.successor
    story = f"which {whereabouts.story}" if whereabouts else "which does not exist"
    link = _as_link(written, successor) if successor else None
    # A link to `LICENSE` or `docs/` may be part of a template.
    is_particular = "/" in written.target.strip("/") or written.target.endswith(".md")
    causes = ("moved", "wrong-base", "sibling") if is_particular else ("moved",)
    is_certain = whereabouts and whereabouts.cause in causes and written.is_read_in_place
    is_certain = is_certain and not (is_borrowed(atlas, written.file) or _meant_a_namesake(atlas, written, whereabouts))
    # A relative link cannot suit both a file and a symlink to it from another folder, or a copy of it.
    is_copied = len(set(map(paths.parent, written.file.names))) > 1 or written.file.path.startswith(COPIED_TO_THE_ROOT)
    holds_everywhere = not is_copied or written.target.startswith(("mdc:", "/"))
    whole = _with_ending(written.target, link) if link else None
    cause = whereabouts.cause if whereabouts else "absent"
    shown = whole if "#" in written.target or " " in (link or "") else link
    advice = f"Link to `{shown}`." if shown else _without_successor(atlas, written, whereabouts)
    if successor and cause == "misplaced" and may_be_a_namesake(written.resolution.path, successor):
        advice = f"See whether `{shown}` is meant; if not, remove the link."
    is_to_itself = successor == written.file.path and "#" not in written.target
    return Staleness(
        written.target,
        f"This {'image' if written.links[0].is_image else 'link'} leads to {written.shown}, {story}.",
        cause,
        is_surely_broken(atlas, written, whereabouts),
        "Remove the link, which would lead to this very file." if is_to_itself else advice,
        (f"There is nothing at `{written.resolution.path}`.",),
        whole if is_certain and holds_everywhere and not is_to_itself else None,
        whereabouts.commit if whereabouts else None,
    )


def _without_successor(atlas: Atlas, written: Written, gone: Whereabouts | None) -> str:
    if gone and gone.cause == "dangling":
        return MEND_THE_SYMLINK
    path, loss = written.resolution.path, gone and gone.commit
    heir = loss and (merged_into(atlas, path, loss) or likely_heir(atlas, path, loss))
    if heir and heir != written.file.path:
        return f"See whether `{_as_link(written, heir.rstrip('/'))}` took its place; if not, remove the link."
    return "Correct the path or remove the link."


def _meant_a_namesake(atlas: Atlas, written: Written, move: Whereabouts | None) -> bool:
    """A bare name such as `tsconfig.json`, in a file that was made long after one of that name got another."""
    name = written.target.removeprefix("./")
    if not (move and move.commit) or "/" in name or paths.basename(move.successor or "") == name:
        return False
    births = (atlas.history.commits[index] for index in atlas.history.changes_of(written.file.path)[-1:])
    return any(born.timestamp > move.commit.timestamp + HALF_A_YEAR for born in births)


def _with_ending(target: str, link: str) -> str:
    """Encoded as a link needs, with the line or fragment that the old one had."""
    path, ending = re.split(r"(?=[#?]|:\d++$)|$", target, maxsplit=1)
    start = "./" if target.startswith("./") and not link.startswith("../") else ""
    encoded = quote(link, safe="/:@[]+,=") if "%" in path or " " in link else link
    return start + encoded + ("/" if path.endswith("/") else "") + ending


def _submodules(atlas: Atlas) -> set[str]:
    return set(SUBMODULE_PATH.findall(atlas.tree.read_text(".gitmodules")))


def _is_in_submodule(atlas: Atlas, written: Written) -> bool:
    """In an exported copy, only `.gitmodules` shows where a submodule belongs."""
    return not atlas.derive(_submodules).isdisjoint(paths.lineage(written.resolution.path))


def _is_committed(atlas: Atlas, written: Written) -> bool:
    return not atlas.is_focused and atlas.derive(LostPaths).was_never_checked_out(written.resolution.path)


def _whereabouts(atlas: Atlas, written: Written) -> Whereabouts | None:
    path, file = written.resolution.path, written.file
    if dangling := as_dangling(atlas, path):
        return dangling
    if file.skill and paths.is_within(path, file.skill) and paths.basename(path) == "SKILL.md":
        sibling = paths.join(paths.parent(file.skill), paths.below(path, file.skill))
        if atlas.tree.is_file(sibling):
            return Whereabouts("sibling", "does not exist: that skill is beside this one, not in it", sibling)
    projects = (paths.governed(file.path), paths.ROOT) if file.standing != "shipped" else ()
    for base in filter(None, (file.skill, file.plugin, *projects)):
        other = paths.normalize(base, LEAD_AND_END.sub("", written.target))
        if other and other not in (paths.ROOT, file.path) and atlas.tree.exists(other):
            return _under_another_base(atlas, written, other)
    from_root = paths.normalize(paths.ROOT, unquote(written.target.partition("#")[0]))
    if file.skill and from_root and "/" in from_root and atlas.tree.exists(from_root):
        return Whereabouts("from-root", "is counted from this file's folder and so misses", from_root)
    twin = None if atlas.is_focused else close_by(atlas, path)
    guess = Whereabouts("misplaced", "does not exist", twin) if twin else None
    if not paths.suffix(path) and (page := page_at(atlas, path)):
        guess = Whereabouts("no-extension", "only a site generator finds without its extension", page)
    return from_history(atlas, path) or guess or _moved_from_the_root(atlas, written, from_root)


def _moved_from_the_root(atlas: Atlas, written: Written, from_root: str | None) -> Whereabouts | None:
    """Rules often count their links from the root."""
    is_meant = from_root and "/" in from_root and written.file.kind == "rule" and not atlas.is_focused
    gone = from_history(atlas, from_root) if from_root and is_meant else None
    return gone._replace(story=f"counts from the root and {gone.story}") if gone and gone.successor else None


def _under_another_base(atlas: Atlas, written: Written, other: str) -> Whereabouts:
    """Any folder may have a `README.md`, so the link may mean one that was deleted, or a nearer one."""
    path, name = written.resolution.path, LEAD_AND_END.sub("", written.target)
    if name in ("README.md", *GUIDES):
        if not atlas.is_focused and (gone := from_history(atlas, path)):
            # The cause decides the diagnostic's id.
            return gone._replace(cause="wrong-base")
        above = (paths.join(folder, name) for folder in reversed(paths.lineage(paths.parent(path))))
        other = next((one for one in above if one != written.file.path and atlas.tree.is_file(one)), other)
    return Whereabouts("wrong-base", "is counted from this file's folder and so misses", other)


def _as_link(written: Written, path: str) -> str:
    if written.target.startswith("@/") and "/content/" in f"/{path}":
        return "@/" + f"/{path}".partition("/content/")[2]
    if written.target.startswith(("mdc:", "/")):
        return f"/{path}" if written.target.startswith("/") else f"mdc:{path}"
    return paths.relative(path, paths.parent(written.file.path))
