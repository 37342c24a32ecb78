"""Skills, slash commands, subagents and MCP servers."""
