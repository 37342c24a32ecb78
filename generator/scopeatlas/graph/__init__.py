"""The atlas: context files, the link graph and the scope chains."""
