"""Trials of whether a hook, permission or setting takes effect in the real agent, and whether a rule says so."""
