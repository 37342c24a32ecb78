"""For the path box: what `inspect` says of every file and folder."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from scopeatlas.agents.offer import Offered
from scopeatlas.agents.registry import AGENTS
from scopeatlas.agents.walk import ANY_FILE
from scopeatlas.api.analysis import Analysis
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.rows import FileIndex
from scopeatlas.model import paths
from scopeatlas.model.chain import Chain
from scopeatlas.model.safe_text import visible
from scopeatlas.render.site.theme import agent_title
from scopeatlas.render.site.urls import Urls
from scopeatlas.repo.tree import folders_of
from scopeatlas.vault.graph import is_withheld
from scopeatlas.vault.privacy import is_markdown

MOST_NAMES = 8

# What decides a path's chains: the nearest folder with agent files, and the glob rules that match.
Situation = tuple[str, tuple[Offered, ...]]


def path_data(analysis: Analysis, urls: Urls) -> dict[str, Any]:
    """`folders` has each folder with its answer's index, and the names of its files by their answer's index."""
    atlas = analysis.atlas
    files = [path for path in atlas.included_paths if path in analysis.files or not _is_private(atlas, path)]
    folders = sorted(folders_of(files) | {paths.ROOT})
    # Like `inspect`, a symlink answers for what it leads to.
    located = {path: atlas.tree.locate(path) for path in files}
    real = {path: target for path, (found, target) in located.items() if found in ("file", "folder")}
    situations = dict(_situations(atlas, {*folders, *real.values()}))
    samples = {situation: path for path, situation in situations.items()}
    numbers = {situation: number for number, situation in enumerate(samples)}
    names = defaultdict[str, dict[int, list[str]]](dict)
    for path, target in real.items():
        names[paths.parent(path)].setdefault(numbers[situations[target]], []).append(visible(paths.basename(path)))
    rows = {situation: row for path, situation in situations.items() if (row := atlas.scoping.row_of(path))}
    answers = []
    for situation, path in samples.items():
        if row := rows.get(situation):
            answers.append(
                {"name": visible(row.name), "url": urls.chain(row), "chains": _told(row.chains.values(), urls)}
            )
        else:
            chains = (AGENTS[agent].chain(atlas.source, path, matched=situation[1]) for agent in atlas.agents)
            answers.append({"chains": _told(chains, urls)})
    return {
        "answers": answers,
        "folders": [[visible(name), numbers[situations[name]], list(names[name].items())] for name in folders],
    }


def _is_private(atlas: Atlas, path: str) -> bool:
    """A look for a header and the word spares parsing every document of the repository, long changelogs too."""
    text = atlas.tree.read_text(path) if is_markdown(path) else ""
    return text.lstrip().startswith("---") and "publish" in text.lower() and is_withheld(atlas, path)


def _situations(atlas: Atlas, targets: Iterable[str]) -> Iterator[tuple[str, Situation]]:
    probes = {paths.join(path, ANY_FILE) if atlas.tree.is_folder(path) else path: path for path in sorted(targets)}
    index, matched = FileIndex(list(probes)), defaultdict[str, list[Offered]](list)
    for rule in atlas.scoping.glob_rules:
        if rule.globs:
            for probe in index.matching(rule.globs):
                matched[probe].append(rule)
    for probe, path in probes.items():
        above = reversed(paths.lineage(paths.parent(probe)))
        yield path, (next(folder for folder in above if folder in atlas.discovery.anchors), tuple(matched[probe]))


def _told(chains: Iterable[Chain], urls: Urls) -> list[dict[str, Any]]:
    return [
        {
            "agent": agent_title(chain.agent),
            "tokens": chain.tokens,
            "bytes": chain.loaded_bytes,
            "files": len(chain.scopes),
            "names": [visible(scope.path) for scope in chain.scopes[:MOST_NAMES]],
            "url": urls.reading(chain),
        }
        for chain in chains
    ]
