"""Frozen records that every layer shares. Nothing here imports another layer."""
