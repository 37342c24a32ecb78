"""Paths that a config names: the plugins of a catalogue, and an agent's instruction files."""

import re
from collections.abc import Iterator

from scopeatlas.agents.registry import AGENTS
from scopeatlas.claims.whereabouts import from_history
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.discovery import PLUGIN_MANIFEST
from scopeatlas.model import paths
from scopeatlas.model.data import sequence
from scopeatlas.model.diagnostic import at
from scopeatlas.model.document import Document
from scopeatlas.rules.loading.standing import severity_in
from scopeatlas.rules.rule import Fault

LITERAL_PATH = re.compile(r"[\w.][\w./ -]*")
Keys = tuple[str | int, ...]


def missing_in_configs(atlas: Atlas) -> Iterator[Fault]:
    tree = atlas.tree
    for file, document in atlas.texts():
        if file.kind not in ("plugin", "config"):
            continue
        for folder, keys in _places(file.path, document):
            written = document.value(*keys)
            is_literal = isinstance(written, str) and LITERAL_PATH.fullmatch(written)
            path = paths.normalize(folder, written) if is_literal else None
            if path is None or tree.locate(path)[0] != "missing" or tree.is_ignored(path):
                continue
            gone = from_history(atlas, path)
            yield Fault(
                f"`{keys[0]}` names `{written}`, which {gone.story if gone else 'does not exist'}.",
                [at(file.path, document.value_line(*keys))],
                subject=written,
                suggestion=f"Name `{gone.successor}`." if gone and gone.successor else "Correct or remove the entry.",
                severity=severity_in(file.path),
                cause=gone.cause if gone else "absent",
            )


def _places(path: str, document: Document) -> Iterator[tuple[str, Keys]]:
    """The keys of each value that is a path, with the folder that it counts from."""
    manifest = PLUGIN_MANIFEST.fullmatch(path)
    if manifest and path.endswith("marketplace.json") and not document.value("metadata", "pluginRoot"):
        for index in range(len(sequence(document.value("plugins")))):
            yield manifest[1] or paths.ROOT, ("plugins", index, "source")
    configs = (config for agent in AGENTS.values() for config in agent.configs if config.name == path)
    for key in (config.file_list for config in configs if config.file_list):
        for index in range(len(sequence(document.value(key)))):
            yield paths.ROOT, (key, index)
