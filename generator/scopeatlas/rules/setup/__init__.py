"""Skills, hooks and settings that do not do what they seem to."""
