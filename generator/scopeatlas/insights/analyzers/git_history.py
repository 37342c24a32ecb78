"""The git history report (GIT): where work goes, where it is undone, and where instructions lag behind it."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.analyzers.problem_commits import problem_commits
from scopeatlas.insights.analyzers.work_areas import WorkAreas, governed_folder, named
from scopeatlas.insights.insight import Cause, Evidence, Insight, Remedy
from scopeatlas.insights.report import insight_report, timestamp
from scopeatlas.model import paths
from scopeatlas.model.history import DAY
from scopeatlas.model.wording import count
from scopeatlas.parse.redact import redacted
from scopeatlas.repo.activity import MOST_COMMITS, Change, changes_since

WINDOW_DAYS = 183
# A commit of more files is a release, a rename or a reformatting, and says nothing about any one of them.
SWEEPING = 50
BUSY_COMMITS = 10
BUSY_SHARE = 0.05
REPAIRS = 3
REPAIR_SHARE = 0.1
UNTOUCHED_DAYS = 90
MOVED_ON_COMMITS = 20
REASON_WORDS = {"revert": "A revert", "fixup": "A fix-up"}


def git_history_report(atlas: Atlas, *, name_people: bool = False) -> dict[str, Any] | None:
    history = atlas.history
    if history.head is None:
        return None
    end = history.head.timestamp
    changes = changes_since(history, end - WINDOW_DAYS * DAY, name_people=name_people)
    if not changes and history.git and "log" in history.git.failed:
        return None
    problems = problem_commits(changes)
    activity = Activity(atlas, changes)
    repairs = list(activity.repairs(problems))
    insights = [*activity.hot_spots(), *repairs, *activity.uncovered_areas(), *activity.left_behind(end)]
    metrics = {
        "commits_analyzed": len(changes),
        "authors_seen": len({change.person for change in changes}),
        "commit_authors_impacted": len({change.person for change in changes if change.sha in problems}),
        "problem_commits": [
            {"sha": change.sha, "author": redacted(change.author), "reason": problems[change.sha]}
            for change in changes
            if change.sha in problems
        ],
    }
    read = count(len(changes), "commit")
    description = (
        f"Read {read} of the six months up to the scanned commit, without merges and bots ({MOST_COMMITS:,} at most)."
        f" Documents, manifests, lock files and commits of over {SWEEPING} files count for no area."
    )
    if history.is_shallow:
        description += " The clone is shallow, so older commits may be missing."
    is_calm = len(changes) >= BUSY_COMMITS and not repairs
    fine = {"No area stands out for reverts and fix-ups": f"Checked {read} of the last six months."} if is_calm else {}
    time_range = f"{timestamp(max(end - WINDOW_DAYS * DAY, 0))[:10]} to {history.head.date}"
    return insight_report(atlas, "git_history", description, metrics, insights, time_range=time_range, fine=fine)


class Activity:
    def __init__(self, atlas: Atlas, changes: Sequence[Change]) -> None:
        self._atlas = atlas
        self._areas = WorkAreas(atlas)
        self._changes = [change for change in changes if len(change.files) <= SWEEPING]
        self._busy = max(BUSY_COMMITS, BUSY_SHARE * len(self._changes))
        self._by_area: dict[str, list[Change]] = defaultdict(list)
        for change in self._changes:
            for area in self._areas.touched_by(path for path in change.files if not _is_document(path)):
                self._by_area[area].append(change)

    def _share(self, number: int) -> str:
        return f"{number:,} of the last six months' {count(len(self._changes), 'commit')}"

    def hot_spots(self) -> Iterator[Insight]:
        touches = Counter(path for change in self._changes for path in self._areas.work_in(change.files))
        hot = [(path, n) for path, n in touches.most_common() if n >= self._busy and not _is_document(path)]
        if not hot:
            return
        yield Insight(
            subcategory="SCX-102",
            topic="hot-spots",
            title=f"Changes cluster in {_subject([path for path, _ in hot], 'file')}",
            description="Agents will edit these most, and their changes are the likeliest to collide with others.",
            evidence=[Evidence(path, f"Changed in {self._share(number)}.") for path, number in hot],
            areas=[path for path, _ in hot],
            impact=2,
            impact_reason="Frequent change is not a fault in itself.",
            effort=3,
            confidence="medium",
            cause=Cause(
                "Many features pass through the same few files.",
                "Give each feature its own module, so that the shared file only lists them.",
            ),
            remedy=Remedy(
                f"Tell agents how to change `{paths.basename(hot[0][0])}`",
                "Say in the nearest instruction file what belongs in it, what does not, and which test to run.",
                "add_rule",
            ),
        )

    def repairs(self, problems: dict[str, str]) -> Iterator[Insight]:
        for area, changes in self._by_area.items():
            repairs = [change for change in changes if problems.get(change.sha) in REASON_WORDS]
            if len(repairs) < max(REPAIRS, REPAIR_SHARE * len(changes)):
                continue
            reverts = sum(problems[change.sha] == "revert" for change in repairs)
            touches = Counter(path for change in repairs for path in self._areas.work_in(change.files))
            files = [path for path, n in touches.most_common(5) if n > 1 and paths.is_within(path, area)]
            yield Insight(
                subcategory="RAF-101",
                topic=f"repairs/{area}",
                title=f"{len(repairs):,} of {len(changes):,} recent commits in {named(area)} are reverts or fix-ups",
                description="Mistakes here are found after they are committed, by people and agents alike.",
                evidence=[_repair(change, problems[change.sha]) for change in repairs],
                areas=[area, *files],
                impact=4 if reverts >= REPAIRS else 3,
                impact_reason=f"{count(reverts, 'revert')} and {count(len(repairs) - reverts, 'fix-up')}.",
                effort=5,
                confidence="medium",
                cause=Cause(
                    "The checks that would catch these mistakes run late, or are not known to those who work here.",
                    "Run the area's tests and linter before each commit.",
                ),
                remedy=Remedy(
                    f"Name the checks to run before committing to {named(area)}",
                    "Read these commits for what went wrong, and put the command that would have caught it in a rule.",
                    "add_rule",
                ),
            )

    def uncovered_areas(self) -> Iterator[Insight]:
        busy = [area for area, changes in self._by_area.items() if len(changes) >= self._busy and area[0] != "."]
        bare = [area for area in busy if self._atlas.loaded_by and not self._areas.is_covered(area)]
        bare.sort(key=lambda area: -len(self._by_area[area]))
        if not bare:
            return
        yield Insight(
            subcategory="KCG-104",
            topic="uncovered-areas",
            title=f"No instruction covers the busy area {_subject(bare, 'area')}",
            description="No instruction file lies in it, no glob rule matches it, and no agent file names it.",
            evidence=[Evidence(area, f"Changed in {self._share(len(self._by_area[area]))}.") for area in bare],
            areas=bare,
            impact=3,
            impact_reason="The general instructions still apply, and may be enough.",
            effort=3,
            confidence="medium",
            cause=Cause(
                "The area grew after the instructions were written.",
                "Add a line to the root instructions with each new package or service.",
            ),
            remedy=Remedy(
                f"Describe `{bare[0]}` for agents",
                "Say what it is for, how to test it, and what differs from the rest of the repository.",
                "create_context",
            ),
        )

    def left_behind(self, end: int) -> Iterator[Insight]:
        behind = sorted(self._behind(end), key=lambda item: -item[0])
        if not behind:
            return
        files = [evidence.location for _, evidence in behind]
        yield Insight(
            subcategory="KCG-5",
            topic="left-behind",
            title=f"{_subject(files, 'instruction file')} went unchanged while the code moved on",
            description="Nothing here is known to be wrong, but much has changed since anyone edited the instructions.",
            evidence=[evidence for _, evidence in behind],
            areas=files,
            impact=3,
            impact_reason="Age is only a sign; the drift rules report what is certainly out of date.",
            effort=3,
            confidence="medium",
            cause=Cause(
                "Changing the code does not prompt anyone to read its instructions again.",
                "Ask in the pull request template whether the nearest instruction file still holds.",
            ),
            remedy=Remedy(
                f"Read `{files[0]}` against today's code",
                "Check its commands, paths and conventions, and delete what no longer helps.",
                "create_context",
            ),
        )

    def _behind(self, end: int) -> Iterator[tuple[int, Evidence]]:
        entries = [path for path, file in self._atlas.files.items() if file.kind == "entry"]
        times: dict[str, list[int]] = {governed_folder(path): [] for path in entries}
        for change in self._changes:
            parents = {paths.parent(path) for path in self._areas.work_in(change.files)}
            for folder in {above for parent in parents for above in paths.lineage(parent)} & times.keys():
                times[folder].append(change.timestamp)
        for folder_times in times.values():
            folder_times.sort()
        for path in entries:
            since = times[governed_folder(path)]
            # A file of a few lines points to another, and has no reason to change.
            is_candidate = len(since) >= MOVED_ON_COMMITS and len(self._atlas.documents[path].blocks) > 3
            last = self._atlas.history.last_commit(path) if is_candidate else None
            if last and end - last.timestamp >= UNTOUCHED_DAYS * DAY:
                later = len(since) - bisect_right(since, last.timestamp)
                if later >= MOVED_ON_COMMITS:
                    detail = f"Last changed {last.date}; at least {later:,} commits in its area since."
                    yield later, Evidence(path, detail)


def _repair(change: Change, reason: str) -> Evidence:
    return Evidence(change.sha[:12], f"{REASON_WORDS[reason]}, {timestamp(change.timestamp)[:10]}.")


def _is_document(path: str) -> bool:
    """Documents and data change along with everything else, and a typo fixed in one is no failure."""
    return paths.suffix(path) in (".md", ".mdc", ".mdx", ".rst", ".txt", ".json")


def _subject(places: Sequence[str], noun: str) -> str:
    return f"`{places[0]}` and {count(len(places) - 1, f'other {noun}')}" if len(places) > 1 else f"`{places[0]}`"
