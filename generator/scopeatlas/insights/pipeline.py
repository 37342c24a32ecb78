"""PLACEHOLDER"""

from typing import Any, NamedTuple

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import Review
from scopeatlas.model.options import Options


class Synthesis(NamedTuple):
    """`document` is `findings.json` without its `scopeatlas` key.

    `reports` are the insight reports that we wrote, by their path below `data/`. `remarks` are lines for stderr.
    """

    document: dict[str, Any]
    reports: dict[str, dict[str, Any]]
    remarks: list[str]


def synthesize_scan(atlas: Atlas, review: Review, inventory: dict[str, Any], options: Options) -> Synthesis:
    return Synthesis({"metadata": {}, "context_inventory": inventory["context_inventory"], "findings": []}, {}, [])
