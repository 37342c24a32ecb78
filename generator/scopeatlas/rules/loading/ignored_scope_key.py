"""A rule that is scoped with a key that its agent does not read."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from scopeatlas.agents.globs import split_patterns
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.context import ContextFile
from scopeatlas.model.diagnostic import at
from scopeatlas.model.document import Document
from scopeatlas.parse.setup import strings
from scopeatlas.rules.loading.standing import titles, weighed
from scopeatlas.rules.rule import Fault, Rule

SCOPE_KEYS = ("paths", "globs", "applyTo", "fileMatchPattern", "path", "glob", "applyto", "apply_to", "appliesTo")
EVERYTHING = frozenset({"*", "**", "**/*", "**/*.*", "*.*", "**/**"})
ALWAYS = "loads for every file"
UNATTACHED = "is not attached to the files it names"


class Dialect(NamedTuple):
    """`switch` is a key and value without which `key` has no effect."""

    folders: tuple[str, ...]
    agent: str
    key: str
    otherwise: str
    switch: tuple[str, str] | None = None


DIALECTS = (
    Dialect((".claude/rules/",), "claude", "paths", ALWAYS),
    Dialect((".cursor/rules/",), "cursor", "globs", UNATTACHED),
    Dialect((".github/instructions/",), "copilot", "applyTo", UNATTACHED),
    Dialect((".clinerules/", ".cline/rules/"), "cline", "paths", ALWAYS),
    Dialect((".kiro/steering/",), "kiro", "fileMatchPattern", ALWAYS, ("inclusion", "fileMatch")),
    Dialect((".windsurf/rules/", ".devin/rules/"), "windsurf", "globs", UNATTACHED, ("trigger", "glob")),
)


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
        for dialect in DIALECTS if file.kind == "rule" else ():
            names = (name for name in file.names if any(folder in name for folder in dialect.folders))
            is_read = set(names) - refused and any(agent.startswith(dialect.agent) for agent in atlas.agents)
            if is_read and (slip := _slip(dialect, document.header)):
                severity = weighed(file.path, is_weak=slip.is_weak or dialect.agent == "windsurf")
                place, subject = at(file.path, document.header_line(slip.key)), f"{dialect.agent} {slip.key}"
                yield Fault(slip.message, [place], subject, slip.suggestion, (), severity, "key", [dialect.agent])


def _narrows(value: Any) -> bool:
    patterns = {pattern.strip("[]\"' ") for pattern in split_patterns(strings(value))} - {""}
    return bool(patterns) and EVERYTHING.isdisjoint(patterns)


def _slip(dialect: Dialect, header: dict[str, Any]) -> Slip | None:
    title, own, is_always = titles([dialect.agent]), dialect.key, header.get("alwaysApply") is True
    if header.get(own):
        return _overruled(dialect, header) if _narrows(header[own]) else None
    for key in SCOPE_KEYS:
        if _narrows(header.get(key)) or (header.get(key) and dialect.otherwise == UNATTACHED and not is_always):
            effect = ALWAYS if is_always and dialect.agent == "cursor" else dialect.otherwise
            message = f"{title} ignores `{key}` here, so this rule {effect}."
            switch = f", with `{': '.join(dialect.switch)}`" if dialect.switch else ""
            return Slip(key, message, f"Use `{own}`{switch}.", is_weak=is_always)
    if dialect.agent == "claude" and (header.get("alwaysApply") is False or own in header):
        key, what = (own, "an empty `paths`") if own in header else ("alwaysApply", "`alwaysApply`")
        return Slip(key, f"{title} ignores {what}, so this rule {ALWAYS}.", "Name its `paths`.", is_weak=True)
    return None


def _overruled(dialect: Dialect, header: dict[str, Any]) -> Slip | None:
    """The right key, which another one turns off."""
    own, title = dialect.key, titles([dialect.agent])
    if dialect.agent == "cursor" and header.get("alwaysApply") is True:
        message = f"Cursor ignores `globs` beside `alwaysApply: true`, so this rule {ALWAYS}."
        return Slip(own, message, "Set `alwaysApply: false`, or remove `globs`.", is_weak=True)
    if dialect.agent == "cline" and not isinstance(header[own], list):
        return Slip(own, f"Cline reads `paths` only as a list, so this rule {ALWAYS}.", "Write it as a list.")
    if dialect.switch and header.get(dialect.switch[0]) != dialect.switch[1]:
        needed, is_chosen = ": ".join(dialect.switch), dialect.switch[0] in header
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
