"""A key that looks as if it did something, and that its agent does not read."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from scopeatlas.agents.agent import Agent
from scopeatlas.agents.formats import IgnoredKey
from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.context import ContextFile
from scopeatlas.model.data import mapping
from scopeatlas.model.diagnostic import Location, at
from scopeatlas.model.document import Document
from scopeatlas.rules.loading.config_shapes import SERVER_KEYS, formats_of
from scopeatlas.rules.loading.standing import severity_in
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.setup.hook_formats import FORMATS, hook_files, sole_reader


def check(atlas: Atlas) -> Iterator[Fault]:
    for file, document in atlas.texts():
        if file.kind == "config":
            yield from _in_a_config(file, document)
        if file.kind in ("config", "skill", "subagent") and (agent := sole_reader(atlas, file)):
            for ignored in _present(agent.ignored_in_headers.get(file.kind, ()), document.header):
                place = at(file.path, document.header_line(ignored.key))
                yield _fault(agent, ignored, place, f"in the header of a {file.kind}")
            yield from _events_outside_hooks(agent, file, document)
    yield from _in_hooks(atlas)


def _present(keys: Iterable[IgnoredKey], table: Mapping[str, Any]) -> Iterator[IgnoredKey]:
    return (ignored for ignored in keys if table.get(ignored.key) and ignored.unless not in table)


def _in_a_config(file: ContextFile, document: Document) -> Iterator[Fault]:
    for agent, config in formats_of(file):
        # Servers in the wrong file are `invalid-config`.
        for ignored in (ignored for ignored in config.ignored if ignored.key not in SERVER_KEYS):
            keys = ignored.key.split(".")
            if document.value(*keys) and not (ignored.unless and document.value(*ignored.unless.split("."))):
                yield _fault(agent, ignored, at(file.path, _first_line(document, keys)), "in this file")


def _first_line(document: Document, keys: list[str]) -> int:
    """A TOML table that only `[a.b]` implies has no line of its own."""
    members = mapping(document.value(*keys)) if document.syntax == "toml" else {}
    return document.value_line(*keys, *list(members)[:1])


def _events_outside_hooks(agent: Agent, file: ContextFile, document: Document) -> Iterator[Fault]:
    data = mapping(document.data)
    for event in filter(data.get, agent.hooks.events if agent.hooks else ()):
        ignored = IgnoredKey(event, "these hooks never run", "Move it under `hooks`.", is_guard=True)
        yield _fault(agent, ignored, at(file.path, document.value_line(event)), "outside `hooks`")


def _in_hooks(atlas: Atlas) -> Iterator[Fault]:
    for hooks in (hooks for hooks in hook_files(atlas) if len(hooks.agents) == 1):
        agent, form = AGENTS[hooks.agents[0]], FORMATS[hooks.agents[0]]
        # An entry with no list of handlers is `invalid-config`.
        for event, position, group in (entry for entry in hooks.entries() if "hooks" in entry[2]):
            for ignored in _present(form.ignored_in_group, group):
                place = at(hooks.path, hooks.line(event, position, ignored.key))
                yield _fault(agent, ignored, place, f"on a group of `{event}` hooks")
        for event, keys, handler in (found for found in hooks.handlers() if "hooks" in found[1]):
            for ignored in _present(form.ignored_in_handler, handler):
                place = at(hooks.path, hooks.line(event, *keys, ignored.key))
                yield _fault(agent, ignored, place, f"in a `{event}` handler")


def _fault(agent: Agent, ignored: IgnoredKey, place: Location, where: str) -> Fault:
    message = f"{agent.title} does not read `{ignored.key}` {where}, so {ignored.consequence}."
    cause = "guard" if ignored.is_guard else "setting"
    return Fault(message, [place], ignored.key, ignored.repair, (), severity_in(place.path), cause, [agent.id])


RULE = Rule("warning", check)
