"""A hook on an event that its agent does not have."""

from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import at
from scopeatlas.model.errors import nearest
from scopeatlas.model.wording import shorten
from scopeatlas.parse.setup import COMMAND_KEYS
from scopeatlas.rules.loading.standing import severity_in, titles
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.setup.hook_formats import EVENTS, HookFile, hook_files

NEAR_MISS = 0.88


def check(atlas: Atlas) -> Iterator[Fault]:
    for hooks in hook_files(atlas):
        known = {event for agent in hooks.agents for event in EVENTS[agent]}
        yield from (_fault(hooks, event, known) for event in hooks.events if event not in known)


def _fault(hooks: HookFile, event: str, known: set[str]) -> Fault:
    name, agents = shorten(event), hooks.agents if len(hooks.agents) < len(EVENTS) else []
    place, owner = [at(hooks.path, hooks.line(event))], titles(agents) or "any agent"
    if meant := nearest(name.replace("_", "").replace("-", ""), known, NEAR_MISS):
        message = f"`{name}` is not an event of {owner}, so its hooks never run."
        return Fault(message, place, name, f"Write `{meant}`.", (), severity_in(hooks.path), "misspelt", agents)
    # A new event would still hold a list, as every event of every agent does.
    if isinstance(entry := hooks.events[event], dict) and not entry.keys().isdisjoint(COMMAND_KEYS):
        message = f"`{name}` is not an event of {owner}, and holds no list of handlers, so this hook never runs."
        suggestion = "Move its command to a list under one of the agent's events."
        return Fault(message, place, name, suggestion, (), severity_in(hooks.path), "malformed", agents)
    message = f"`{name}` is not a known event of {owner}. Unless it is new, its hooks never run."
    if others := [agent for agent, events in EVENTS.items() if event in events]:
        message += f" It is an event of {titles(others)}."
    return Fault(message, place, name, "Check the name in the agent's documentation.", (), "info", "unknown", agents)


RULE = Rule("warning", check)
