"""Wikilinked knowledge bases."""
