"""PLACEHOLDER"""

from collections.abc import Iterable

from scopeatlas.api.analysis import Analysis
from scopeatlas.render.plan import Page


def pages(analysis: Analysis) -> Iterable[Page]:
    return ()
