"""A web address is mangled, or leads to a file of this repository that is gone."""

from scopeatlas.rules.drift.verdicts import rule_for

RULE = rule_for("address")
