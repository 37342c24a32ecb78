"""A time limit that was written in seconds where milliseconds are meant, or the other way round."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from scopeatlas.agents.formats import TimeUnit
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.data import mapping
from scopeatlas.model.diagnostic import at
from scopeatlas.model.grouping import grouped
from scopeatlas.model.wording import count
from scopeatlas.rules.loading.config_shapes import LEAST_MILLISECONDS
from scopeatlas.rules.loading.standing import severity_in, titles
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.setup.configs import configs
from scopeatlas.rules.setup.hook_formats import FORMATS, hook_files


class Limit(NamedTuple):
    agent: str
    path: str
    owner: Literal["hook", "server"]
    key: str
    value: int
    unit: TimeUnit


def check(atlas: Atlas) -> Iterator[Fault]:
    # One number is usually copied from hook to hook, so a file's equal limits are one fault.
    places = grouped((limit, at(limit.path, line)) for limit, line in (*_of_hooks(atlas), *_of_servers(atlas)))
    for limit, sources in places.items():
        if limit.unit == "seconds" and _looks_like_milliseconds(limit.value):
            outcome, meant, cause = f"lets it hang for {_duration(limit.value)}", round(limit.value / 1000), "long"
        elif limit.unit == "milliseconds" and 0 < limit.value < 1000:
            outcome, meant, cause = "stops it in less than a second", limit.value * 1000, "short"
        else:
            continue
        yield Fault(
            f"{titles([limit.agent])} reads a {limit.owner}'s `{limit.key}` in {limit.unit}, "
            f"so {limit.value} {outcome}.",
            sorted(sources),
            f"{limit.owner} {limit.key} {limit.value}",
            f"Write `{meant}`.",
            [f"This file has that limit {len(sources):,} times."] if sources[1:] else [],
            severity_in(limit.path),
            cause,
            [limit.agent],
        )


def _looks_like_milliseconds(seconds: int) -> bool:
    """People write a long time in whole minutes, such as 1800, and a short one in round thousands."""
    return seconds >= 1000 and (seconds % 1000 == 0 or seconds % 60 != 0)


def _duration(seconds: int) -> str:
    return count(seconds // 3600, "hour") if seconds >= 7200 else count(seconds // 60, "minute")


def _of_hooks(atlas: Atlas) -> Iterator[tuple[Limit, int]]:
    for hooks in (hooks for hooks in hook_files(atlas) if len(hooks.agents) == 1):
        form = FORMATS[hooks.agents[0]]
        for event, keys, handler in hooks.handlers():
            value = handler.get(form.timeout_key)
            # A hook may be meant to be quick, unless the number is whole minutes. The least are `invalid-config`.
            if type(value) is int and (form.timeout_unit == "seconds" or _is_minutes(value)):
                limit = Limit(hooks.agents[0], hooks.path, "hook", form.timeout_key, value, form.timeout_unit)
                yield limit, hooks.line(event, *keys, form.timeout_key)


def _is_minutes(value: int) -> bool:
    return value >= LEAST_MILLISECONDS and value % 60 == 0


def _of_servers(atlas: Atlas) -> Iterator[tuple[Limit, int]]:
    for agent, form, path, document in configs(atlas):
        for name, server in mapping(document.value(form.servers)).items():
            for key, unit in form.server_timeouts.items():
                if type(value := mapping(server).get(key)) is int:
                    limit = Limit(agent.id, path, "server", key, value, unit)
                    yield limit, document.value_line(form.servers, name, key)


RULE = Rule("warning", check)
