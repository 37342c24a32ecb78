"""PLACEHOLDER"""

from typing import Any

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import Review
from scopeatlas.model.options import Options


def inventory_report(atlas: Atlas, review: Review, options: Options) -> dict[str, Any]:
    return {"context_inventory": {"files": [], "file_tokens": {}}}
