"""PLACEHOLDER"""

from scopeatlas.api.analysis import Analysis


def new_diagnostic_ids(analysis: Analysis, since: str) -> frozenset[str]:
    """The ids of the diagnostics that a revision or stored report did not have."""
    return frozenset()
