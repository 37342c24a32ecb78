"""Text between tags such as `<rules>`, or in a fence around the whole file.

Markdown takes it for HTML or code, while an agent reads it like any other.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from scopeatlas.model.document import Document
from scopeatlas.model.limits import PastLimitError
from scopeatlas.model.slugs import github_slugs

TAG_LINE = re.compile(r"\s*+</?[A-Za-z][\w-]*+(?:\s[^<>]*+)?>\s*+")
OPENS_NO_INSTRUCTION = re.compile(
    r"(?i)\s*+<(script|style|pre|svg|table|p|div"
    r"|(?:[a-z]++[-_]){0,3}(?:example|sample|template|output|response|format|bad|wrong)s?(?:[-_]\w++)?)[\s>]"
)
# An editor's chat shows a file in such a fence, which is then saved with it.
OUTER_FENCE = re.compile(r"(\s*+)(`{3,}+)(?:instructions|prompt|skill|chatagent|chatmode) *+\n")


def unwrapped(document: Document) -> Document:
    """Parsed as if the lines that only wrap text were blank, so that every place stays as it is."""
    lines, blanked = _lines_and_wrapping(document)
    if not blanked:
        return document
    from scopeatlas.parse.markdown import Outline

    for index in blanked:
        lines[index] = ""
    try:
        outline = Outline("\n".join(lines))
    except PastLimitError:
        return document
    # A comment or a code block that is left open between the tags would swallow what follows them.
    starts = {block.start_line for block in outline.blocks}
    if not (outer_fence(document) or starts.issuperset(block.start_line for block in document.blocks)):
        return document
    blocks, headings, fences = tuple(outline.blocks), tuple(outline.headings), tuple(outline.fences)
    return replace(document, blocks=blocks, headings=headings, fences=fences, links=tuple(outline.links))


def with_wrapped_links(document: Document) -> Document:
    """They belong to none of its blocks. Wrapped headings become anchors, to which they may lead."""
    opened = unwrapped(document) if "](" in document.text else document
    if opened is document:
        return document
    wrapped = (replace(link, block=-1) for link in opened.links)
    links = {(link.line, link.column): link for link in (*wrapped, *document.links)}
    slugs = github_slugs(heading.text for heading in opened.headings)
    return replace(
        document, links=tuple(map(links.__getitem__, sorted(links))), html_anchors=(*document.html_anchors, *slugs)
    )


def outer_fence(document: Document) -> tuple[int, ...]:
    """The indexes of its two lines, if the file has one."""
    opening = OUTER_FENCE.match(document.text)
    if not (opening and (text := document.text.rstrip()).endswith(f"\n{opening[2]}")):
        return ()
    # A file may also just start with one sample and end with another.
    languages = re.findall(rf"^ *+{opening[2]}`*+ *+(\S?)", text[opening.end() :], re.M)
    is_closed_last = len(languages) % 2 and not any(languages[1::2])
    return (opening[1].count("\n"), text.count("\n")) if is_closed_last else ()


def with_wrapping_set_off(document: Document) -> str:
    """The body of one that `unwrapped` changes, so that a page renders what is wrapped and shows the tags."""
    lines, wrapping = _lines_and_wrapping(document)
    for index in outer_fence(document):
        lines[index] = ""
    for index in filter(lambda index: TAG_LINE.fullmatch(lines[index]), wrapping):
        lines[index] = f"\n{lines[index]}" + ("" if OPENS_NO_INSTRUCTION.match(lines[index]) else "\n")
    return "\n".join(lines)


def _lines_and_wrapping(document: Document) -> tuple[list[str], list[int]]:
    if fence := outer_fence(document):
        return document.body.split("\n"), list(fence)
    lines = document.body.split("\n") if document.html_lines else []
    return lines, [index for first, last in document.html_lines for index in _wrapping(lines, range(first - 1, last))]


def _wrapping(lines: Sequence[str], block: range) -> Iterator[int]:
    """The tags of a block of HTML, and the samples that it holds."""
    opening = lines[block.start]
    if len(block) == 1 or opening.lstrip().startswith(("<!", "<?")) or OPENS_NO_INSTRUCTION.match(opening):
        return
    awaited = ""
    for index in block:
        if not awaited and (sample := OPENS_NO_INSTRUCTION.match(lines[index])):
            awaited = f"</{sample[1]}>"
        if awaited or TAG_LINE.fullmatch(lines[index]):
            yield index
        awaited = "" if awaited in lines[index] else awaited
