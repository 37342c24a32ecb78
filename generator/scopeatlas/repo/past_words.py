"""The lines that held given words in an earlier commit."""

from collections.abc import Collection

from scopeatlas.repo.history import History


def lines_with(history: History, revision: str, folder: str, words: Collection[str]) -> list[tuple[str, str]]:
    """The path and unredacted text of each such line. It reads all of `folder` as it was: ask sparingly."""
    options = ("-I", "-w", "-F", "-z", "--no-line-number", "--no-column", "--no-full-name", "--no-textconv")
    patterns = [part for word in sorted(words) for part in ("-e", word)]
    found = history.git and history.git.attempt("grep", *options, *patterns, revision, "--", folder)
    rows = (row.removeprefix(f"{revision}:").partition("\0") for row in (found or "").split("\n"))
    return [(path, text) for path, _, text in rows if text]
