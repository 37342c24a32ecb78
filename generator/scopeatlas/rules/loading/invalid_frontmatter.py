"""A header that agents reject or misread."""

import re
from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.context import ContextFile
from scopeatlas.model.diagnostic import at
from scopeatlas.model.document import Document, Frontmatter
from scopeatlas.model.wording import shorten
from scopeatlas.rules.loading.standing import weighed
from scopeatlas.rules.rule import Fault, Rule

CONSEQUENCES = {
    "skill": "the skill is skipped or has no description",
    "subagent": "the subagent is not offered",
    "command": "the command's description and settings are lost",
    "rule": "the rule's scope is lost",
}
MODES = {
    "kiro": ("inclusion", ("always", "fileMatch", "auto", "manual")),
    "windsurf": ("trigger", ("always_on", "glob", "model_decision", "manual")),
}
KEY = r"(?:name|description|paths|globs|applyTo|alwaysApply|inclusion|trigger|allowed-tools)[ \t]*+:"
KEY_LINE = re.compile(rf"^{KEY}", re.M)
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
            yield from _misread_by_cursor(file, document, header)
        elif header.error and has_broken_header(document):
            yield from _invalid_yaml(file, document, header.error.message, header.error.line)
        elif file.kind == "rule":
            yield from _unknown_mode(file, document)


def has_broken_header(document: Document) -> bool:
    """Whether a header was meant and cannot be read. Text between two rules is not one."""
    header = document.frontmatter
    if header is None:
        return OPENING.match(document.text) is not None
    return header.error is not None and KEY_LINE.search("\n".join(document.lines[: header.end_line])) is not None


def _unrecognised(file: ContextFile, document: Document) -> Iterator[Fault]:
    if opening := OPENING.match(document.text):
        is_late = opening.start(1) > 0
        fault = "does not start on the first line" if is_late else "has no closing `---` line"
        yield Fault(
            f"The frontmatter {fault}, so it is read as text: {CONSEQUENCES[file.kind]}.",
            [at(file.path, document.text.count("\n", 0, opening.start(1)) + 1)],
            "delimiters",
            "Move it to the very top of the file." if is_late else "End it with a line that holds only `---`.",
            severity=weighed(file.path, is_weak=file.kind == "command"),
            cause="delimiters",
        )


def _invalid_yaml(file: ContextFile, document: Document, error: str, line: int) -> Iterator[Fault]:
    message = f"The frontmatter is {error}. As a result {CONSEQUENCES[file.kind]}."
    suggestion = "Quote each value that holds `: ` or starts with one of `*[{@`, and indent lines that continue one."
    is_weak = False
    if document.frontmatter and document.frontmatter.repaired:
        is_strict = any(".cline" in name for name in file.names) or (
            file.kind == "skill" and not all("/.claude/" in f"/{name}" for name in file.names)
        )
        # Claude Code's own documentation writes globs and argument hints without quotes.
        if file.kind == "command" or (file.kind == "rule" and file.agents in (("claude",), ("windsurf",))):
            return
        message = f"The frontmatter is {error}. Some agents repair it; for the others {CONSEQUENCES[file.kind]}."
        suggestion, is_weak = "Put the value in double quotes.", not is_strict
    severity = weighed(file.path, is_weak=is_weak)
    yield Fault(message, [at(file.path, line)], "yaml", suggestion, severity=severity, cause="yaml")


def _unknown_mode(file: ContextFile, document: Document) -> Iterator[Fault]:
    for agent, (key, modes) in MODES.items():
        if agent in file.agents and (mode := document.header_text(key)) and mode not in modes:
            yield Fault(
                f"`{shorten(mode)}` is not a value of `{key}`, so this rule may not load when it is meant to.",
                [at(file.path, document.header_line(key))],
                key,
                f"Write one of: {', '.join(f'`{known}`' for known in modes)}.",
                severity=weighed(file.path),
                cause="mode",
                agents=[agent],
            )


def _misread_by_cursor(file: ContextFile, document: Document, header: Frontmatter) -> Iterator[Fault]:
    for key, line, message, suggestion in _cursor_slips(document, header):
        severity = weighed(file.path, is_weak=header.data.get("alwaysApply") is True)
        yield Fault(message, [at(file.path, line)], key, suggestion, severity=severity, cause="mdc", agents=["cursor"])


def _cursor_slips(document: Document, header: Frontmatter) -> Iterator[tuple[str, int, str, str]]:
    data, lines = header.data, document.lines
    if isinstance(always := data.get("alwaysApply"), str) and always.lower() in ("true", "yes"):
        message = "Cursor takes only the bare word `true` for `alwaysApply`, so this rule is not always applied."
        yield "alwaysApply", header.key_lines["alwaysApply"], message, "Write `alwaysApply: true`."
    if data.get("globs") == "" and "".join(lines[header.key_lines["globs"] :][:1]).startswith("- "):
        message = "Cursor drops list items that are not indented, so this rule has no `globs`."
        yield "globs", header.key_lines["globs"], message, "Write the patterns on one line, joined by commas."
    is_chosen_by_description = data.get("alwaysApply") is not True and not data.get("globs")
    if is_chosen_by_description and data.get("description") in (">", "|", ">-", "|-"):
        message = "Cursor reads one line per key, so the model sees no description and cannot choose this rule."
        yield "description", header.key_lines["description"], message, "Write the description on one line."
    if lines[header.end_line - 1].partition("---")[0].strip() and header.end_line > 1:
        message = "Cursor ends the header at the `---` inside this line, so the rest of the header is lost."
        yield "delimiters", header.end_line, message, "Remove the `---` from the value."


RULE = Rule("warning", check)
