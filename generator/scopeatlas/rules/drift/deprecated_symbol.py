"""An instruction recommends something that the code marks as deprecated."""

from scopeatlas.rules.drift.verdicts import rule_for

RULE = rule_for("deprecation")
