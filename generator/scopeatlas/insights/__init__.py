"""Analyzers, and the synthesis of their insights into ranked findings."""
