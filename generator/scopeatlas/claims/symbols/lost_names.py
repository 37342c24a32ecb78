"""Which files had the names that today's code lacks, at the commits that should know them. Asked in one batch."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import chain
from typing import NamedTuple

from scopeatlas.code.live_names import USES, Names, Use, use_of
from scopeatlas.code.roles import role_of
from scopeatlas.code.words import is_our_output, is_primary, is_searched
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.grouping import grouped
from scopeatlas.model.history import Commit
from scopeatlas.repo.memo import Lacking, Memo
from scopeatlas.repo.objects import Objects
from scopeatlas.repo.parallel import map_in_processes
from scopeatlas.repo.past_versions import Version, past_versions

# No other file can use what such a one defines, and they are half of all that would be read.
SPEC_FILE = re.compile(r"\.(?:test|spec)\.[cm]?[jt]sx?$")
MOST_TRACES = 12
VERSIONS_PER_BATCH = 500


class Trace(NamedTuple):
    path: str
    use: Use


class Question(NamedTuple):
    """With `is_primary_only`, tests and mocks still have the name, and so cannot show that it was lost."""

    commit: Commit
    name: str
    is_primary_only: bool

    def __str__(self) -> str:
        return f"holders {self.commit.sha} {self.name} {self.is_primary_only}"


class Traces(NamedTuple):
    """`found` has the strongest first. `lacking` are files that could have had the name; None if git cannot tell."""

    found: list[Trace]
    lacking: Lacking | None


def traces_of(atlas: Atlas, questions: Iterable[Question]) -> Mapping[Question, Traces]:
    memo = atlas.history.memo
    answers = {question: _recalled(memo, question) for question in set(questions)}
    for question, (found, lacking) in _search(atlas, [one for one in answers if answers[one] is None]).items():
        # Files that were taken to be as in `HEAD` may have had the name as well.
        if not (atlas.tree.absent or atlas.tree.may_hide_edits):
            memo.put(str(question), found, lacking)
        answers[question] = Traces(found, lacking)
    return {question: answer or Traces([], None) for question, answer in answers.items()}


def _recalled(memo: Memo, question: Question) -> Traces | None:
    kept = memo.get(str(question), list[Trace])
    return kept and Traces(*kept)


def _search(atlas: Atlas, questions: list[Question]) -> dict[Question, tuple[list[Trace], Lacking]]:
    """Only a version that differs from today's can have a name that today's code lacks. Empty if git cannot tell."""
    if not questions:
        return {}
    history = atlas.history
    commits = sorted({question.commit for question in questions}, key=lambda one: (-history.index_of(one), one.sha))
    steps = {commit: step for step, commit in enumerate(commits)}
    by_name = grouped((question.name, question) for question in questions)
    versions = past_versions(atlas.tree, commits, _is_wanted)
    if versions is None:
        return {}
    names, lacking = Names(by_name), [dict[str, str]() for _ in commits]
    found: dict[Question, list[Trace]] = {question: [] for question in questions}
    batches = [versions[start : start + VERSIONS_PER_BATCH] for start in range(0, len(versions), VERSIONS_PER_BATCH)]
    searched = map_in_processes(partial(_uses, history.objects, names), batches, len(batches) // 2)
    for version, uses in zip(versions, chain.from_iterable(searched), strict=True):
        for at_step in lacking[version.first : version.last + 1] if uses is None else ():
            at_step[version.blob] = version.path
        for name, use in uses or ():
            for question in by_name[name]:
                is_counted = is_primary(version.path) or not question.is_primary_only
                if is_counted and version.first <= steps[question.commit] <= version.last:
                    found[question].append(Trace(version.path, use))
    return {one: (sorted(found[one], key=_rank)[:MOST_TRACES], lacking[steps[one.commit]]) for one in found}


def _uses(objects: Objects, names: Names, versions: list[Version]) -> list[list[tuple[str, Use]] | None]:
    """For each version, the names that it has; None where the clone lacks it."""
    found: list[list[tuple[str, Use]] | None] = []
    for version, content in zip(versions, objects.read_all([one.blob for one in versions]), strict=True):
        text = content if isinstance(content, bytes) and not is_our_output(version.path, content) else b""
        uses = [(name, use) for name in names.in_content(text) if (use := use_of(version.path, text, name))]
        found.append(None if content is None else uses)
    return found


def _is_wanted(path: str) -> bool:
    return is_searched(path) and not SPEC_FILE.search(path) and role_of(path) not in ("vendored", "fixture")


def _rank(trace: Trace) -> tuple[object, ...]:
    return not is_primary(trace.path), USES.index(trace.use), trace.path
