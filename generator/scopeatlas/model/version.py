"""Versions that appear in output."""

VERSION = "0.1.0"
# Rises when a change to a rule can alter the result of `check`.
RULESET_VERSION = 5
