"""Large values by the digest of their input, spread over several cache entries so that one edit rewrites little."""

from collections.abc import Collection

from msgspec import Raw

from scopeatlas.repo import cache

PARTS = 8


class SplitCache:
    """Without a `name`, nothing outlives the run."""

    def __init__(self, name: str | None) -> None:
        self._name = name
        self._parts: dict[int, dict[bytes, Raw]] = {}
        self._in_cache: dict[int, set[bytes]] = {}

    def __contains__(self, key: bytes) -> bool:
        return key in self._part(key[-1] % PARTS)

    def __getitem__(self, key: bytes) -> Raw:
        return self._part(key[-1] % PARTS)[key]

    def __setitem__(self, key: bytes, value: Raw) -> None:
        self._part(key[-1] % PARTS)[key] = value

    def _part(self, number: int) -> dict[bytes, Raw]:
        if number not in self._parts:
            stored = cache.load(f"{self._name} {number}", dict[bytes, Raw]) if self._name else None
            self._parts[number], self._in_cache[number] = stored or {}, set(stored or ())
        return self._parts[number]

    def keep(self, keys: Collection[bytes]) -> None:
        """Stores these values, and drops every other from the cache."""
        if not self._name:
            return
        for number in range(PARTS):
            kept = {key: value for key, value in self._part(number).items() if key in keys}
            if kept.keys() != self._in_cache[number]:
                cache.store(f"{self._name} {number}", kept)
                self._in_cache[number] = set(kept)
