"""The insight reports that a synthesis starts from."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from scopeatlas.insights.json_files import as_number
from scopeatlas.model.data import mapping
from scopeatlas.model.tally import Tally


class Report(NamedTuple):
    """`file` is the path by which `findings.json` names it."""

    file: str
    content: dict[str, Any]

    @property
    def metadata(self) -> dict[str, Any]:
        return mapping(self.content["metadata"])

    @property
    def source(self) -> str:
        return str(self.metadata["data_source"])

    @property
    def is_second_reader(self) -> bool:
        """Whether its insights are a model's judgement, which counts only with verified quotations."""
        return self.metadata.get("second_reader") is True

    @property
    def scope(self) -> dict[str, Any]:
        return mapping(self.metadata.get("scope"))

    @property
    def metrics(self) -> dict[str, Any]:
        return mapping(self.scope.get("metrics"))

    def number(self, metric: str) -> int | None:
        value = as_number(self.metrics.get(metric))
        return int(value) if value is not None and value == int(value) else None


class Inputs(NamedTuple):
    """`rejected` maps report files to their faults, and `absent` sources to why no report was written."""

    reports: Sequence[Report]
    rejected: Mapping[str, str] = {}
    absent: Mapping[str, str] = {}


def context_report(reports: Sequence[Report]) -> Report | None:
    """The first that Scopeatlas wrote on the agent context."""
    return next((report for report in reports if report.number("agent_files") is not None), None)


def has_no_context(reports: Sequence[Report]) -> bool:
    context = context_report(reports)
    return context is not None and not (context.number("agent_files") or context.number("shipped_files"))


def claims_of(reports: Sequence[Report]) -> Tally | None:
    """None where no report counted them."""
    context = context_report(reports)
    numbers = [context and context.number(f"claims_{verdict}") for verdict in Tally.__struct_fields__]
    return None if None in numbers else Tally(*(int(number or 0) for number in numbers))
