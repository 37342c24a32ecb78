"""The scope of a rule, said in the words that its agent reads."""

import re
from collections.abc import Sequence

from scopeatlas.agents.formats import RuleFormat
from scopeatlas.agents.globs import Globs, split_patterns
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.context import ContextFile
from scopeatlas.model.data import strings
from scopeatlas.model.diagnostic import Edit, Location, replacing
from scopeatlas.model.document import Document
from scopeatlas.parse.ranges import Ranges
from scopeatlas.rules.repairs.headers import inserting, key_lines, quoted, rewriting_key


def _patterns(document: Document, key: str) -> list[str]:
    """Without the brackets and quotes that stay in a YAML list when Cursor reads it."""
    written = ",".join(strings(document.header[key]))
    if re.match(r"\[\s*[\"']", written):
        written = written[1:].removesuffix("]")
    return [pattern.strip("\"' ") for pattern in split_patterns([written])]


def scope_key(document: Document, rules: RuleFormat) -> str | None:
    """The key that holds a rule's patterns: the agent's own, or another agent's."""
    return next((key for key in (rules.key, "globs", "paths", "applyTo") if document.header.get(key)), None)


def meant_patterns(document: Document, rules: RuleFormat) -> list[str]:
    key = scope_key(document, rules)
    return _patterns(document, key) if key else []


def scope_lines(rules: RuleFormat, patterns: Sequence[str]) -> list[str]:
    if rules.spelling == "yaml":
        return [f"{rules.key}:", *(f"  - {quoted(pattern)}" for pattern in patterns)]
    joined = ",".join(patterns)
    return [f"{rules.key}: {joined if rules.spelling == 'bare' else quoted(joined)}"]


def _reads_as_written(rules: RuleFormat, document: Document, key: str) -> bool:
    value = document.header[key]
    if rules.spelling == "bare":
        is_yaml_list = isinstance(value, list) and len(key_lines(document, key)) == 1
        return not is_yaml_list and _patterns(document, key) == list(split_patterns(strings(value)))
    if document.frontmatter and document.frontmatter.error:
        return False
    if isinstance(value, list):
        return rules.spelling == "yaml"
    if rules.spelling == "yaml" and len(_patterns(document, key)) > 1:
        return False
    return not rules.needs_list and (document.syntax != "mdc" or not str(value).startswith(("*", "[")))


def _all_match(atlas: Atlas, path: str, rules: RuleFormat, patterns: Sequence[str]) -> bool:
    """A rule that is scoped to nothing would stop loading."""
    base = paths.governed(path)
    readings = (Globs(rules.dialect, base, (pattern,)) for pattern in patterns)
    return bool(patterns) and all(map(atlas.scoping.index.matching, readings))


def rescoping(atlas: Atlas, file: ContextFile, rules: RuleFormat, written: str) -> list[Edit] | None:
    """Gives the agent's key the patterns of the key `written`: None where that cannot be done with certainty.

    A file that other agents read under another name keeps both keys.
    """
    path, document, own, switch = file.path, atlas.documents[file.path], rules.key, rules.switch
    header, line = document.header, document.header_line(written)
    patterns = _patterns(document, written)
    is_contradicted = header.get("alwaysApply") is True or (switch and header.get(switch[0], switch[1]) != switch[1])
    if is_contradicted or (own != written and own in header) or not _all_match(atlas, path, rules, patterns):
        return None
    edits = [inserting(path, line, [": ".join(switch)])] if switch and switch[0] not in header else []
    lines = scope_lines(rules, patterns)
    if file.aliases:
        return None if own == written else [*edits, inserting(path, line + len(key_lines(document, written)), lines)]
    if not _reads_as_written(rules, document, written):
        return [*edits, rewriting_key(path, document, written, "\n".join(lines))]
    if own != written:
        edits.append(replacing(Ranges(path, document).in_line(line, f"{written}:"), f"{own}:"))
    return edits


def replacing_pattern(atlas: Atlas, key: Location, old: str, new: str) -> Edit:
    """One pattern of the key at this place, which may list them on the lines below it."""
    document = atlas.documents[key.path]
    lines = enumerate(document.lines[key.start_line - 1 :], key.start_line)
    line = next((number for number, text in lines if old in text), key.start_line)
    return replacing(Ranges(key.path, document).in_line(line, old), new)
