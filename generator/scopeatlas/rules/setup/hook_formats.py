"""Whose format a file of hooks is in."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from scopeatlas.agents.agent import Agent
from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.places import MANIFESTS
from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile
from scopeatlas.model.data import mapping, sequence
from scopeatlas.model.document import Document
from scopeatlas.parse.setup import hook_table

FORMATS = {agent.id: agent.hooks for agent in AGENTS.values() if agent.hooks}
EVENTS = {agent: hooks.events for agent, hooks in FORMATS.items()}
FOLDERS = {hooks.folder: agent for agent, hooks in FORMATS.items()}
# A subagent in a plugin that has one of these endings is in the format of that agent, whoever's plugin it is.
SUBAGENT_ENDINGS = tuple(
    ending for agent in MANIFESTS.values() for ending, kind in AGENTS[agent].endings.items() if kind == "subagent"
)
NOT_EVENTS = frozenset(option for hooks in FORMATS.values() for option in hooks.options)


class HookFile(NamedTuple):
    """`agents` has several members for a plugin that several agents can install."""

    path: str
    document: Document
    agents: list[str]
    events: dict[str, Any]

    def line(self, *keys: str | int) -> int:
        return (
            self.document.header_line("hooks")
            if self.document.is_markdown
            else self.document.value_line("hooks", *keys)
        )

    def entries(self) -> Iterator[tuple[str, int, dict[str, Any]]]:
        """Each matcher group or bare handler, with its event and position."""
        for event, entries in self.events.items():
            yield from ((event, position, mapping(entry)) for position, entry in enumerate(sequence(entries)))

    def handlers(self) -> Iterator[tuple[str, tuple[str | int, ...], dict[str, Any]]]:
        """Each handler, with its event and the keys that lead from there to it."""
        for event, position, entry in self.entries():
            if "hooks" not in entry:
                yield event, (position,), entry
            for index, handler in enumerate(sequence(entry.get("hooks"))):
                yield event, (position, "hooks", index), mapping(handler)


def hook_files(atlas: Atlas) -> Iterator[HookFile]:
    for file, document in atlas.texts():
        table = hook_table(document) if file.kind in ("config", "plugin", "skill", "subagent") else {}
        if events := {name: value for name, value in table.items() if name not in NOT_EVENTS and name[:1].isalpha()}:
            yield HookFile(file.path, document, _agents(atlas, file), events)


def sole_reader(atlas: Atlas, file: ContextFile) -> Agent | None:
    """The one agent in whose folder or plugin a file lies, and whose format it must therefore have."""
    agents = _agents(atlas, file)
    is_shared = file.plugin and file.path.endswith(SUBAGENT_ENDINGS)
    return AGENTS[agents[0]] if len(agents) == 1 and not is_shared else None


def _agents(atlas: Atlas, file: ContextFile) -> list[str]:
    if file.plugin:
        found = [agent for name, agent in MANIFESTS.items() if atlas.tree.exists(paths.join(file.plugin, name))]
    else:
        found = [agent for folder, agent in FOLDERS.items() if any(f"/{folder}/" in f"/{name}" for name in file.names)]
    return found or list(EVENTS)
