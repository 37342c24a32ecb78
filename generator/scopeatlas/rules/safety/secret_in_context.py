"""PLACEHOLDER"""

from scopeatlas.rules.rule import Rule

RULE = Rule("error", lambda atlas: ())
