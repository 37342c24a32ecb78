"""PLACEHOLDER"""

from scopeatlas.rules.rule import Rule

RULE = Rule("info", lambda atlas: ())
