"""Pages, the single-file report, and terminal and CI formats."""
