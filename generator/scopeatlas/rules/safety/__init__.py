"""Text that should not be there, and files that could not be read."""
