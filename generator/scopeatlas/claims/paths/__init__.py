"""Paths and globs."""
