"""A symbol, variable or port that an instruction names is no longer in the code."""

from scopeatlas.rules.drift.verdicts import rule_for

RULE = rule_for("symbol", "variable", "port")
