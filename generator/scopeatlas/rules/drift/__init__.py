"""Statements about the repository that are no longer true."""
