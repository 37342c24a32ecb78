"""Bounds on untrusted input. A file past one is skipped and reported; the scan goes on."""

MAX_FILE_BYTES = 4 * 1024 * 1024
MAX_FILE_LINES = 100_000
MAX_MARKDOWN_EVENTS = 500_000
MAX_NESTING = 64
MAX_FRONTMATTER_BYTES = 64 * 1024
MAX_YAML_ALIASES = 32
MAX_CONFIG_VALUES = 200_000
MAX_GLOB_EXPANSION = 1_000
MAX_GLOB_WILDCARDS = 8
MAX_GLOB_CHARACTERS = 1_000
MAX_SYMLINK_HOPS = 40
MAX_CHAIN_FILES = 2_000
MAX_WALKED_FOLDERS = 5_000


class PastLimitError(Exception):
    """A file passes one of the limits; the message says which."""
