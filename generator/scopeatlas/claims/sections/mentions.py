"""Finds where an instruction cites a section of a document without a link to it, as in `AGENTS.md § Testing`."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from scopeatlas.claims.paths.bases import by_suffix
from scopeatlas.claims.sighting import Sighting
from scopeatlas.claims.sources import Source
from scopeatlas.model import paths
from scopeatlas.model.document import Block
from scopeatlas.repo.tree import Tree

# An `open` title runs on into its sentence, so only a heading can show where it ends.
Form = Literal["title", "open", "number"]

FILE = r"(?<![\w./-])(?P<file>[\w./-]+\.md)(?![\w/-])"
QUOTED = r"[\"“«] ?(?:#++ )?(?P<title>[^\"“”«»\n]{3,100}?) ?[\"”»]"
SECTION = r"(?:§ ?|[Ss]ection:? )"
CITATIONS = (
    re.compile(rf"{FILE},? (?:[\u2014\u2013-] )?\(?(?:{SECTION}|[→>] |under |(?<=\()){QUOTED}"),
    re.compile(rf"{FILE},? (?:[\u2014\u2013-] )?\(?{SECTION}(?P<number>\d{{1,2}}+(?:\.\d{{1,2}}+)*+)(?![\w-])"),
    re.compile(rf"{FILE},? \(?§ ?(?P<open>[^\W\d][^.,;:()|\u2014→§]{{2,100}}+)"),
    re.compile(rf"{FILE}#(?P<title>[a-z][\w-]{{2,100}}+)(?<!section)(?<!anchor)"),
    re.compile(rf"{QUOTED} section (?:of|in) {FILE}"),
)
SIGNS = ("§", '"', "“", "«", "ection", ".md#")
OF_ANOTHER = ("its ", "their ", "'s ", "\u2019s ")
MOST_NAMESAKES = 20


class Citation(NamedTuple):
    """`files` are those that the name may mean, the likeliest first."""

    seen: Sighting
    form: Form
    files: list[str]


def citations_in(tree: Tree, source: Source) -> Iterator[Citation]:
    for block in source.document.blocks:
        if ".md" in block.text and any(map(block.text.__contains__, SIGNS)):
            for match in (match for wording in CITATIONS for match in wording.finditer(block.text)):
                form: Form = next(one for one in ("title", "open", "number") if one in match.re.groupindex)
                is_anothers = block.text.endswith(OF_ANOTHER, 0, match.start("file"))
                if not is_anothers and (files := _files_meant(tree, source, block, match["file"])):
                    yield Citation(Sighting(source, block, match.start(form), match[form]), form, files)


def _files_meant(tree: Tree, source: Source, block: Block, written: str) -> list[str]:
    """The label of a link means its target. With a fragment, that link is checked itself."""
    lines = range(block.start_line, block.end_line + 1)
    targets = [link.target for link in source.document.links if link.line in lines and written in link.label]
    if any("#" in target or "://" in target for target in targets):
        return []
    readings = (paths.normalize(base, name) for name in targets or [written] for base in source.home)
    found = [path for path in dict.fromkeys(readings) if path and tree.is_file(path)]
    namesakes = [] if targets else by_suffix(tree.by_name, written)
    if len(namesakes) > MOST_NAMESAKES or not (found or len(namesakes) == 1):
        return found
    return list(dict.fromkeys([*found, *filter(tree.is_file, namesakes)]))
