"""Imports and definitions of the source code."""
