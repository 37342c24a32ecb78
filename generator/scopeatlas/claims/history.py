"""The main evidence against a claim: it held when its line was written, and does not now."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from itertools import filterfalse
from typing import NamedTuple

from scopeatlas.code.definitions import definitions
from scopeatlas.code.renames import IDENTIFIER, differing_part, renames
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.document import Document
from scopeatlas.model.history import Commit
from scopeatlas.model.needles import has_whole
from scopeatlas.parse.document import parse_document
from scopeatlas.parse.redact import redacted
from scopeatlas.repo.cache import digest
from scopeatlas.repo.history import DOCUMENT_ENDINGS
from scopeatlas.repo.past_tree import PastTree
from scopeatlas.repo.tree import Tree

# One of these in the place of a name means that it was dropped.
NO_VALUE = frozenset({"undefined", "null", "None", "nil", "nullptr", "true", "false", "True", "False"})
PLAIN_NAME = re.compile(r"@?\w[\w:./-]*+")
MOST_MOVES = 8
MOST_VERSIONS = 200
MOST_ON_OTHER_BRANCHES = 30
# A commit that rewrites more documents than this is a sweep, and no move of a passage.
MOST_DOCUMENTS_SEARCHED = 400


class Loss(NamedTuple):
    """`commit` took a name out of `path`. It is None for an uncommitted change, or if no one commit is known to.

    That commit gave it the name `at_first`, if the `successor` came later.
    """

    commit: Commit | None = None
    successor: str | None = None
    path: str = ""
    at_first: str = ""

    def __str__(self) -> str:
        if self.successor and self.at_first:
            return f"renamed to `{self.at_first}` in {self.commit}, and later to `{self.successor}`"
        what = f"renamed to `{self.successor}`" if self.successor else "removed"
        return f"{what} in {self.commit}" if self.commit else what


class Past:
    """Get it with `atlas.derive(Past)`. No answer depends on which other questions were asked."""

    def __init__(self, atlas: Atlas) -> None:
        self._today = atlas.tree
        self._context = atlas.files
        self._history = atlas.history
        self._tree = lru_cache(256)(lambda sha: PastTree(self._history, sha))
        self._text = lru_cache(2048)(self._history.text_at)
        self._renames = lru_cache(64)(renames)
        self._taken_out = cache(self._lines_taken_out)
        self._versions = cache(self._lost_words)
        self._dated = cache(self._recall_dates)
        self._pedigree = cache(self._name_versions)

    def tree(self, commit: Commit) -> Tree:
        return self._tree(commit.sha)

    def text(self, commit: Commit, path: str) -> str:
        return self._text(commit.sha, path)

    def change(self, commit: Commit, path: str) -> tuple[str, str]:
        """The text before and after it."""
        return self._text(f"{commit.sha}^", path), self._text(commit.sha, path)

    def document(self, commit: Commit, path: str) -> Document:
        """As Markdown, and through symlinks."""
        return parse_document(self.tree(commit).read_text(path).encode(), "markdown")

    def witnesses(self, path: str, text: str) -> list[Commit]:
        """The commits at which to ask whether a claim held.

        They are the one in which `path` came to say `text`, the last that edited that file, and the `--since` base.
        """
        history, dates = self._history, self._dated(path, text)
        if not dates and (former := self._left_uncommitted(path, text)):
            path, dates = former, self._dated(former, text)
        at_base = history.base if history.base and has_whole(self._text(history.base.sha, path), text) else None
        return list(dict.fromkeys(filter(None, (*dates, at_base))))

    def is_older_than(self, commit: Commit, path: str) -> bool:
        """Whether it came before the file was made. The words that it witnesses then stood in another."""
        return any(birth < self._history.index_of(commit) < 0 for birth in self._history.changes_of(path)[-1:])

    def written(self, path: str, text: str) -> Commit | None:
        return next(iter(self._dated(path, text)), None)

    def _recall_dates(self, path: str, text: str) -> list[Commit]:
        if not (self._history.changes_of(path) and self._is_committed(path, text)):
            return []
        question = f"written {self._pedigree(path)} {digest(text.encode())}"
        return self._history.recall(question, list[Commit], lambda: self._search(path, text))

    def _is_committed(self, path: str, text: str) -> bool:
        return self._history.head is not None and has_whole(self._text(self._history.head.sha, path), text)

    def _name_versions(self, path: str) -> str:
        """The newest alone would not do, as a merge brings older ones."""
        shas = (self._history.commits[index].sha.encode() for index in self._history.changes_of(path))
        return f"{digest(*shas)} {path}"

    def _search(self, path: str, text: str) -> list[Commit]:
        """When it was written, and last edited. Reformatting does not make a line younger, nor does moving it."""
        history, dates = self._history, list[Commit]()
        newest = -len(history.commits)
        for _ in range(MOST_MOVES):
            versions = history.changes_of(path)
            having = self._run_with(path, text, versions[bisect_left(versions, newest) :])
            if not having:
                break
            dates = [history.commits[having[-1]], dates[-1] if dates else history.commits[having[0]]]
            newest = having[-1] + 1
            source = self._moved_from(path, text, having[-1])
            if source is None:
                break
            path = source
        return dates

    def _run_with(self, path: str, text: str, versions: list[int]) -> list[int]:
        """The newest versions that have it. After a merge, those of another branch may come before them."""

        def lacks(index: int) -> bool:
            return not has_whole(self._text(self._history.commits[index].sha, path), text)

        first = next(filterfalse(lacks, versions[:MOST_ON_OTHER_BRANCHES]), None)
        if first is None:
            return []
        versions = versions[versions.index(first) :]
        return versions[: bisect_left(versions, True, lo=1, key=lacks)]

    def _left_uncommitted(self, path: str, text: str) -> str | None:
        """The agent file that lost it in a change that is not committed yet."""
        if self._is_committed(path, text):
            return None
        losers = (other for other in self._changed_documents if self._is_committed(other, text))
        return next((other for other in losers if not has_whole(self._today.read_text(other), text)), None)

    @cached_property
    def _changed_documents(self) -> list[str]:
        changed = self._today.differing_from(self._history.commits[0].sha) if self._history.commits else []
        documents = [path for path in changed if path.endswith(DOCUMENT_ENDINGS)]
        found = [path for path in documents if path in self._context or not self._today.exists(path)]
        return found if len(found) <= MOST_DOCUMENTS_SEARCHED else []

    def _moved_from(self, path: str, text: str, index: int) -> str | None:
        sha, documents = self._history.commits[index].sha, self._history.documents_changed_in(index)
        others = documents if len(documents) <= MOST_DOCUMENTS_SEARCHED else ()
        losers = (other for other in others if other != path and has_whole(self._taken_out(sha, other), text))
        return next((other for other in losers if not has_whole(self._text(sha, other), text)), None)

    def _lines_taken_out(self, sha: str, path: str) -> str:
        before = self._text(f"{sha}^", path)
        kept = set(self._text(sha, path).split("\n")) if before else ()
        return "\n".join(line for line in before.split("\n") if line not in kept)

    def last_with(self, path: str, name: str) -> tuple[Commit, str] | None:
        """The newest commit in which a file had a name, however long ago, and its path there."""
        if not self._history.changes_of(path):
            return None
        question = f"last with {self._pedigree(path)} {name}"
        found = self._history.recall(question, list[tuple[Commit, str]], lambda: self._with(path, name))
        return found[0] if found else None

    def _with(self, path: str, name: str) -> list[tuple[Commit, str]]:
        return next(([(commit, then)] for commit, then, words in self._versions(path) if name in words), [])

    def _lost_words(self, path: str) -> list[tuple[Commit, str, set[str]]]:
        """For each version of a file, newest first, its path and the words that no later one has."""
        history, known, found = self._history, set[str](), list[tuple[Commit, str, set[str]]]()
        newest, known_lines = -len(history.commits), set[str]()
        for _ in range(MOST_MOVES):
            versions = [index for index in history.changes_of(path) if index >= newest][: MOST_VERSIONS - len(found)]
            for commit in map(history.commits.__getitem__, versions):
                lines = set(history.text_at(commit.sha, path).split("\n")) - known_lines
                found.append((commit, path, set(IDENTIFIER.findall("\n".join(lines))) - known))
                known |= found[-1][2]
                known_lines |= lines
            moves = history.moves_in(found[-1][0]) if versions and len(found) < MOST_VERSIONS else {}
            former = next((old for old, new in moves.items() if new == path), None)
            if former is None:
                break
            path, newest = former, versions[-1] + 1
        return found

    def loss(
        self,
        path: str,
        name: str,
        witness: Commit,
        word: re.Pattern[str] = IDENTIFIER,
        has: Callable[[str], bool] | None = None,
    ) -> Loss:
        """How a file that had `name` at `witness` lost it. `has` tells that of a text better than a search can."""
        history, oldest = self._history, self._history.index_of(witness)
        holds = has or (lambda text: has_whole(text, name))
        for _ in range(MOST_MOVES):
            versions = history.changes_of(path)
            since = bisect_left(versions, oldest)
            committed = self._text(history.head.sha, path) if history.head else ""
            place = bisect_left(
                versions, True, hi=since, key=lambda index: holds(self.text(history.commits[index], path))
            )
            if holds(committed):
                return Loss(None, self._successor(committed, self._today.read_text(path), name, word))
            if place == 0:
                break
            commit = history.commits[versions[place - 1]]
            before, after = self.change(commit, path)
            if not after and (moved := history.moves_in(commit).get(path)):
                path, oldest, after = moved, history.index_of(commit), self._text(commit.sha, moved)
            if not holds(before):
                break
            if not holds(after):
                return Loss(commit, self._successor(before, after, name, word), path)
        # A merge took it out, or a commit that a shallow clone lacks. Over such a span, anything may take its line.
        before, after = self.text(witness, path), self._today.read_text(path)
        successor = self._successor(before, after, name, word)
        return Loss(None, successor if successor and _goes_on_alike(before, after, name, successor) else None)

    def followed(self, loss: Loss, word: re.Pattern[str]) -> Loss:
        """Through the later renames of its successor in the same file."""
        last = loss
        for _ in range(MOST_MOVES):
            if not (last.commit and last.successor) or has_whole(self._today.read_text(last.path), last.successor):
                break
            later = self.loss(last.path, last.successor, last.commit, word)
            if not later.successor:
                break
            last = later
        return loss if last is loss else loss._replace(successor=last.successor, at_first=loss.successor or "")

    def _successor(self, before: str, after: str, name: str, word: re.Pattern[str]) -> str | None:
        question = f"successor {digest(before.encode())} {digest(after.encode())} {word.pattern} {name}"
        return self._history.recall(question, str, lambda: self._compared(before, after, name, word) or "") or None

    def _compared(self, before: str, after: str, name: str, word: re.Pattern[str]) -> str | None:
        found = self._renames(*differing_part(before, after), word).get(name)
        if not found or found in NO_VALUE or has_whole(before, found) or not can_be_written(found):
            return None
        # `Dialog` became `Ui::Dialog`, and not `Ui`.
        became_a_prefix = f"{found}::" in after and f"{name}::" not in before
        return None if became_a_prefix or _became_a_local(before, after, name, found) else found


def can_be_written(name: str) -> bool:
    """A name from source text or a manifest is not redacted, and may hold markup or a second command."""
    return bool(PLAIN_NAME.fullmatch(name)) and redacted(name) == name


def _goes_on_alike(before: str, after: str, old: str, new: str) -> bool:
    """Whether the lines that first have the name, and the next, differ in nothing else."""
    then, now = (text.partition(new)[2].split("\n", 2)[:2] for text in (before.replace(old, new), after))
    return then == now


def _became_a_local(before: str, after: str, old: str, new: str) -> bool:
    """Where a constant gave way to a function, its former users each hold the result in a variable."""
    is_local = any(f"{indent}{word} {new} = " in after for indent in ("  ", "\t") for word in ("const", "let", "var"))
    return is_local and any(definitions(before, [old])) and not any(definitions(after, [new]))
