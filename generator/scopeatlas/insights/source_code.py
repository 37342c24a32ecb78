"""PLACEHOLDER"""

from typing import Any

from scopeatlas.graph.atlas import Atlas


def source_code_report(atlas: Atlas) -> dict[str, Any] | None:
    return None
