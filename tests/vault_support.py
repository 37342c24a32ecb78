"""Small vaults, for tests."""

from scopeatlas.rules.registry import RULES

OBSIDIAN = {".obsidian/app.json": "{}"}
PRIVATE = "---\npublish: false\n---\n"


def vault_faults(repository):
    """One `code path:line` per diagnostic of the vault rules."""
    found = (item for item in repository.analyze().diagnostics if RULES[item.code].family == "vault")
    return sorted(f"{item.code} {item.sources[0]}" for item in found)
