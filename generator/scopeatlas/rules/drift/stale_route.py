"""An instruction names an HTTP route that this repository does not serve any more."""

from scopeatlas.rules.drift.verdicts import rule_for

RULE = rule_for("route")
