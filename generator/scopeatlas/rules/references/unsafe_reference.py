"""A link or import leads out of the repository, or works on some machines only."""

import posixpath
import re
from collections.abc import Iterator

from scopeatlas.claims.generated import is_generated
from scopeatlas.claims.links.doubts import is_an_example
from scopeatlas.claims.links.places import FORGE_PAGE
from scopeatlas.claims.links.written import Written, links_that_are
from scopeatlas.claims.near_misses import GUIDES
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import at, replacing
from scopeatlas.rules.rule import Fault, Rule

# Markdown takes `[a-z](\w+)` for a link.
CLASS_OF_CHARACTERS = re.compile(r"\\[wdsWDS][+*{?]")
SUGGESTION = "Use a relative path with `/` to a file in the repository, or a full URL."


def check(atlas: Atlas) -> Iterator[Fault]:
    for written in links_that_are(atlas, "unsafe"):
        if not (FORGE_PAGE.match(written.target) or CLASS_OF_CHARACTERS.match(written.target)):
            is_certain = written.is_read_in_place and written.file.standing != "shipped"
            is_certain = is_certain and not _cites_a_sibling(atlas, written)
            is_assembled = is_generated(atlas, written.file.path)
            is_certain = is_certain and not (is_an_example(atlas, written) or is_assembled)
            message = f"The link to {written.shown} {written.resolution.reason}."
            fault = Fault(message, written.sources, written.target, SUGGESTION, severity=None if is_certain else "info")
            yield fault if is_assembled else _counted_too_far(atlas, written, fault) or fault
    escapes = {(item.by, item.line, item.path) for item in atlas.skipped if item.cause == "outside-import" and item.by}
    for importer, line, path in escapes:
        yield Fault(f"The import `@{path}` leaves the repository.", [at(importer, line)], f"@{path}", SUGGESTION)


def _cites_a_sibling(atlas: Atlas, written: Written) -> bool:
    """A page for people may cite a checkout beside this one."""
    way = posixpath.normpath(posixpath.join(paths.parent(written.file.path), written.target)).split("/")
    is_beside = way[0] == ".." and len(way) > 1 and way[1] != ".." and way[1] not in atlas.tree.by_name
    return written.file.standing == "linked" and is_beside


def _counted_too_far(atlas: Atlas, written: Written, fault: Fault) -> Fault | None:
    """With fewer `../` the link would reach a file at the root, as it did before its own file moved up."""
    climb = re.match(r"(?:\.\./)++", written.target)
    if not (climb and written.is_read_in_place and atlas.tree.is_file(written.target[climb.end() :].partition("#")[0])):
        return None
    link = "../" * written.file.path.count("/") + written.target[climb.end() :]
    # A guide at the root that links to `../AGENTS.md` means that of a workspace around the repository.
    if written.file.kind == "entry" and link.partition("#")[0] in (written.file.path, *GUIDES):
        return None
    # A shipped skill may be installed at the depth from which the link counts.
    is_shipped = written.file.standing == "shipped"
    places = () if is_shipped else (claim.place for claim in written.claims(atlas) if claim.place.start_column)
    edits = [replacing(place, link) for place in places]
    return fault._replace(suggestion=f"Link to `{link}`.", severity="warning" if is_shipped else None, edits=edits)


RULE = Rule("error", check)
