"""Links and imports that lead nowhere, or not where they should."""
