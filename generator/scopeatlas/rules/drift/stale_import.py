"""An example imports a package or module that the repository does not offer."""

from scopeatlas.rules.drift.verdicts import rule_for

RULE = rule_for("import")
