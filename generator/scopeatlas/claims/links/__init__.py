"""Links and web addresses."""
