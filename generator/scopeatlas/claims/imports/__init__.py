"""Imports in examples."""
