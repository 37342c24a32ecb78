"""From bytes to documents: Markdown, frontmatter, configs and redaction."""
