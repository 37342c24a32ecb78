"""How much a fault in a file matters, and to which agents."""

import re
from collections.abc import Iterable

from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import Severity
from scopeatlas.model.wording import listing

SAMPLE_FOLDER = re.compile(
    r"(?:^|[-_.])(?:template|example|sample|asset|archived?|boilerplate|starter|scaffold)s?_*$"
    r"|^(?:example|sample)[-_]|^(?:_resources|presets?)$",
    re.I,
)
TEST_FOLDER = re.compile(r"(?:^|[-_])(?:test|eval)s?_*$", re.I)
# Below these, a folder bears the name of a skill or a topic, such as `write-tests`.
NAMED_BY_AUTHOR = re.compile(r"(?<=skills/)[^/]+|\.\w+/(?:rules|commands|agents|instructions)/.*")
TRANSLATION = re.compile(
    r"(?:^|/)(?:docs?|i18n|locales?|translations?)/(?:[a-z]{2}-[A-Z]{2}|de|es|fr|ja|ko|pt|ru|tr|vi|zh)/"
)
GUIDE_NAMES = {agent.entry for agent in AGENTS.values()}


def is_sample(path: str) -> bool:
    """Whether a file lies in a template, example, test or translation, where it is not meant to work in place."""
    if TRANSLATION.search(path):
        return True
    *folders, name = NAMED_BY_AUTHOR.sub("name", path).split("/")
    if name in GUIDE_NAMES:
        # `tests/AGENTS.md` and `examples/AGENTS.md` are about their folders. One inside a skill is its reference.
        own_folders = folders[:-1] if folders[-1:] == ["examples"] else folders
        return "skills" in folders[:-1] or any(map(SAMPLE_FOLDER.search, own_folders))
    return any(SAMPLE_FOLDER.search(folder) or TEST_FOLDER.search(folder) for folder in folders)


def severity_in(path: str, *, is_weak: bool = False) -> Severity | None:
    """`info` for a sample or on weak evidence; otherwise the rule's own severity."""
    return "info" if is_weak or is_sample(path) else None


def readers(atlas: Atlas, path: str) -> set[str]:
    """The agents in use that load or list a file somewhere."""
    return {*atlas.loaded_by.get(path, ()), *atlas.listed_by.get(path, ())}


def in_order(agents: Iterable[str]) -> list[str]:
    return list(filter(set(agents).__contains__, AGENTS))


def titles(agents: Iterable[str]) -> str:
    return listing([AGENTS[agent].title for agent in in_order(agents)])
