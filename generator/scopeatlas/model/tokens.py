"""The one token estimate."""

METHOD = "utf8-bytes-div-3"


def estimate_tokens(size: int) -> int:
    return -(-size // 3)
