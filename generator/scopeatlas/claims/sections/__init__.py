"""Sections of documents that are cited without a link."""
