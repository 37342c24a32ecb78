"""Many small answers that never change, such as what a commit moved, kept in one cache entry."""

from collections.abc import Callable, Mapping
from functools import cache as once
from functools import cached_property
from itertools import islice

from msgspec import Raw, msgpack

from scopeatlas.repo import cache

MOST_ANSWERS = 200_000
# Each is asked for again on every run, and a clone without any old contents lacks thousands.
MOST_LACKING_TO_KEEP = 50
# The objects that the clone lacked when an answer was found, each with its file.
Lacking = Mapping[str, str]
KEPT = msgpack.Decoder(tuple[Raw, dict[str, str]])


class Memo:
    """A question must name all that its answer depends on. Without a `name`, nothing outlives the run."""

    def __init__(self, name: str | None, has_object: Callable[[str], bool]) -> None:
        self._name = name
        self._has_object = once(has_object)
        self.news: dict[str, bytes] = {}

    @cached_property
    def _answers(self) -> dict[str, Raw]:
        return (cache.load(self._name, dict[str, Raw]) if self._name else None) or {}

    def get(self, question: str, shape: type[cache.Value]) -> tuple[cache.Value, Lacking] | None:
        """An answer lapses when the clone gains an object that it lacked."""
        if (kept := self._answers.get(_key(question))) is None:
            return None
        answer, lacking = KEPT.decode(kept)
        return None if any(map(self._has_object, lacking)) else (msgpack.decode(answer, type=shape), lacking)

    def put(self, question: str, answer: object, lacking: Lacking) -> None:
        if len(lacking) <= MOST_LACKING_TO_KEEP:
            self.learn({_key(question): msgpack.encode((answer, lacking))})

    def learn(self, news: Mapping[str, bytes]) -> None:
        self.news.update(news)
        self._answers.update((key, Raw(answer)) for key, answer in news.items())

    def save(self) -> None:
        if self._name and self.news:
            surplus = max(len(self._answers) - MOST_ANSWERS, 0)
            cache.store(self._name, dict(islice(self._answers.items(), surplus, None)))
            self.news.clear()


def _key(question: str) -> str:
    """A question may quote a file that has since been made private."""
    return cache.digest(question.encode(errors="replace"))
