"""A command names a task, member or argument that is gone, or the wrong package manager."""

from scopeatlas.rules.drift.verdicts import rule_for

RULE = rule_for("command")
