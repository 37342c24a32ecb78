"""Globs as regular expressions. wcmatch writes them with atomic groups, so none can backtrack."""

import re
from functools import lru_cache

from scopeatlas.model.limits import MAX_GLOB_CHARACTERS

WILDCARD = re.compile(r"[*?\[\\]")
NOTHING = re.compile(r"(?!)")


@lru_cache(maxsize=20_000)
def compile_glob(pattern: str) -> re.Pattern[str]:
    """Anchored at both ends and case-sensitive, with `**` and dot files. An overlong pattern matches nothing."""
    if len(pattern) > MAX_GLOB_CHARACTERS:
        return NOTHING
    from wcmatch import glob

    try:
        sources, _ = glob.translate(pattern, flags=glob.GLOBSTAR | glob.DOTGLOB | glob.FORCEUNIX | glob.CASE)
        return re.compile(sources[0]) if sources else NOTHING
    except re.error:
        return NOTHING
