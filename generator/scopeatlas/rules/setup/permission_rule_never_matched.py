"""A permission rule that is accepted and does nothing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scopeatlas.agents.formats import PermissionLists
from scopeatlas.agents.permissions import tool_and_argument
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.data import sequence, strings
from scopeatlas.model.diagnostic import at
from scopeatlas.model.wording import listing, shorten
from scopeatlas.rules.loading.standing import severity_in
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.setup.configs import Config, configs

# JSON has no comments, so people write them as entries.
COMMENT_STARTS = ("//", "#")


class Verdict(NamedTuple):
    reason: str
    suggestion: str
    cause: str
    is_harmless: bool = False


def check(atlas: Atlas) -> Iterator[Fault]:
    for config in configs(atlas):
        if config.form.permission_lists:
            yield from _faults(config, config.form.permission_lists)


def _faults(config: Config, form: PermissionLists) -> Iterator[Fault]:
    agent, _, path, document = config
    rules = {name: set(strings(document.value(form.key, name))) for name in form.lists}
    for name in form.lists:
        for position, rule in enumerate(sequence(document.value(form.key, name))):
            is_a_rule = isinstance(rule, str) and not rule.startswith(COMMENT_STARTS)
            if is_a_rule and (verdict := _verdict(agent.title, form, rule, name, rules)):
                yield Fault(
                    f"The {name} rule `{shorten(rule)}` never applies: {verdict.reason}.",
                    [at(path, document.value_line(form.key, name, position))],
                    f"{name} {shorten(rule)}",
                    verdict.suggestion,
                    severity=severity_in(path, is_weak=verdict.is_harmless),
                    cause=verdict.cause if name == "allow" or verdict.cause == "order" else "guard",
                    agents=[agent.id],
                )


def _verdict(title: str, form: PermissionLists, rule: str, name: str, rules: dict[str, set[str]]) -> Verdict | None:
    tool, argument = tool_and_argument(rule)
    by_lower_case = {each.lower(): each for each in form.tools}
    if (checked := form.path_tools.get(tool)) and argument not in ("", "*"):
        consulted = listing([f"`{each}`" for each in form.tools if each in form.path_tools.values()])
        reason, working = f"{title} checks paths only against {consulted} rules", f"{checked}({argument})"
        # A rule without a path holds only for the tool that it names.
        if working in rules[name] or tool in rules[name]:
            other = checked if working in rules[name] else tool
            return Verdict(reason, f"Remove it; the `{other}` rule does the job.", "path", True)
        return Verdict(reason, f"Write `{shorten(working)}`.", "path")
    if by_lower_case.get(tool.lower(), tool) != tool:
        return Verdict("tool names are matched in exact letter case", f"Write `{by_lower_case[tool.lower()]}`.", "case")
    if name == "allow" and "*" in tool and not re.match(r"mcp__[^*]+__", tool):
        reason = f"{title} skips a wildcard that does not follow a literal `mcp__SERVER__`"
        meant = by_lower_case.get(tool.removesuffix(":*").lower())
        return Verdict(reason, f"Write `{meant}`." if meant else "Name each tool or server.", "wildcard")
    if tool == form.shell_tool and ":* " in argument:
        return Verdict("`:*` means any arguments only at the end", "Write ` *` in its place.", "wildcard", True)
    for earlier in form.lists[: form.lists.index(name)]:
        if not rules[earlier].isdisjoint(_covering(form, tool, argument)):
            reason = f"a rule in `{earlier}` covers it, and {title} consults that list first"
            return Verdict(reason, f"Narrow the rule in `{earlier}`, or remove this one.", "order", earlier == "ask")
    return None


def _covering(form: PermissionLists, tool: str, argument: str) -> Iterator[str]:
    """The rules that match whatever this one does."""
    yield from (tool, f"{tool}(*)", f"{tool}({argument})")
    words = argument.removesuffix(":*").split()[:8] if tool == form.shell_tool else []
    for length in range(1, len(words) + 1):
        yield from (f"{tool}({' '.join(words[:length])}{ending})" for ending in (":*", " *"))


RULE = Rule("warning", check)
