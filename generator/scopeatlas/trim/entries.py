"""The entries of a listing, and whether the tree or a manifest shows each already."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scopeatlas.claims.projects import Projects
from scopeatlas.ecosystems.registry import BY_MANIFEST, BY_TOOL, dependencies_in
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Block, Fence
from scopeatlas.trim.guide import Guide, lines_of

MOST_LABEL_WORDS = 4
# Naming fewer of a folder's entries, or of a manifest's tasks, is a choice, and that is news.
LEAST_NAMED_SHARE = 0.8
PLAIN_WORDS = frozenset(
    """a all an and app application code config configuration directory documents etc file files folder for in main
    module modules of package packages project root run source the to""".split()
)
# Every reader knows what these are for.
WELL_KNOWN = re.compile(
    r"(?i)readme(?:\.\w+)?|licen[sc]e(?:\.\w+)?|dockerfile|makefile|justfile|package\.json|tsconfig\.json"
    r"|pyproject\.toml|cargo\.toml|go\.(?:mod|sum)|pom\.xml|requirements\.txt"
)
TELLING = re.compile(r"(?i)\b(?:legacy|deprecated|requir\w+|must|only|always|instead|not?|never|see|prefer|use)\b|[<>]")
TREE_LINE = re.compile(r"([\s│├└─|`+\\-]*+)([^\s#]++)[\s#←<–—:/-]*+(.*)")  # noqa: RUF001
ENTRY = re.compile(r"(\S+?):?(?:\s[\s|:–—-]*+(.*))?")  # noqa: RUF001
TASK = re.compile(r"((?:(?:npm|pnpm|yarn|bun)(?: run)?|make|just) [\w:.-]++)(?:\s[\s#|:–—-]*+(.*))?")  # noqa: RUF001
TREE = "the file tree"
ABOUT_DEPENDENCIES = re.compile(r"(?i)\b(?:stack|technolog\w+|dependencies|libraries|frameworks)\b")


class Entry(NamedTuple):
    """`source` is what shows it already; empty where nothing does, or where its remark says more.

    `path` is the file or folder that it names. A task is one `out_of` so many in its manifest.
    """

    lines: range
    source: str = ""
    name: str = ""
    path: str = ""
    out_of: int = 0


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[^\W_]+", text.lower()) if word not in PLAIN_WORDS}


def _is_a_label(remark: str) -> bool:
    return len(remark.split()) <= MOST_LABEL_WORDS and not TELLING.search(remark)


def _of_the_tree(guide: Guide, lines: range, name: str, remark: str) -> Entry:
    """A remark adds nothing if it repeats the name, with one word to qualify it, or the names in that folder."""
    tree, path = guide.atlas.tree, guide.existing(name)
    if path is None:
        return Entry(lines, name=name)
    inside = tree.entries(path) if tree.is_folder(path) else ()
    said, own = _stems(remark), _stems(name)
    news = said - own - _stems(" ".join(inside))
    is_idle = len(news) <= bool(said & _stems(paths.basename(path))) and not TELLING.search(remark)
    is_known = WELL_KNOWN.fullmatch(paths.basename(path)) and _is_a_label(remark)
    # A submodule that is not checked out shows nothing of itself.
    is_shown = tree.is_file(path) or bool(inside)
    return Entry(lines, TREE if is_shown and (is_idle or is_known) else "", name, path)


def drawn_entries(guide: Guide, fence: Fence) -> Iterator[Entry]:
    above: list[tuple[int, str]] = []
    for number, line in enumerate(fence.text.splitlines(), fence.line):
        found = TREE_LINE.fullmatch(line.rstrip())
        if found is None or found[2] in ("...", "…"):
            continue
        depth, name = len(found[1]), found[2]
        above = [(level, folder) for level, folder in above if level < depth]
        path = f"{above[-1][1].rstrip('/')}/{name}" if above else name
        # The first line may be the repository's own name.
        if number > fence.line or guide.existing(path):
            above.append((depth, path))
            yield _of_the_tree(guide, range(number, number + 1), path, found[3])


def path_entry(guide: Guide, block: Block) -> Entry:
    found = ENTRY.fullmatch(block.text)
    if found and ("/" in found[1] or paths.suffix(found[1])) and not found[1].endswith(".md"):
        return _of_the_tree(guide, lines_of(block), found[1], found[2] or "")
    return Entry(lines_of(block))


def task_entry(guide: Guide, block: Block) -> Entry:
    return _task(guide, lines_of(block), block.text)


def fenced_tasks(guide: Guide, fence: Fence) -> Iterator[Entry]:
    for number, line in enumerate(fence.text.splitlines(), fence.line):
        if line.strip():
            yield _task(guide, range(number, number + 1), line.strip())


def _task(guide: Guide, lines: range, text: str) -> Entry:
    found = TASK.fullmatch(text)
    if found is None or re.search(r" --?\w", text):
        return Entry(lines)
    project, words = guide.atlas.derive(Projects).today, found[1].rstrip(":").split()
    for need in BY_TOOL[words[0]].needs(project, words):
        tasks, name = project.nearest(need.noun, paths.ROOT), need.word.text
        if tasks and tasks.has(name) and _stems(found[2] or "") <= _stems(name):
            return Entry(lines, f"`{tasks.path}`", name, out_of=len(tasks.names))
    return Entry(lines)


def _declared(atlas: Atlas) -> dict[str, str]:
    """The manifest at the root that has each dependency, by its name without scope or host."""
    project, manifests = atlas.derive(Projects).today, filter(atlas.tree.is_file, BY_MANIFEST)
    found = (each for manifest in manifests for each in dependencies_in(project, manifest))
    return {paths.basename(each.name).lower(): each.manifest for each in found}


def dependency_entry(guide: Guide, block: Block) -> Entry:
    """What a well-known library is for is no news."""
    if ABOUT_DEPENDENCIES.search("".join(block.section[-1:])):
        label, _, rest = block.text.partition(": ")
        for text in (block.text, rest if len(label.split()) <= 2 else ""):
            name, _, remark = text.partition(" ")
            manifest = guide.atlas.derive(_declared).get(paths.basename(name.lower().strip(":,").removesuffix(".js")))
            if manifest and _is_a_label(remark):
                return Entry(lines_of(block), f"`{manifest}`", name)
    return Entry(lines_of(block))


def is_a_choice(guide: Guide, entry: Entry, entries: list[Entry]) -> bool:
    """Whether the listing picks this entry from many of its kind."""
    if not entry.path:
        return len(entries) < LEAST_NAMED_SHARE * entry.out_of
    tree, folder = guide.atlas.tree, paths.parent(entry.path)
    if WELL_KNOWN.fullmatch(paths.basename(entry.path)):
        return False
    inside = (paths.join(folder, name) for name in tree.entries(folder) if not name.startswith("."))
    siblings = {path for path in inside if tree.is_folder(path) == tree.is_folder(entry.path)}
    named = {path for each in entries if each.path for path in paths.lineage(each.path)}
    return len(siblings & named) < LEAST_NAMED_SHARE * len(siblings)
