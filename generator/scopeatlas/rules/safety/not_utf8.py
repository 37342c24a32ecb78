"""A text file in an encoding that agents do not read."""

from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import at
from scopeatlas.parse.document import ENCRYPTED
from scopeatlas.rules.loading.standing import severity_in
from scopeatlas.rules.rule import Fault, Rule

CONSEQUENCES = {
    "encoding": "Agents get a replacement mark for each such character.",
    "binary": "Agents get unreadable text, and no other rule could check it.",
}


def check(atlas: Atlas) -> Iterator[Fault]:
    for file, document in atlas.texts():
        if (problem := document.problem) and problem.kind in CONSEQUENCES:
            is_locked = problem == ENCRYPTED
            yield Fault(
                f"This file is not UTF-8 text: {problem.message}. {CONSEQUENCES[problem.kind]}",
                [at(file.path, problem.line)],
                suggestion="Unlock it to have it checked." if is_locked else "Save it as UTF-8.",
                severity=severity_in(file.path, is_weak=is_locked or file.standing == "linked"),
                cause=problem.kind,
            )


RULE = Rule("warning", check)
