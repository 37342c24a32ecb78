"""PLACEHOLDER"""

from scopeatlas.api.analysis import Analysis


def note_markdown(analysis: Analysis, path: str) -> str:
    """A note's body as plain Markdown, with its wikilinks written as links from the root."""
    return analysis.published(path).body
