"""A version or a tool that an instruction states is not what the manifests have."""

from scopeatlas.rules.drift.verdicts import rule_for

RULE = rule_for("version", "tool")
