"""How much a fault in a file matters, and to which agents."""

import re
from collections.abc import Iterable

from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import Severity
from scopeatlas.model.wording import listing

SAMPLE_FOLDER = re.compile(
    r"(?:^|/)_{0,2}(?:[\w.]+[-_])?(?:templates?|examples?|samples?|tests?|evals?|archived?|boilerplates?)_{0,2}/", re.I
)


def is_sample(path: str) -> bool:
    """Whether a file lies in a template, example or test, where it is not meant to work in place."""
    return SAMPLE_FOLDER.search(path) is not None


def weighed(path: str, *, is_weak: bool = False) -> Severity | None:
    """`info` for a sample or on weak evidence; otherwise the rule's own severity."""
    return "info" if is_weak or is_sample(path) else None


def readers(atlas: Atlas, path: str) -> set[str]:
    """The agents in use that load or list a file somewhere."""
    return {*atlas.loaded_by.get(path, ()), *atlas.listed_by.get(path, ())}


def in_order(agents: Iterable[str]) -> list[str]:
    return list(filter(set(agents).__contains__, AGENTS))


def titles(agents: Iterable[str]) -> str:
    return listing([AGENTS[agent].title for agent in in_order(agents)])


def sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."
