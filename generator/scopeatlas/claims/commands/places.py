"""Signs that a stale command is meant for another folder. With one, the claim is only `info`."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from scopeatlas.claims.commands.calls import Call
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.shells import MOST_SPANS, folders_reached, places_named, routes_of, shells
from scopeatlas.claims.sources import first_line
from scopeatlas.claims.stance import prose_of
from scopeatlas.ecosystems.project import Listing
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Block, Fence

FOR_ALL_COMMANDS = re.compile(r"(?i)\b(?:all|these|following) (?:\w+ )?commands\b|\bcommands below\b")
IN_A_FOLDER = re.compile(
    r"# (?i:in|from|inside) (?:the )?(?!top-|repo-|root-)(\w++-[\w-]++) (?:directory|folder|repo\w*+)$", re.M
)
RUN_FROM_ELSEWHERE = re.compile(r"[^\n#]*+# [^\n]*\b(?i:run|execute) (?:it |this )?(?:from|in|inside) (?:the )?\S+/")
A_FOLDER = re.compile(r"\.?\w[\w-]*+/(?:[\w-]++/?)?")
TO_A_PLACE = re.compile(r"(?:\b(?:in|inside|within|from|for) |在 ?)$")
TEMPORARY = re.compile(r"\.?tmp/")
LONGEST_REACH = 300


def run_elsewhere(atlas: Atlas, call: Call, cause: str, *, is_placed: bool) -> Iterator[str]:
    if (call.seen.span and is_placed and not call.shell.command.moved_here) or _is_led(atlas, call):
        yield "the file says elsewhere in which folder to run it"
    if _follows_a_cd(atlas, call):
        yield "an earlier block of its section enters a folder in which it works"
    text, offset = call.seen.part.text, call.seen.offset
    if RUN_FROM_ELSEWHERE.match(text, offset, offset + LONGEST_REACH) and other_manifests(atlas, call):
        yield "the comment beside it names another folder to run it in"
    if cause == "undefined" and (folder := _absent_folder_near(atlas, call)):
        yield f"the passage speaks of `{folder}`, which a checkout lacks, and it may be run there"
    own = paths.governed(call.seen.source.path)
    if cause == "undefined" and own != paths.ROOT and atlas.tree.ignores_within(f"{own}/any"):
        yield f"git ignores what `{own}` holds, and it may be run there"
    named = IN_A_FOLDER.findall(text, max(offset - LONGEST_REACH, 0), offset)[-1:]
    if named and named[0] not in atlas.tree.by_name and named[0].lower() != atlas.title.lower():
        yield f"a comment says to run it in `{named[0]}`, which is no folder of this repository"


def _absent_folder_near(atlas: Atlas, call: Call) -> str | None:
    """A build folder or another checkout, which has manifests of its own."""
    part, tree = call.seen.part, atlas.tree
    lead = call.seen.source.document.blocks[part.lead] if part.lead >= 0 else None
    for block in (one for one in (part, lead) if isinstance(one, Block)):
        for span in block.spans[:MOST_SPANS]:
            folder, before = span.text.rstrip("/"), prose_of(block, span.offset - 9, span.offset)
            is_a_place = A_FOLDER.fullmatch(span.text) and TO_A_PLACE.search(before)
            if is_a_place and not tree.exists(folder) and (TEMPORARY.match(folder) or tree.ignores_within(folder)):
                return span.text
    return None


def other_manifests(atlas: Atlas, call: Call) -> Sequence[Listing]:
    """Of a stale command: the manifests that it does not read, and that have its name."""
    return atlas.derive(Projects).today.definers(call.need.noun).get(call.seen.text, ())


def _follows_a_cd(atlas: Atlas, call: Call) -> bool:
    source = call.seen.source
    routes = atlas.derive(_last_routes).get((source.path, first_line(call.seen.part)), ())
    return _would_work_in(atlas, call, folders_reached(atlas.tree, source.home, routes))


def _last_routes(atlas: Atlas) -> dict[tuple[str, int], tuple[str, ...]]:
    """For each code block, where the one before it in its section ended."""
    found = {}
    for source, own in atlas.derive(shells).items():
        ends = {one.code.part: one.command.moves for one in own if isinstance(one.code.part, Fence)}
        for earlier, later in pairwise(ends):
            if (
                earlier.section == later.section
                and " root" not in f"{source.document.block_text(later.lead)} {later.text}"
            ):
                found[source.path, later.line] = routes_of(ends[earlier])
    return found


def _is_led(atlas: Atlas, call: Call) -> bool:
    """Whether an earlier sentence says where all commands are run, and the manifest there has the name."""
    source, line = call.seen.source, call.seen.place.start_line
    blocks = (block for block in source.blocks if block.start_line < line and FOR_ALL_COMMANDS.search(block.text))
    folders = {folder for block in blocks for _, folder in places_named(atlas.tree, source, block)}
    return _would_work_in(atlas, call, folders)


def _would_work_in(atlas: Atlas, call: Call, folders: Collection[str]) -> bool:
    """A command that says itself where it runs is not led there."""
    listings = other_manifests(atlas, call) if folders else ()
    return not call.shell.command.moves and any(paths.parent(one.path) in folders for one in listings)
