"""A link leads to a file that does not exist."""

import re
from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.rules.references.written import Written, links_that_are
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.whereabouts import Whereabouts, close_by, from_history

PLACEHOLDER = re.compile(
    r"(?i)^(?:url|link|path|href|file|here|todo|tbd)$|(?:^|[-_])(?:url|link)(?:$|[-_])|^(?:www\.|\w+\.(?:com|org|io)\b)"
)
SITE_PAGE_ENDINGS = (".md", ".mdx", "/index.md", "/index.mdx", "/README.md")


def check(atlas: Atlas) -> Iterator[Fault]:
    for written in links_that_are(atlas, "missing"):
        if PLACEHOLDER.search(written.target) or _is_site_route(atlas, written):
            continue
        whereabouts = _whereabouts(atlas, written)
        successor = whereabouts and whereabouts.successor
        story = f"which {whereabouts.story}" if whereabouts else "which does not exist"
        yield Fault(
            f"This {'image' if written.links[0].is_image else 'link'} leads to {written.shown}, {story}.",
            written.sources,
            subject=written.target,
            suggestion=f"Link to `{_as_link(written, successor)}`."
            if successor
            else "Correct the path or remove the link.",
            evidence=[f"There is nothing at `{written.resolution.path}`."],
            severity=None if _is_certain(atlas, written, whereabouts) else "info",
            cause=whereabouts.cause if whereabouts else "absent",
        )


def _is_site_route(atlas: Atlas, written: Written) -> bool:
    """Documentation sites link pages by address: from the site's root, or without the extension."""
    path = written.resolution.path
    if paths.suffix(path) not in ("", ".html"):
        return written.target.startswith("/") and written.file.standing == "linked"
    page = path.removesuffix(".html")
    is_guide = written.file.standing == "linked"
    return (
        written.target.startswith("/") or (is_guide and any(atlas.tree.is_file(page + end) for end in SITE_PAGE_ENDINGS))
    )


def _whereabouts(atlas: Atlas, written: Written) -> Whereabouts | None:
    path, file = written.resolution.path, written.file
    for base in filter(None, (file.skill, file.plugin, paths.ROOT * (file.standing != "shipped"))):
        other = paths.normalize(base, re.sub(r"^(?:mdc:)?(?:\.\.?/)*|[#?].*", "", written.target))
        if other and other != paths.ROOT and atlas.tree.exists(other):
            return Whereabouts("wrong-base", f"misses `{other}`, because links count from this file's folder", other)
    if atlas.is_focused:
        return None
    twin = close_by(atlas, path)
    guess = Whereabouts("misplaced", "does not exist", twin) if twin else None
    return from_history(atlas, path) or guess


def _as_link(written: Written, path: str) -> str:
    return f"mdc:{path}" if written.target.startswith("mdc:") else paths.relative(path, paths.parent(written.file.path))


def _is_certain(atlas: Atlas, written: Written, whereabouts: Whereabouts | None) -> bool:
    file, path = written.file, written.resolution.path
    if not written.is_read_in_place or written.links[0].is_image:
        return False
    if file.standing == "shipped" and not whereabouts:
        # Only what it ships itself is sure to be meant; the rest may be in the repository that installs it.
        own = file.skill or file.plugin
        is_sibling_skill = paths.basename(path) == "SKILL.md"
        return bool(own and paths.suffix(path) and (paths.is_within(path, own) or is_sibling_skill))
    return bool(whereabouts or paths.suffix(path) or "/" in written.target)


RULE = Rule("error", check)
