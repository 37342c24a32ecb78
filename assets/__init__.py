"""Styles and optional scripts, shipped as `scopeatlas.assets`."""
