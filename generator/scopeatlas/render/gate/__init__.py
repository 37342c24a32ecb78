"""The result of `check`, in each of its formats."""
