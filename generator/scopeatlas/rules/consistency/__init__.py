"""Texts that repeat or contradict each other."""
