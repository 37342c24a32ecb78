"""The counts of several people's log reports, added up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from msgspec import ValidationError, convert

from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.logs.hooks import HookTime
from scopeatlas.insights.logs.loading import AGENT_OF_TOOL
from scopeatlas.insights.logs.named import NameUse
from scopeatlas.insights.synthesis.inputs import Report
from scopeatlas.model.data import mapping, sequence

Record = TypeVar("Record")


class Use(NamedTuple):
    """`sessions` had the chance, and `used` of them took it."""

    used: int
    sessions: int


class Pooled:
    """Reports of other tools, and metrics of another shape, add nothing."""

    def __init__(self, reports: Iterable[Report]) -> None:
        self.reports = [each for each in reports if each.source == "agent_logs" and "skills_used" in each.metrics]

    def counts(self, metric: str) -> Counter[str]:
        total = Counter[str]()
        for report in self.reports:
            total.update({key: n for key, n in mapping(report.metrics.get(metric)).items() if isinstance(n, int)})
        return total

    def sessions_of(self, agents: Sequence[str], metric: str = "sessions_by_tool") -> int:
        return sum(number for tool, number in self.counts(metric).items() if AGENT_OF_TOOL.get(tool) in agents)

    def files(self, atlas: Atlas) -> dict[str, Use]:
        """Each instruction file that a logged agent can load, by the sessions that record what they load."""
        loaded = self.counts("files_loaded")
        chances = {path: self.sessions_of(by, "sessions_recording_loads") for path, by in atlas.loaded_by.items()}
        return {path: Use(loaded[path], max(n, loaded[path])) for path, n in chances.items() if n or loaded[path]}

    def skills(self, atlas: Atlas) -> dict[str, Use]:
        used = self.counts("skills_used")
        own = (path for path, file in atlas.files.items() if file.kind == "skill" and file.standing == "project")
        chances = {path: self.sessions_of(atlas.listed_by.get(path, ())) for path in own}
        return {path: Use(used[path], max(n, used[path])) for path, n in chances.items() if n or used[path]}

    def names(self) -> dict[tuple[str, str], Use]:
        """By the instruction file and the name's key."""
        uses: dict[tuple[str, str], Use] = {}
        for name in self._records("names_used", NameUse):
            used, sessions = uses.get((name.path, name.key), (0, 0))
            uses[name.path, name.key] = Use(used + name.used, sessions + name.sessions)
        return uses

    def hooks(self) -> list[HookTime]:
        """One for each hook and person: medians do not add up, and machines differ."""
        return sorted(self._records("hook_times", HookTime), key=lambda time: -time.total_ms)

    def _records(self, metric: str, shape: type[Record]) -> Iterator[Record]:
        for report in self.reports:
            for item in sequence(report.metrics.get(metric)):
                with suppress(ValidationError):
                    yield convert(item, shape)
