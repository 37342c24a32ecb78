"""PLACEHOLDER"""

from scopeatlas.rules.rule import Rule

RULE = Rule("warning", lambda atlas: ())
