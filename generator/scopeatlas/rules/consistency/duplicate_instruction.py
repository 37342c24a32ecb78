"""An instruction that one agent is given more than once."""

from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.tokens import estimate_tokens
from scopeatlas.model.wording import count, listing
from scopeatlas.rules.consistency.passages import (
    Passage,
    content_words,
    fingerprint,
    loaded_passages,
    quotes,
    read_together,
    words,
)
from scopeatlas.rules.repairs.repeats import dropping_repeats
from scopeatlas.rules.rule import Fault, Rule

# Passages of this many content words are alike when they differ in one. Shorter ones must have the same words.
NEAR_WORDS = range(6, 60)
MEANINGFUL = content_words("not never no t avoid without only before after unless".split())
# Past this, the repeats between the same files have one cause: one was copied from the other.
MOST_SEPARATE = 5


def check(atlas: Atlas) -> Iterator[Fault]:
    by_files: dict[tuple[str, ...], list[list[Passage]]] = {}
    for alike in _alike(atlas.derive(loaded_passages)):
        for group in read_together(alike):
            by_files.setdefault(tuple(dict.fromkeys(passage.path for passage in group)), []).append(group)
    for files, groups in by_files.items():
        if len(files) == 1 or len(groups) <= MOST_SEPARATE:
            yield from (_repeat(atlas, group) for group in groups)
        elif atlas.is_focused or len({atlas.documents[path].digest for path in files}) > 1:
            yield _copy(files, groups)


def _is_instruction(text: str) -> bool:
    """A label such as "Example:" or a bare name in a list is repeated for good reason."""
    return not text.endswith((":", "\uff1a")) and (" " in text or not text.isascii())


def _alike(passages: list[Passage]) -> Iterator[list[Passage]]:
    """Passages meet through shared keys, so none is compared with all the others."""
    by_text: dict[str, list[Passage]] = {}
    by_key: dict[int, list[Passage]] = {}
    groups: list[list[Passage]] = []
    for passage in passages:
        its_words = words(passage.text)
        if not its_words or not _is_instruction(passage.text):
            continue
        text = " ".join(its_words)
        if text not in by_text:
            keys = _keys(passage, its_words)
            known = (by_key[key] for key in keys if key in by_key)
            group = next((group for group in known if not _are_siblings(group[0], passage)), [])
            if not group:
                groups.append(group)
                by_key.update(dict.fromkeys(keys, group))
            by_text[text] = group
        by_text[text].append(passage)
    return (group for group in groups if len(group) > 1)


def _keys(passage: Passage, its_words: list[str]) -> list[int]:
    """The sum of the words' hashes, and that sum without each word that could be swapped for another."""
    content = content_words(its_words)
    if len(content) < 3:
        return []
    whole = sum(map(hash, content))
    if len(content) not in NEAR_WORDS:
        return [whole]
    fixed = MEANINGFUL.union(*(content_words(words(span.text)) for span in passage.block.spans))
    return [whole, *(whole - hash(word) for word in sorted(content - fixed) if word.isalpha())]


def _are_siblings(one: Passage, other: Passage) -> bool:
    """Items of one list are often built alike, and differ in the word that matters."""
    return one.path == other.path and one.block.group == other.block.group > 0


def _wasted(group: list[Passage]) -> int:
    """The tokens of the repeats that one agent can have in context at once."""
    meets_last = (passage for passage in group[1:] if passage.company & group[-1].company)
    return estimate_tokens(sum(len(passage.text.encode()) for passage in meets_last))


def _repeat(atlas: Atlas, group: list[Passage]) -> Fault:
    path, *others = dict.fromkeys(passage.path for passage in group)
    texts = [" ".join(words(passage.text)) for passage in group]
    is_exact = len(set(texts)) == 1
    wording = "" if is_exact else " in nearly the same words"
    return Fault(
        f"This instruction is given {len(group):,} times{wording}, wasting about {count(_wasted(group), 'token')}.",
        [passage.place for passage in group],
        fingerprint(texts[0]),
        "Keep it once, in the file that covers every place where it applies.",
        quotes(group[:1] if is_exact else group),
        cause="exact" if is_exact else "near",
        edits=() if others else dropping_repeats(path, atlas.documents[path], [passage.block for passage in group]),
    )


def _copy(files: tuple[str, ...], groups: list[list[Passage]]) -> Fault:
    names = listing([f"`{path}`" for path in files])
    tokens = count(sum(map(_wasted, groups)), "token")
    return Fault(
        f"{names} share {len(groups):,} instructions and load together, which wastes about {tokens}.",
        [passage.place for group in groups for passage in group],
        fingerprint("\0".join(files)),
        "Keep the shared text in one file.",
        quotes([group[0] for group in groups]),
        cause="copy",
    )


RULE = Rule("info", check)
