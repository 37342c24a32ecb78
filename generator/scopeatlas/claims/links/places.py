"""Links that are dead in the repository, and may work where their page ends up."""

import re
from urllib.parse import unquote

from scopeatlas.claims.generated import is_generated
from scopeatlas.claims.links.written import Written, links_that_are
from scopeatlas.claims.whereabouts import LostPaths
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.repo.moves import is_telling

LEAD_AND_END = re.compile(r"^(?:mdc:)?(?:\.\.?/)*|[#?].*|:[\d:-]++$")
SITE_PAGE_ENDINGS = (".md", ".mdx", "/index.md", "/index.mdx", "/_index.md", "/README.md")
# GitHub resolves `../../issues` from a file's page to the project's own pages.
FORGE_PAGE = re.compile(
    r"/?(?:\.\./)+(?:issues|pulls?|wiki|releases|discussions|actions|security|compare|blob|tree)\b"
    r"|/?(?:\.\./){2,}+(?:labels|milestones?|projects|graphs|commits?|tags|branches|stargazers|fork)(?:[/?][^.]*+)?$"
    r"|/\.\./\.\./?$"
)
PAGE_IN_A_FOLDER = re.compile(r"[^./][^/]*+/.*\.mdx?")
DOCUSAURUS_SETTINGS = ("docusaurus.config.js", "docusaurus.config.mjs", "docusaurus.config.ts")
SERVED_FOLDERS = ("public", "static", "wwwroot")


def is_site_route(atlas: Atlas, written: Written) -> bool:
    """Documentation sites link pages by address: from the site's root, or without the extension."""
    path = written.resolution.path
    is_elsewhere = _is_a_page_of_the_forge(atlas, written) or _counts_from_its_content_folder(atlas, written)
    if is_elsewhere and path not in atlas.derive(LostPaths):
        return True
    # The dot of `/blog/v0.18-news` begins no extension.
    if paths.suffix(path) not in ("", ".html") and not re.match(r"\.\d++-", paths.suffix(path)):
        return written.target.startswith("/") and (written.file.standing == "linked" or _is_served(atlas, written))
    is_a_page = written.file.standing == "linked" and bool(page_at(atlas, path.removesuffix(".html")))
    return written.target.startswith("/") or is_a_page or _counts_from_its_address(atlas, written)


def _is_a_page_of_the_forge(atlas: Atlas, written: Written) -> bool:
    """A template that is written for the root keeps such a link, however deep it lies."""
    target = written.target
    if not (target.startswith("../../") and FORGE_PAGE.match(target)) or paths.suffix(written.resolution.path):
        return False
    top = paths.normalize(paths.parent(written.file.path), "/".join(target.split("/")[: target.count("../") + 1]))
    return not (top and atlas.tree.exists(top))


def _counts_from_its_content_folder(atlas: Atlas, written: Written) -> bool:
    """Docusaurus also looks there for a page whose link starts with no dot."""
    target = written.target.partition("#")[0]
    if written.file.kind != "document" or not PAGE_IN_A_FOLDER.fullmatch(target):
        return False
    if atlas.tree.by_name.keys().isdisjoint(DOCUSAURUS_SETTINGS):
        return False
    above = (folder for folder in paths.lineage(paths.parent(written.file.path)) if folder != paths.ROOT)
    return any(atlas.tree.is_file(paths.join(folder, target)) for folder in above)


def _is_served(atlas: Atlas, written: Written) -> bool:
    """A site serves the files of such a folder as they are, from its root."""
    above = (one for one in paths.lineage(written.file.path) if paths.basename(one) in SERVED_FOLDERS)
    return any(atlas.tree.is_file(paths.join(folder, written.resolution.path)) for folder in above)


def page_at(atlas: Atlas, address: str) -> str | None:
    return next(filter(atlas.tree.is_file, (address + ending for ending in SITE_PAGE_ENDINGS)), None)


def _counts_from_its_address(atlas: Atlas, written: Written) -> bool:
    """A site serves `guide.md` as `guide/`, so its links to other folders need one more `../`."""
    target = written.target.partition("#")[0]
    is_such = written.file.kind == "document" and target.startswith("../")
    is_such = is_such and (target.endswith("/") or written.resolution.path not in atlas.derive(LostPaths))
    path = paths.normalize(written.file.path, target) if is_such else None
    return bool(path and page_at(atlas, path))


def is_meant_for_another_place(atlas: Atlas, written: Written, cause: str) -> bool:
    """Such as a site, the file that a tool builds from this one, or a checkout with its ignored files."""
    if cause in ("moved", "deleted", "dangling"):
        return False
    if cause == "no-extension" or is_generated(atlas, written.file.path):
        return True
    if cause not in ("absent", "misplaced") or written.file.kind == "entry":
        return False
    tail = LEAD_AND_END.sub("", unquote(written.target)).strip("/")
    if "/" in tail and atlas.tree.is_ignored(tail) and not atlas.tree.is_folder(paths.parent(written.resolution.path)):
        return True
    if written.file.path in atlas.derive(_with_a_sound_link) or not ("/" in tail or is_telling(tail)):
        return False
    return any(f"/{path}".endswith(f"/{tail}") for path in atlas.tree.by_name.get(paths.basename(tail), ()))


def _with_a_sound_link(atlas: Atlas) -> set[str]:
    return {one.file.path for one in links_that_are(atlas, "found") if one.resolution.path != one.file.path}
