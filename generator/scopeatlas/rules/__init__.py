"""Pure functions from an atlas to diagnostics, one module per rule."""
