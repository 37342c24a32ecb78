"""Bytecode, caches and leftovers in a skill's folder."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import at
from scopeatlas.model.wording import count
from scopeatlas.rules.loading.standing import severity_in
from scopeatlas.rules.rule import Fault, Rule

ARTIFACT = re.compile(
    r"/(?:(?:__pycache__|node_modules|__MACOSX|\.(?:venv|tox|ipynb_checkpoints|(?:pytest|mypy|ruff)_cache))/"
    r"|(?:\.DS_Store|Thumbs\.db|\.coverage|\.eslintcache)$)|\.egg-info/|\.(?:py[co]|class|o|swp|orig|tsbuildinfo)$"
)


def check(atlas: Atlas) -> Iterator[Fault]:
    every = atlas.tree.files
    found: dict[str, dict[str, None]] = {}
    for skill in (file.skill for file in atlas.files.values() if file.kind == "skill" and file.skill):
        for folder in ("assets", "references", "scripts") if skill == paths.ROOT else (skill,):
            for path in every[bisect_left(every, f"{folder}/") : bisect_left(every, f"{folder}0")]:
                if artifact := ARTIFACT.search(path, len(folder)):
                    found.setdefault(path[: artifact.end()], {})[path] = None
    tracked = set(atlas.tree.tracked_files()) if found else set()
    for place, files in found.items():
        if committed := [path for path in files if path in tracked]:
            what = (
                f"`{place}` holds {count(len(committed), 'generated file')}"
                if place.endswith("/")
                else "This is a generated file"
            )
            yield Fault(
                f"{what}, committed in a skill and so copied to everyone who installs it.",
                [at(committed[0])],
                suggestion=f"Run `git rm -r --cached {place}`, and add it to `.gitignore`.",
                severity=severity_in(place),
            )


RULE = Rule("warning", check)
