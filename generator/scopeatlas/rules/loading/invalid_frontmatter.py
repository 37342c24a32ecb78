"""A header that agents reject or misread."""

import re
from collections.abc import Iterator

from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.context import ContextFile
from scopeatlas.model.diagnostic import at
from scopeatlas.model.document import Document
from scopeatlas.model.wording import shorten
from scopeatlas.parse.wrapped_text import outer_fence
from scopeatlas.rules.loading.ignored_scope_key import check as misscoped
from scopeatlas.rules.loading.standing import severity_in
from scopeatlas.rules.repairs import headers
from scopeatlas.rules.rule import Fault, Rule, found_by

CONSEQUENCES = {
    "skill": "the skill is skipped or has no description",
    "subagent": "the subagent is not offered",
    "command": "the command's description and settings are lost",
    "rule": "the rule's scope is lost",
}
RULE_FORMATS = {agent.id: agent.rules for agent in AGENTS.values() if agent.rules}
KEY = r"(?:name|description|paths|globs|applyTo|alwaysApply|inclusion|trigger|allowed-tools)[ \t]*+:"
KEY_LINE = re.compile(rf"^[ \t]*+{KEY}", re.M)
# A program that carries skills in its source reads them with a parser of its own.
IN_A_PROGRAM = re.compile(r"(?:src|lib|apps|packages)/(?!.*/\.)")
# What a header may stand behind by mistake: blank lines, a comment, a title, or the opening of a fence.
OPENING = re.compile(rf"\s*+(?:(?:<!--[^>]*+>|# [^\n]*+|```\w*+)\s*+)?(---)[ \t]*+\n\s*+{KEY}")


def check(atlas: Atlas) -> Iterator[Fault]:
    for file, document in atlas.texts():
        if file.kind not in CONSEQUENCES or not document.is_markdown:
            continue
        header = document.frontmatter
        if header is None:
            yield from _unrecognised(file, document)
        elif document.syntax == "mdc":
            yield from _misread(file, document)
        elif header.error and has_broken_header(document):
            yield from _invalid_yaml(atlas, file, document, header.error.message, header.error.line)
        elif file.kind == "rule":
            yield from _unknown_mode(file, document)


def has_broken_header(document: Document) -> bool:
    """Whether a header was meant and cannot be read. Text between two rules is not one."""
    header = document.frontmatter
    if header is None:
        return OPENING.match(document.text) is not None
    return header.error is not None and KEY_LINE.search("\n".join(document.lines[: header.end_line])) is not None


def to_the_top(document: Document) -> str:
    """The advice for a header that starts late."""
    is_fenced = outer_fence(document)
    return (
        "Remove the code fence around the file." if is_fenced else "Move the frontmatter to the very top of the file."
    )


def _unrecognised(file: ContextFile, document: Document) -> Iterator[Fault]:
    if opening := OPENING.match(document.text):
        is_late = opening.start(1) > 0
        fault = "does not start on the first line" if is_late else "has no closing `---` line"
        line = document.text.count("\n", 0, opening.start(1)) + 1
        yield Fault(
            f"The frontmatter {fault}, so it is read as text: {CONSEQUENCES[file.kind]}.",
            [at(file.path, line)],
            "delimiters",
            to_the_top(document) if is_late else "End it with a line that holds only `---`.",
            severity=severity_in(file.path, is_weak=file.kind == "command" or _is_an_unknown_tools(file)),
            cause="delimiters",
            edits=headers.delimiting(file.path, document, line),
        )


def _is_an_unknown_tools(file: ContextFile) -> bool:
    """Its parser may take what others do not."""
    return file.standing == "shipped" and not file.plugin and file.path.startswith(".")


def _invalid_yaml(atlas: Atlas, file: ContextFile, document: Document, error: str, line: int) -> Iterator[Fault]:
    message = f"The frontmatter is {error}. As a result {CONSEQUENCES[file.kind]}."
    suggestion = "Quote each value that holds `: ` or starts with one of `*[{@`, and indent lines that continue one."
    is_weak = False
    if document.frontmatter and document.frontmatter.repaired:
        fates = {rules.invalid_yaml for rules in RULE_FORMATS.values() if any(map(rules.holds, file.names))}
        is_for_agents = file.kind == "skill" and (file.plugin or not IN_A_PROGRAM.match(file.path))
        is_strict = "refused" in fates or (is_for_agents and not all(map(_is_forgiven, file.names)))
        # The agents that repair a header write globs and argument hints without quotes in their own documentation.
        if file.kind == "command" or (file.kind == "rule" and fates == {"repaired"}):
            return
        message = f"The frontmatter is {error}. Some agents repair it; for the others {CONSEQUENCES[file.kind]}."
        suggestion, is_weak = "Put the value in double quotes, and a `\\` before each one within.", not is_strict
    severity = severity_in(file.path, is_weak=is_weak)
    edits = headers.quoting_values(file.path, document)
    # The repair of a wrong scope key quotes its value too, and two edits of one line would clash.
    if edits and file.kind == "rule":
        rescoping = [edit for one in found_by(atlas, misscoped) for edit in one.edits if edit.path == file.path]
        rewritten = {edit.start_line for edit in rescoping}
        edits = [*rescoping, *(edit for edit in edits if edit.start_line not in rewritten)]
    yield Fault(message, [at(file.path, line)], "yaml", suggestion, severity=severity, cause="yaml", edits=edits)


def _is_forgiven(skill: str) -> bool:
    forgiving = (agent for agent in AGENTS.values() if agent.forgives_skill_headers)
    return any(f"/{folder}/" in f"/{skill}" for agent in forgiving for folder in agent.skill_folders)


def _unknown_mode(file: ContextFile, document: Document) -> Iterator[Fault]:
    for agent, rules in RULE_FORMATS.items():
        key, modes = rules.switch[0] if rules.switch else "", rules.modes
        if any(map(rules.holds, file.names)) and (mode := document.header_text(key)) and mode not in modes:
            yield Fault(
                f"`{shorten(mode)}` is not a value of `{key}`, so this rule may not load when it is meant to.",
                [at(file.path, document.header_line(key))],
                key,
                f"Write one of: {', '.join(f'`{known}`' for known in modes)}.",
                # Linked into another agent's folder, it may be written for that one.
                severity=severity_in(file.path, is_weak=not all(map(rules.holds, file.names))),
                cause="mode",
                agents=[agent],
                edits=headers.in_known_spelling(file.path, document, key, modes),
            )


def _misread(file: ContextFile, document: Document) -> Iterator[Fault]:
    for agent, rules in RULE_FORMATS.items():
        if not rules.misreadings:
            continue
        for key, line, message, repair in rules.misreadings(document):
            severity = severity_in(file.path, is_weak=document.header.get(rules.always_key) is True)
            edits = headers.on_one_line(file.path, document, key) if key in document.header else []
            yield Fault(message, [at(file.path, line)], key, repair, (), severity, "mdc", [agent], edits)


RULE = Rule("warning", check)
