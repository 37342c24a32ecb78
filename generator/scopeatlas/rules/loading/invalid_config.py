"""A config that its agent cannot parse or use, and suppression comments that do nothing."""

import json
from collections.abc import Iterator
from itertools import pairwise

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.context import ContextFile
from scopeatlas.model.diagnostic import at
from scopeatlas.model.document import Document
from scopeatlas.parse.configs import JSON_TOKEN
from scopeatlas.rules.loading.config_shapes import Flaw, formats_of, hook_flaws, server_flaws
from scopeatlas.rules.loading.flattened_symlink import flattened
from scopeatlas.rules.loading.standing import severity_in
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.setup.hook_formats import hook_files
from scopeatlas.rules.suppression import faulty_comments

TEMPLATE_TAGS = ("{{", "{%", "<%")


def check(atlas: Atlas) -> Iterator[Fault]:
    for file, document in atlas.texts():
        is_config = file.kind in ("config", "plugin", "command", "subagent") and document.syntax in ("json", "toml")
        if is_config and file.path not in atlas.derive(flattened) and not _is_a_template(file, document):
            yield from (_fault(file.path, flaw, "syntax") for flaw in _syntax_flaws(atlas, file, document))
            yield from (_fault(file.path, flaw, "server") for flaw in server_flaws(atlas.tree, file, document))
    for hooks in hook_files(atlas):
        yield from (_fault(hooks.path, flaw, "hook") for flaw in hook_flaws(hooks))
    yield from faulty_comments(atlas)


def _is_a_template(file: ContextFile, document: Document) -> bool:
    """Where no agent of this repository reads it, a tool may make the real file from it."""
    line = "".join(document.lines[document.problem.line - 1 :][:1]) if document.problem else ""
    return file.standing != "project" and document.syntax == "json" and line.lstrip().startswith(TEMPLATE_TAGS)


def _fault(path: str, flaw: Flaw, cause: str) -> Fault:
    severity = severity_in(path) or (None if flaw.is_certain else "warning")
    agents = [flaw.agent] if flaw.agent else []
    return Fault(flaw.message, [at(path, flaw.line)], flaw.subject, flaw.suggestion, (), severity, cause, agents)


def _syntax_flaws(atlas: Atlas, file: ContextFile, document: Document) -> Iterator[Flaw]:
    if problem := document.problem:
        if problem.kind == "syntax":
            message = f"Nothing in this file takes effect, because it is {problem.message}."
            yield Flaw(problem.line, "syntax", message, "Correct the syntax at this line.")
    elif document.data is not None and not isinstance(document.data, dict):
        yield Flaw(1, "syntax", "Nothing in this file takes effect, because it is not an object.", "Wrap it in `{}`.")
    elif document.data is not None:
        for agent, config in formats_of(file):
            for key in config.required:
                if not document.value(key):
                    yield Flaw(1, key, f"{agent.title} rejects this file without a `{key}`.", "Add one.", agent.id)
            if config.is_strict_json and (line := _lenient_line(atlas.tree.read_text(file.path))):
                message = f"{agent.title} reads this file as strict JSON, which allows no comment or trailing comma."
                yield Flaw(line, "syntax", message, "Remove it.", agent.id, is_certain=False)
            if config.stops_at_trailing_comma and (line := _trailing_comma_line(atlas.tree.read_text(file.path))):
                message = f"{agent.title} does not start while this file has a trailing comma."
                yield Flaw(line, "syntax", message, "Remove it.", agent.id)


def _lenient_line(text: str) -> int | None:
    """The first line that strict JSON does not allow."""
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return error.lineno
    return None


def _trailing_comma_line(text: str) -> int | None:
    tokens = (token for token in JSON_TOKEN.finditer(text) if not token[0].startswith(("\n", "//", "/*")))
    for token, following in pairwise(tokens):
        if token[0] == "," and following[0] in ("]", "}"):
            return text.count("\n", 0, token.start()) + 1
    return None


RULE = Rule("error", check)
