"""Faults in wikilinked knowledge bases."""
