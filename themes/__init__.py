"""Jinja templates, shipped as `scopeatlas.themes`."""
