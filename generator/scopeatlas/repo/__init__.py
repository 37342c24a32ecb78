"""The only code that reads the scanned repository or runs git."""
