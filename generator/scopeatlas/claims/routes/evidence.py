"""Whether a route is served here. Absence says little, as it may be another service's; having lost it says much.

No message names a route that the instruction does not, because routes are published only with `--routes`.
"""

import re
from collections.abc import Sequence
from functools import cache, cached_property

from msgspec.structs import replace

from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.history import Past
from scopeatlas.claims.sighting import SAID_TO_BE_GONE, Sighting
from scopeatlas.claims.whereabouts import LostPaths, from_history
from scopeatlas.code.routes import unread
from scopeatlas.code.routes.addresses import API_PREFIX, OPENAPI, spelled
from scopeatlas.code.routes.served import served_then, served_today
from scopeatlas.code.routes.sources import Sources
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.contract import ANY, Handlers, Route, is_fixed, segments
from scopeatlas.model.history import Commit
from scopeatlas.model.wording import listing

ABOVE_A_WILDCARD = re.compile(rb"""(/(?<=['"`]/)[^'"`*(\n]{1,300}?)/(?::\w+)?(?:\*|\(\.\*\))""")
SUGGESTION = "Name the route that took its place, or remove the mention."


class Evidence:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._sources = Sources(atlas.tree, atlas.included_paths)
        self._served = served_today(atlas, self._sources)
        self._today = _index(self._served.routes)
        self._at = cache(lambda commit: _index(self._served_at(commit)))
        self._wildcards = cache(lambda path: set(ABOVE_A_WILDCARD.findall(self._sources.content(path))))

    def judge(self, seen: Sighting, method: str, path: str) -> Claim | None:
        """None for a path without a word of its own, or that stands for many routes."""
        # Instructions often leave a prefix out.
        route = Route(spelled(path), method, seen.source.path, 0, "", partial=True)
        words = [word for word in segments(route.path) if is_fixed(word) and not API_PREFIX.fullmatch(word)]
        if not words or "*" in path or ".." in path.replace("[...", ""):
            return None
        claim = seen.claim("route", path if method == ANY else f"{method} {path}")
        if handlers := _answers(self._today, route):
            return claim.holding(handlers[0].file, f"`{handlers[0].file}:{handlers[0].line}` declares it.")
        if seen.stance == "gone":
            return claim.unchecked(SAID_TO_BE_GONE)
        if doubt := self._doubt(route, words[-1]):
            return claim.unchecked(f"No handler was found, but `{doubt}` may serve it in a way that is not read.")
        # When the whole path is gone, it does not matter whether the text had its method right.
        whole_path = replace(route, method=ANY)
        lost = route if _answers(self._today, whole_path) else whole_path
        for witness in seen.witnesses(self._atlas):
            if handlers := _answers(self._at(witness), lost):
                return self._lost(seen, claim, handlers[0], witness)
        return self._absent(seen, claim, route, words)

    def _doubt(self, route: Route, word: str) -> str | None:
        """A catch-all, or a file whose routes are not read and that has the last word or a wildcard above it."""
        if wide := self._today.answering(route):
            return wide[0][0].file
        above = {f"/{folder}".encode() for folder in paths.lineage(route.path.strip("/"))[1:-1]}
        having = (path for path in self._unread if self._has_word(path, word) or above & self._wildcards(path))
        return next(having, None)

    def _has_word(self, path: str, word: str) -> bool:
        content, plain = self._sources.content(path), word.encode()
        # A pattern that starts with plain text is searched for many times as fast.
        quoted = rb"""%b(?<=['"`/]%b)['"`/]""" % ((re.escape(plain),) * 2)
        return word in re.split("[/.]", path) or (plain in content and bool(re.search(quoted, content)))

    @cached_property
    def _unread(self) -> list[str]:
        return sorted({*self._served.partly_read, *unread.files(self._sources)})

    def _served_at(self, commit: Commit) -> Sequence[Route]:
        atlas = self._atlas
        then, lost = atlas.derive(Past).tree(commit), atlas.derive(LostPaths).files
        return served_then(atlas, then, commit.sha, self._served, lost)

    def _lost(self, seen: Sighting, claim: Claim, handler: Route, witness: Commit) -> Claim:
        file = handler.file
        if file in self._served.partly_read:
            return claim.unchecked(f"It was served by `{file}`, whose routes cannot all be read now.", file)
        gone = None if self._atlas.tree.exists(file) else from_history(self._atlas, file, witness)
        staleness = Staleness(
            claim.name,
            f"No handler answers `{claim.name}` any more" + (f": `{file}` {gone.story}." if gone else "."),
            gone.cause if gone else "removed",
            seen.source.is_instruction,
            SUGGESTION,
            (f"`{file}:{handler.line}` served it in {witness}, when this file already named it.",),
            since=gone.commit if gone else None,
        )
        return claim.stale(staleness, file)

    def _absent(self, seen: Sighting, claim: Claim, route: Route, words: list[str]) -> Claim:
        """Without history, only a hint, and only where this repository serves the paths beside it."""
        # A document may leave routes out.
        written = [handler for handler in self._served.routes if handler.via != OPENAPI]
        other_methods = _answers(_index(written), replace(route, method=ANY, partial=False))
        start = segments(route.path)[: max(2, segments(route.path).index(words[0]) + 1)]
        beside = other_methods or [handler for handler in written if segments(handler.path)[: len(start)] == start]
        if not (beside and seen.is_stated):
            return claim.unchecked("No handler was found here: it may be another service's.")
        if other_methods:
            methods = listing(sorted({handler.method for handler in beside}))
            message = f"`{seen.text}` has a handler for {methods}, and none for {route.method}."
        else:
            message = f"No handler answers `{claim.name}`, though `/{'/'.join(start)}` is served here."
        evidence = (f"See `{beside[0].file}:{beside[0].line}`.",)
        return claim.stale(Staleness(claim.name, message, "absent", False, SUGGESTION, evidence), beside[0].file)


def _index(served: Sequence[Route]) -> Handlers[None]:
    return Handlers((route, None) for route in served)


def _answers(handlers: Handlers[None], route: Route) -> list[Route]:
    """A catch-all answers only a route that is written as one."""
    found = (handler for handler, _ in handlers.answering(route))
    return [handler for handler in found if handler.path.endswith("*}") == route.path.endswith("*}")]
