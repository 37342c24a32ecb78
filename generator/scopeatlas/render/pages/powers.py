"""The Powers page: each agent's permissions, hooks and servers, with their source lines and their faults."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopeatlas.agents.registry import AGENTS
from scopeatlas.api.analysis import Analysis
from scopeatlas.graph.powers import powers
from scopeatlas.model.grouping import grouped
from scopeatlas.model.powers import Power
from scopeatlas.render.site.plan import Page

POWERS = "powers.html"
ABOUT_POWERS = frozenset(
    """invalid-config missing-script hook-cannot-run unknown-hook-event timeout-unit ignored-key subagent-cannot-use
    permission-rule-never-matched default-mode-ignored-in-project claudeignore-no-effect unpinned-server""".split()
)
# What stops an agent is what a reviewer looks for first.
EFFECT_ORDER = ("deny", "ask", "allow", "run")


class Holder(NamedTuple):
    """One agent, or with no `agent` the plugins that are shipped.

    `absent` are the kinds of which it has none, and `unread` those that are not modelled for it.
    """

    agent: str
    permissions: Sequence[Power]
    hooks: Sequence[Power]
    servers: Sequence[Power]
    absent: Sequence[str] = ()
    unread: Sequence[str] = ()


def pages(analysis: Analysis) -> Iterator[Page]:
    every = analysis.atlas.derive(powers)
    faults = [item for item in analysis.diagnostics if item.code in ABOUT_POWERS]
    if not every and not faults:
        return
    agents = [agent for agent in AGENTS if agent in analysis.agents or _is_sole_reader(analysis, agent, every)]
    holders = [_holder(agent, [power for power in every if agent in power.agents]) for agent in agents]
    if shipped := [power for power in every if power.is_shipped]:
        holders.append(_holder("", shipped))
    at_line = grouped(((item.path, item.sources[0].start_line), item) for item in faults)
    values = {
        "holders": holders,
        "in_effect": [power for power in every if power.agents],
        "faults": faults,
        "at_line": at_line,
        "quote": not analysis.options.no_source,
    }
    yield Page(POWERS, "What agents may do", POWERS, values, nav="Powers", group="What agents get")


def _is_sole_reader(analysis: Analysis, agent: str, every: Sequence[Power]) -> bool:
    """A `.mcp.json` is no sign of which agent is in use, and its servers must be shown under one all the same."""
    return any(power.agents[:1] == (agent,) and set(power.agents).isdisjoint(analysis.agents) for power in every)


def _holder(name: str, own: Sequence[Power]) -> Holder:
    ordered = sorted(own, key=lambda power: (EFFECT_ORDER.index(power.effect), not power.breadth))
    permissions, hooks, servers = (
        [power for power in ordered if power.kind == kind] for kind in ("permission", "hook", "server")
    )
    if not name:
        return Holder(name, permissions, hooks, servers)
    agent = AGENTS[name]
    is_read = {
        "permissions": bool(agent.permissions or permissions),
        "hooks": agent.hooks is not None,
        "servers": any(config.servers for config in agent.configs),
    }
    absent = [
        kind for kind, found in zip(is_read, (permissions, hooks, servers), strict=True) if is_read[kind] and not found
    ]
    return Holder(name, permissions, hooks, servers, absent, [kind for kind in is_read if not is_read[kind]])
