"""One module per coding agent: what it loads, in which order, and why."""
