"""The anchors that GitHub gives to headings."""

import re
from collections import Counter
from collections.abc import Iterable
from unicodedata import category


def github_slug(heading: str) -> str:
    if heading.isascii():
        return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    kept = (letter for letter in heading.lower() if letter in " -_" or category(letter)[0] in "LMN")
    return "".join(kept).replace(" ", "-")


def github_slugs(headings: Iterable[str]) -> list[str]:
    """A repeated heading gets `-1`, `-2` and so on."""
    seen, slugs = Counter[str](), []
    for slug in map(github_slug, headings):
        slugs.append(f"{slug}-{seen[slug]}" if seen[slug] else slug)
        seen[slug] += 1
    return slugs
