"""A rule that is scoped with a key that its agent does not read."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from scopeatlas.agents.formats import RuleFormat
from scopeatlas.agents.globs import split_patterns
from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.context import ContextFile
from scopeatlas.model.data import strings
from scopeatlas.model.diagnostic import at
from scopeatlas.model.document import Document
from scopeatlas.rules.loading.standing import severity_in
from scopeatlas.rules.repairs.scopes import rescoping
from scopeatlas.rules.rule import Fault, Rule

SCOPE_KEYS = ("paths", "globs", "applyTo", "fileMatchPattern", "path", "glob", "applyto", "apply_to", "appliesTo")
EVERYTHING = frozenset({"*", "**", "**/*", "**/*.*", "*.*", "**/**"})
ALWAYS = "loads for every file"
UNATTACHED = "is not attached to the files it names"


class Slip(NamedTuple):
    key: str
    message: str
    suggestion: str
    is_weak: bool = False


def check(atlas: Atlas) -> Iterator[Fault]:
    refused = {item.path for item in atlas.skipped if item.cause == "unreadable"}
    for file, document in atlas.texts():
        if file.standing != "project" or not document.header:
            continue
        if file.kind == "entry":
            yield from _scoped_entry(file, document)
        elif file.kind == "rule":
            yield from _misscoped_rule(atlas, file, document, set(file.names) - refused)


def _misscoped_rule(atlas: Atlas, file: ContextFile, document: Document, names: set[str]) -> Iterable[Fault]:
    """One fault per vendor, since the products of one vendor share their folder and their key."""
    faults: dict[str, Fault] = {}
    for agent in map(AGENTS.__getitem__, atlas.agents):
        rules = agent.rules
        if rules and any(map(rules.holds, names)) and (slip := _slip(agent.title, rules, document.header)):
            severity = severity_in(file.path, is_weak=slip.is_weak or rules.is_assumed)
            place, subject = at(file.path, document.header_line(slip.key)), f"{agent.vendor} {slip.key}"
            edits = () if slip.is_weak else rescoping(atlas, file, rules, slip.key) or ()
            is_shared = _is_anothers_key(file, agent.id, slip.key)
            advice = f"{slip.suggestion} Keep `{slip.key}` for the other agent." if is_shared else slip.suggestion
            fault = Fault(slip.message, [place], subject, advice, (), severity, "key", [agent.id], edits)
            faults.setdefault(agent.vendor, fault)
    return faults.values()


def _is_anothers_key(file: ContextFile, agent: str, key: str) -> bool:
    others = (AGENTS[other].rules for other in file.agents if other != agent)
    return bool(file.aliases) and any(rules and rules.key == key for rules in others)


def _narrows(value: Any) -> bool:
    patterns = {pattern.strip("[]\"' ") for pattern in split_patterns(strings(value))} - {""}
    return bool(patterns) and EVERYTHING.isdisjoint(patterns)


def _slip(title: str, rules: RuleFormat, header: dict[str, Any]) -> Slip | None:
    own, is_always = rules.key, header.get("alwaysApply") is True
    if header.get(own):
        return _overruled(title, rules, header) if _narrows(header[own]) else None
    for key in SCOPE_KEYS:
        if _narrows(header.get(key)) or (header.get(key) and rules.unscoped == "manual" and not is_always):
            effect = ALWAYS if rules.unscoped == "always" or header.get(rules.always_key) is True else UNATTACHED
            message = f"{title} ignores `{key}` here, so this rule {effect}."
            switch = f", with `{': '.join(rules.switch)}`" if rules.switch else ""
            return Slip(key, message, f"Use `{own}`{switch}.", is_weak=is_always)
    is_plainly_always = rules.unscoped == "always" and not rules.switch and not rules.needs_list
    if is_plainly_always and (header.get("alwaysApply") is False or own in header):
        key, what = (own, f"an empty `{own}`") if own in header else ("alwaysApply", "`alwaysApply`")
        return Slip(key, f"{title} ignores {what}, so this rule {ALWAYS}.", f"Name its `{own}`.", is_weak=True)
    return None


def _overruled(title: str, rules: RuleFormat, header: dict[str, Any]) -> Slip | None:
    """The right key, which another one turns off."""
    own, always = rules.key, rules.always_key
    if header.get(always) is True:
        message = f"{title} ignores `{own}` beside `{always}: true`, so this rule {ALWAYS}."
        return Slip(own, message, f"Set `{always}: false`, or remove `{own}`.", is_weak=True)
    if rules.needs_list and not isinstance(header[own], list):
        return Slip(own, f"{title} reads `{own}` only as a list, so this rule {ALWAYS}.", "Write it as a list.")
    if rules.switch and header.get(rules.switch[0]) != rules.switch[1]:
        needed, is_chosen = ": ".join(rules.switch), rules.switch[0] in header
        return Slip(own, f"{title} ignores `{own}` without `{needed}`.", f"Set `{needed}`.", is_weak=is_chosen)
    return None


def _scoped_entry(file: ContextFile, document: Document) -> Iterator[Fault]:
    key = next((key for key in SCOPE_KEYS if _narrows(document.header.get(key))), None)
    # Under another name, the same file may be a rule.
    if key and not file.aliases:
        message = f"`{key}` has no effect in this file, which applies to its whole folder."
        place = at(file.path, document.header_line(key))
        yield Fault(message, [place], key, "Move the scoped text to a rule file.", severity="info", cause="entry")


RULE = Rule("warning", check)
