"""A skill, command, subagent or MCP server that an instruction names is gone."""

from scopeatlas.rules.drift.verdicts import rule_for

RULE = rule_for("name")
