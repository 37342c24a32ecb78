"""Commands of build tools and task runners."""
