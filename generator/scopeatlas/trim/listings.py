"""Lists of folders, tasks or dependencies that say no more than the tree or a manifest does.

A list goes whole or not at all: what is left of one would pass for the whole.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from scopeatlas.claims.projects import Projects
from scopeatlas.ecosystems.registry import BY_MANIFEST, BY_TOOL, dependencies_in
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Block, Fence
from scopeatlas.model.wording import listing
from scopeatlas.trim.guide import Guide
from scopeatlas.trim.proposal import Proposal

LEAST_ENTRIES = 4
LONGEST_LEAD = 80
MOST_NAMED = 10
LEAST_SAVED_BYTES = 100
MOST_LABEL_WORDS = 4
# Naming fewer of a folder's entries, or of a manifest's tasks, is a choice, and that is news.
LEAST_NAMED_SHARE = 0.8
PLAIN_WORDS = frozenset(
    """a all an and app application code config configuration directory file files folder for in main module modules of
    package packages project root run source the to""".split()
)
TELLING = re.compile(r"(?i)\b(?:legacy|deprecated|requir\w+|must|only|always|instead|not?|never|see|prefer|use)\b|[<>]")
TREE_LINE = re.compile(r"([\s│├└─|`+\\-]*+)([^\s#]++)[\s#←<–—:/-]*+(.*)")  # noqa: RUF001
ENTRY = re.compile(r"(\S+?):?(?:\s[\s|:–—-]*+(.*))?")  # noqa: RUF001
TASK = re.compile(r"((?:(?:npm|pnpm|yarn|bun)(?: run)?|make|just) [\w:.-]++)(?:\s[\s#|:–—-]*+(.*))?")  # noqa: RUF001
TREE = "the file tree"
ABOUT_DEPENDENCIES = re.compile(r"(?i)\b(?:stack|technolog\w+|dependencies|libraries|frameworks)\b")


class Entry(NamedTuple):
    """`source` is what shows it already; empty where nothing does. A task is one `out_of` so many there."""

    source: str = ""
    name: str = ""
    remark: str = ""
    is_dependency: bool = False
    out_of: int = 0


def _adds_nothing(entry: Entry) -> bool:
    """Whether the remark only repeats the name. What a well-known library is for is no news either."""
    if entry.is_dependency:
        return len(entry.remark.split()) <= MOST_LABEL_WORDS and not TELLING.search(entry.remark)
    own = {word[:4] for word in re.findall(r"[^\W_]+", entry.name.lower())}
    return all(word in PLAIN_WORDS or word[:4] in own for word in re.findall(r"[^\W_]+", entry.remark.lower()))


def listings(guide: Guide) -> Iterator[Proposal]:
    for fence in guide.document.fences:
        tasks = [_task(guide, text.strip()) for text in fence.text.splitlines() if text.strip()]
        for entries in (list(_tree_entries(guide, fence)), tasks):
            yield from _listed(guide, entries, guide.fence_lines(fence))
    for group, members in groupby(guide.document.blocks, lambda block: block.group):
        blocks = list(members)
        rows = blocks[1:] if blocks[0].kind == "table-row" else blocks
        for read in (_path, _task_item, _dependency) if group else ():
            entries = [read(guide, block) for block in rows]
            yield from _listed(guide, entries, range(blocks[0].start_line, blocks[-1].end_line + 1))


def _listed(guide: Guide, entries: Sequence[Entry], frame: range) -> Iterator[Proposal]:
    if len(entries) < LEAST_ENTRIES or not all(entry.source and _adds_nothing(entry) for entry in entries):
        return
    above = guide.blocks_in(range(max(frame.start - 3, 1), frame.start))[-1:]
    lead = [block for block in above if block.start_line in guide.introductions]
    gone, source = range(lead[0].start_line if lead else frame.start, frame.stop), entries[0].source
    if any(len(block.text) > LONGEST_LEAD or TELLING.search(block.text) for block in lead):
        return
    if guide.prohibitions.isdisjoint(gone) and not _is_a_choice(guide, entries):
        names = listing([f"`{entry.name}`" for entry in entries], most=MOST_NAMED)
        reason = f"These {len(entries):,} entries add nothing to what {source} shows: {names}."
        proposal = guide.deleting("listing", gone, reason, f"A look at {source}.", f"can look at {source}")
        if proposal.saved >= LEAST_SAVED_BYTES:
            yield proposal


def _is_a_choice(guide: Guide, entries: Sequence[Entry]) -> bool:
    tree, source = guide.atlas.tree, entries[0].source
    if entries[0].is_dependency:
        return False
    if source != TREE:
        return len(entries) < LEAST_NAMED_SHARE * entries[0].out_of
    named = {guide.existing(entry.name) or paths.ROOT for entry in entries}
    # A submodule that is not checked out shows nothing of itself.
    if any(not tree.is_file(path) and not tree.entries(path) for path in named):
        return True
    kinds = {(paths.parent(path), tree.is_folder(path)) for path in named}
    siblings = {
        path
        for folder, is_folder in kinds
        for name in tree.entries(folder)
        if not name.startswith(".") and tree.is_folder(path := paths.join(folder, name)) == is_folder
    }
    return len(named) < LEAST_NAMED_SHARE * len(siblings)


def _tree_entries(guide: Guide, fence: Fence) -> Iterator[Entry]:
    above: list[tuple[int, str]] = []
    for number, line in enumerate(fence.text.splitlines(), fence.line):
        found = TREE_LINE.fullmatch(line.rstrip())
        if found is None or found[2] in ("...", "…"):
            continue
        depth, name = len(found[1]), found[2]
        above = [(level, folder) for level, folder in above if level < depth]
        path = f"{above[-1][1].rstrip('/')}/{name}" if above else name
        exists = guide.existing(path) is not None
        # The first line may be the repository's own name.
        if number > fence.line or exists:
            above.append((depth, path))
            yield Entry(TREE if exists else "", path, found[3])


def _path(guide: Guide, block: Block) -> Entry:
    found = ENTRY.fullmatch(block.text)
    if (
        found
        and ("/" in found[1] or paths.suffix(found[1]))
        and guide.existing(found[1])
        and not found[1].endswith(".md")
    ):
        return Entry(TREE, found[1], found[2] or "")
    return Entry()


def _task_item(guide: Guide, block: Block) -> Entry:
    return _task(guide, block.text)


def _task(guide: Guide, text: str) -> Entry:
    found = TASK.fullmatch(text)
    if found is None or re.search(r" --?\w", text):
        return Entry()
    project, words = guide.atlas.derive(Projects).today, found[1].rstrip(":").split()
    for need in BY_TOOL[words[0]].needs(project, words):
        if (tasks := project.nearest(need.noun, paths.ROOT)) and tasks.has(need.word.text):
            return Entry(f"`{tasks.path}`", need.word.text, found[2] or "", out_of=len(tasks.names))
    return Entry()


def _declared(atlas: Atlas) -> dict[str, str]:
    """The manifest at the root that has each dependency, by its name without scope or host."""
    project, manifests = atlas.derive(Projects).today, filter(atlas.tree.is_file, BY_MANIFEST)
    found = (each for manifest in manifests for each in dependencies_in(project, manifest))
    return {paths.basename(each.name).lower(): each.manifest for each in found}


def _dependency(guide: Guide, block: Block) -> Entry:
    if not ABOUT_DEPENDENCIES.search("".join(block.section[-1:])):
        return Entry()
    label, _, rest = block.text.partition(": ")
    for text in (block.text, rest if len(label.split()) <= 2 else ""):
        name, _, remark = text.partition(" ")
        if manifest := guide.atlas.derive(_declared).get(paths.basename(name.lower().strip(":,").removesuffix(".js"))):
            return Entry(f"`{manifest}`", name, remark, is_dependency=True)
    return Entry()
