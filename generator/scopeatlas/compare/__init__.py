"""The stored snapshot of a scan, and what changed between two of them."""
