"""A file, or the globs of a rule, that the scan could not take in."""

from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import at
from scopeatlas.rules.loading.standing import severity_in
from scopeatlas.rules.rule import Fault, Rule

NOT_REGULAR = {
    "outside": "it is a symlink that leaves the repository or loops",
    "special": "it is not a regular file",
    "folder": "it is a folder",
    "checkout": "it leads into a nested checkout",
}


def check(atlas: Atlas) -> Iterator[Fault]:
    for file, document in atlas.texts():
        # What the clone lacks is no fault of the repository, and gets a note.
        if document.problem and document.problem.kind == "skipped" and file.path not in atlas.tree.absent:
            message = f"This file was not checked: {document.problem.message}."
            severity = severity_in(file.path, is_weak=file.standing == "linked")
            yield Fault(message, [at(file.path)], "", "Split it, or exclude it in the settings.", (), severity, "limit")
    if not atlas.is_focused:
        yield from _not_regular(atlas)
        yield from _wild_globs(atlas)


def _not_regular(atlas: Atlas) -> Iterator[Fault]:
    for name in sorted(set(atlas.discovery.dangling)):
        found = atlas.tree.locate(name)[0]
        if found in NOT_REGULAR:
            yield Fault(
                f"This file was not checked: {NOT_REGULAR[found]}.",
                [at(name)],
                suggestion="Keep the file in the repository, and any symlink to it relative.",
                severity=severity_in(name, is_weak=found == "checkout"),
                cause="not-regular",
            )


def _wild_globs(atlas: Atlas) -> Iterator[Fault]:
    rules = (rule for rule in atlas.scoping.glob_rules if rule.globs and rule.globs.is_past_limit)
    for place in sorted({at(atlas.tree.locate(rule.path)[1], rule.line) for rule in rules}):
        message = "Some patterns of this rule are too many or too complex to test, so chains may lack it."
        yield Fault(message, [place], "globs", "Simplify the patterns.", cause="globs")


RULE = Rule("warning", check)
