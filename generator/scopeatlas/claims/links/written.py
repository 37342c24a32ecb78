"""The links of the context files, grouped as the reference rules report them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scopeatlas.claims.claim import Claim
from scopeatlas.claims.sources import FOR_COPYING
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile, LinkStatus, Resolution
from scopeatlas.model.diagnostic import Location, at
from scopeatlas.model.document import REDACTED, Link
from scopeatlas.model.wording import shorten
from scopeatlas.parse.ranges import Ranges
from scopeatlas.vault.roots import is_note

TEMPLATE_SYNTAX = re.compile(r"[{}<>$*|⟨«〈]|\.\.\.|…|%s|^\[|^\w+=|path[/-]to\b")
# Text that is written to be copied elsewhere, where its links will lead somewhere else.
MATERIAL = re.compile(r"(?i)template|example|sample|skeleton|boilerplate|(?:^|/)(?:assets/|v?\d++\.\d[\d.]*+md$)")
FEWEST_COPIED_PAGES = 20


class Written(NamedTuple):
    """All the links of one file to one target. `is_read_in_place` says that an agent is led to the file there."""

    file: ContextFile
    links: list[Link]
    resolution: Resolution
    is_read_in_place: bool

    @property
    def target(self) -> str:
        return self.links[0].target

    @property
    def shown(self) -> str:
        return f"`{shorten(self.target, 240)}`"

    @property
    def sources(self) -> list[Location]:
        return [at(self.file.path, link.line, link.end_line) for link in self.links]

    def claims(self, atlas: Atlas) -> list[Claim]:
        ranges = atlas.derive(ranges_of, self.file.path)
        return [Claim("link", self.target, self.target, ranges.of_target(link)) for link in self.links]


def _is_read_in_place(atlas: Atlas, file: ContextFile) -> bool:
    """It is no template, no distant page and no page of another project's manual."""
    if file.kind == "bundled" and file.skill:
        return not MATERIAL.search(paths.below(file.path, file.skill))
    if file.kind == "entry" and FOR_COPYING.search(file.path):
        return False
    if file.hops > 1 or (file.hops and MATERIAL.search(paths.basename(file.path))):
        return False
    return not (file.standing == "linked" and _is_in_a_copied_manual(atlas, file.path))


def _is_in_a_copied_manual(atlas: Atlas, path: str) -> bool:
    """Many pages came into its folder at once, after the first commit, and none has been edited since."""
    history = atlas.history
    if not history.is_as_added(path):
        return False
    changes = history.changes_of(path)
    pages = [page for page in history.documents_changed_in(changes[0]) if paths.parent(page) == paths.parent(path)]
    return len(pages) >= FEWEST_COPIED_PAGES and all(history.changes_of(page) == changes for page in pages)


def ranges_of(atlas: Atlas, path: str) -> Ranges:
    return Ranges(path, atlas.documents[path])


def links_that_are(atlas: Atlas, status: LinkStatus) -> Iterator[Written]:
    """Notes of a vault resolve their links in another way, and have rules of their own."""
    for file in atlas.files.values():
        groups: dict[str, tuple[list[Link], Resolution]] = {}
        for link, resolution in atlas.links(file.path):
            if resolution.status == status and REDACTED not in link.target and not TEMPLATE_SYNTAX.search(link.target):
                groups.setdefault(link.target, ([], resolution))[0].append(link)
        if groups and (file.kind != "document" or not is_note(atlas, file.path)):
            is_read_in_place = _is_read_in_place(atlas, file)
            yield from (Written(file, links, resolution, is_read_in_place) for links, resolution in groups.values())
