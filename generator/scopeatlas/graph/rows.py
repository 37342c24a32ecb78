"""Groups the repository's paths into rows that have the same chains."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import groupby

from msgspec.structs import replace

from scopeatlas.agents.agent import Agent
from scopeatlas.agents.globs import Globs
from scopeatlas.agents.offer import Offered
from scopeatlas.agents.source import Source
from scopeatlas.graph.row_names import named
from scopeatlas.model import paths
from scopeatlas.model.chain import Row

# Overlapping globs can give every file a set of rules of its own. Each folder gets a share of this many rows,
# and always keeps its heaviest ones.
GLOB_ROW_BUDGET = 600
LITERAL = re.compile(r"[^*?\[\]\\]+")
ENDING = re.compile(r"\.([^*?\[\]\\./]+)$")


class FileIndex:
    """Narrows the files that a glob can match, so that no rule is tested against the whole repository."""

    def __init__(self, files: Sequence[str]) -> None:
        self._files = files
        self._matches: dict[Hashable, list[str]] = {}

    @cached_property
    def _by_word(self) -> dict[str, list[str]]:
        """Files by each segment of their path, and by each segment's extension, in lower case."""
        index: dict[str, list[str]] = defaultdict(list)
        for folder, files in groupby(self._files, paths.parent):
            members = list(files)
            for word in _words_of(folder):
                index[word] += members
            for file in members:
                for word in _words_of(paths.basename(file)):
                    index[word].append(file)
        return dict(index)

    def matching(self, globs: Globs) -> list[str]:
        key = globs.dialect, globs.base, globs.written
        if key not in self._matches:
            candidates = {file for pattern in globs.patterns for file in self._candidates(globs.base, pattern)}
            self._matches[key] = sorted(filter(globs.matches, candidates))
        return self._matches[key]

    def _candidates(self, base: str, pattern: str) -> Sequence[str]:
        if pattern.startswith("!"):
            return ()
        segments = pattern.lower().split("/") + ([] if base == paths.ROOT else base.lower().split("/"))
        words = [segment for segment in segments if LITERAL.fullmatch(segment)]
        words += [f"*.{ending[1]}" for ending in map(ENDING.search, segments) if ending]
        return min((self._by_word.get(word, ()) for word in words), key=len, default=self._files)


@lru_cache(4096)
def _words_of(path: str) -> set[str]:
    segments = path.lower().split("/")
    return {*segments, *(f"*.{segment.rpartition('.')[2]}" for segment in segments if "." in segment)}


class Rows:
    """`members` are the files of each row, by its id. `glob_rules` maps each glob rule to its agent.

    `left_out` counts the sets of rules that got no row.
    """

    def __init__(self, source: Source, agents: Sequence[Agent], anchors: Collection[str], files: Sequence[str]) -> None:
        self._source = source
        self._agents = agents
        self.index = FileIndex(files)
        self.left_out = 0
        offers = {
            offer: agent.id
            for anchor in sorted(anchors)
            for agent in agents
            for offer in agent.walk(source, anchor, matched=()).offers
        }
        self.glob_rules = {rule: agent for offer, agent in offers.items() for rule in offer.conditional}
        share = max(GLOB_ROW_BUDGET // len(anchors), 2)
        rows = [
            (self._row(anchor, rules, members), members)
            for anchor, groups in self._group(anchors, files).items()
            for rules, members in self._worth_a_row(groups, share)
        ]
        merged = _merged(rows)
        self.members = {row.id: members for row, members in merged}
        self.rows = named([row for row, _ in merged], self.members)

    @cached_property
    def _by_file(self) -> dict[str, Row]:
        return {file: row for row in self.rows for file in self.members[row.id]}

    def row_of(self, path: str) -> Row | None:
        return self._by_file.get(path)

    def _group(self, anchors: Collection[str], files: Sequence[str]) -> dict[str, dict[tuple[Offered, ...], list[str]]]:
        matched: dict[str, list[Offered]] = {}
        for rule in self.glob_rules:
            if rule.globs:
                for file in self.index.matching(rule.globs):
                    matched.setdefault(file, []).append(rule)
        groups: dict[str, dict[tuple[Offered, ...], list[str]]] = {anchor: {} for anchor in sorted(anchors)}
        nearest: dict[str, str] = {}
        for file in files:
            folder = paths.parent(file)
            if folder not in nearest:
                nearest[folder] = next(above for above in reversed(paths.lineage(folder)) if above in groups)
            groups[nearest[folder]].setdefault(tuple(matched.get(file, ())), []).append(file)
        return {anchor: group or {(): []} for anchor, group in groups.items()}

    def _worth_a_row(
        self, groups: dict[tuple[Offered, ...], list[str]], share: int
    ) -> Iterable[tuple[tuple[Offered, ...], list[str]]]:
        if len(groups) <= share + 1:
            return groups.items()
        kept = {(), *sorted(groups, key=lambda rules: -len(groups[rules]))[:share]}
        for agent in {self.glob_rules[rule] for rules in groups for rule in rules}:
            kept.add(max(groups, key=lambda rules: self._weight(rules, agent)))
        self.left_out += len(groups.keys() - kept)
        return [(rules, members) for rules, members in groups.items() if rules in kept]

    def _weight(self, rules: tuple[Offered, ...], agent: str) -> int:
        documents = self._source.documents
        return sum(documents[rule.path].size for rule in rules if self.glob_rules[rule] == agent and not rule.entry)

    def _row(self, anchor: str, rules: tuple[Offered, ...], members: list[str]) -> Row:
        directory = paths.common_folder(map(paths.parent, members)) if rules else anchor
        target = min(members, key=lambda file: ("/." in f"/{file}", file.count("/"))) if rules else anchor
        chains = {agent.id: agent.chain(self._source, target, matched=rules) for agent in self._agents}
        rule_paths = tuple(sorted({rule.path for rule in rules}))
        globs = tuple(
            dict.fromkeys(pattern for rule in rules if rule.globs for pattern in _fitting(rule.globs, target))
        )
        key = sha256("\0".join((anchor, *rule_paths, *sorted(map(self.glob_rules.__getitem__, rules)))).encode())
        return Row(key.hexdigest()[:12], directory, rule_paths, globs, target, len(members), chains)


def _fitting(globs: Globs, path: str) -> list[str]:
    """The written patterns that account for a match."""
    if len(globs.written) == 1:
        return list(globs.written)
    return [pattern for pattern in globs.written if Globs(globs.dialect, globs.base, (pattern,)).matches(path)][:1]


def _merged(rows: list[tuple[Row, list[str]]]) -> list[tuple[Row, list[str]]]:
    """A folder whose files change nothing for the agents in use shares the row above it."""
    by_content: dict[Hashable, list[tuple[Row, list[str]]]] = {}
    for row, members in sorted(rows, key=lambda pair: (bool(pair[0].rules), len(paths.lineage(pair[0].directory)))):
        content = tuple((chain.scopes, chain.listings, chain.skipped) for chain in row.chains.values())
        by_content.setdefault(content, []).append((row, members))
    merged = []
    for same in by_content.values():
        members = sorted(file for _, files in same for file in files)
        directory = paths.common_folder(row.directory for row, _ in same)
        merged.append((replace(same[0][0], directory=directory, file_count=len(members)), members))
    return sorted(
        merged, key=lambda pair: (paths.lineage(pair[0].directory), len(pair[0].rules), pair[0].rules, pair[0].id)
    )
