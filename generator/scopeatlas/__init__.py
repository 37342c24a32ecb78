"""Map what each coding agent loads at each path of a repository.

Only the names in `__all__` are the public interface; the subpackages are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from scopeatlas.model.version import VERSION as __version__

if TYPE_CHECKING:
    from scopeatlas.api.analysis import Analysis, analyze
    from scopeatlas.model.chain import Chain
    from scopeatlas.model.diagnostic import Diagnostic
    from scopeatlas.model.errors import ScopeatlasError

__all__ = ["Analysis", "Chain", "Diagnostic", "ScopeatlasError", "__version__", "analyze"]

# Imported on first use, so that a command loads only what it needs.
_HOMES = {
    "Analysis": "api.analysis",
    "analyze": "api.analysis",
    "Chain": "model.chain",
    "Diagnostic": "model.diagnostic",
    "ScopeatlasError": "model.errors",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'scopeatlas' has no attribute '{name}'")
    return getattr(import_module(f"scopeatlas.{_HOMES[name]}"), name)
