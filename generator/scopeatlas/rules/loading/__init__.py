"""Files that an agent in use never reads, cuts or misreads."""
