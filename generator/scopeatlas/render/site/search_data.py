"""For the search: findings, paths, and the files' text as it is written, so that any line can be pasted."""

import re
from collections.abc import Iterator
from typing import Any

from scopeatlas.api.analysis import Analysis
from scopeatlas.model.document import Document
from scopeatlas.model.safe_text import visible
from scopeatlas.render.site.urls import Urls

# The whole index loads with the page. Past this many bytes, files that no agent loads give only their headings.
TEXT_BUDGET = 4_000_000
LETTER = re.compile(r"[^\W_]")


def search_data(analysis: Analysis, urls: Urls) -> dict[str, Any]:
    findings = [
        [
            item["id"],
            visible(item["title"]),
            visible(item.get("description", "")),
            urls.page("findings.html", item["id"]),
        ]
        for item in analysis.synthesis.document["findings"]
    ]
    loaded = analysis.atlas.loaded_by

    def remoteness(path: str) -> tuple[bool, bool]:
        return path not in loaded, analysis.files[path].kind in ("note", "bundled", "document")

    files, left, abridged = [], TEXT_BUDGET, 0
    for path in sorted(analysis.files, key=remoteness):
        document = analysis.documents[path]
        left -= len(document.text)
        if analysis.options.no_source:
            passages = []
        elif left >= 0 or path in loaded:
            passages = list(_passages(document))
        else:
            passages = [(heading.line, heading.text) for heading in document.headings]
            abridged += 1
        files.append([visible(path), urls.file(path), [(line, visible(text)) for line, text in passages]])
    return {"findings": findings, "files": files, "abridged": abridged}


def _passages(document: Document) -> Iterator[tuple[int, str]]:
    """Each line, but that those of one paragraph or list item stay together."""
    lines, ends, done = document.lines, {block.start_line: block.end_line for block in document.blocks}, 0
    for number, line in enumerate(lines, 1):
        if line and (number > done or number in ends) and LETTER.search(line):
            done = ends.get(number, number)
            yield number, " ".join((line if done == number else " ".join(lines[number - 1 : done])).split())
