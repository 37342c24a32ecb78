"""Versions, and the tools and libraries in use."""
