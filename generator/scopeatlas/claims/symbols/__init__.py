"""Names from the code: symbols, variables, ports and a program's arguments."""
