"""One scan and all that follows from it. The commands and `scopeatlas.analyze` both go through here."""
