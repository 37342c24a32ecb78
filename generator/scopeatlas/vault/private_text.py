"""Recognises text that a scan holds only in private: in a withheld file, or in a comment."""

import re
from collections.abc import Collection, Iterable, Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.exclusions import BY_SETTINGS
from scopeatlas.vault.library import public_library
from scopeatlas.vault.privacy import is_markdown

WORD = re.compile(r"[^\W_]+")
# So many words in a row are a quotation.
RUN = 4

Run = tuple[str, ...]


class PrivateText:
    def __init__(self, atlas: Atlas) -> None:
        self._library = library = public_library(atlas)
        # Most files are ruled out by their bytes, which spares parsing them.
        candidates = [
            path
            for path in atlas.tree.files
            if is_markdown(path) and (atlas.exclusions.reason(path) == BY_SETTINGS or _has_marks(atlas, path))
        ]
        library.preload(candidates)
        self._views = {path: view for path in candidates if (view := library.view(path))}
        self.withheld = [path for path, view in self._views.items() if view.is_withheld]

    def quoted(self, texts: Iterable[str]) -> set[str]:
        """Those of the texts that share a run of words with a private passage. A shorter text is one run."""
        runs = {text: set(_runs(words, [min(RUN, len(words))])) for text in texts if (words := _words(text))}
        wanted = set[Run]().union(*runs.values())
        lengths, found = set(map(len, wanted)), set[Run]()
        if wanted:
            for path in self._views:
                private = wanted.intersection(_runs(_words(self._library.whole(path).text), lengths))
                found |= private.difference(_runs(_words(self._library[path].text), lengths))
        return {text for text, own in runs.items() if not own.isdisjoint(found)}

    def hidden_words(self, path: str) -> set[str]:
        """The words that a file now has only in its comments."""
        if path not in self._views:
            return set()
        return set(_words(self._library.whole(path).text)).difference(_words(self._library[path].text))


def shares_a_word(text: str, words: set[str]) -> bool:
    return bool(words) and not words.isdisjoint(_words(text))


def _has_marks(atlas: Atlas, path: str) -> bool:
    text = atlas.tree.read_text(path)
    return "%%" in text or "publish" in text.lower()


def _words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def _runs(words: list[str], lengths: Collection[int]) -> Iterator[Run]:
    for length in lengths:
        yield from zip(*(words[start:] for start in range(length)), strict=False)
