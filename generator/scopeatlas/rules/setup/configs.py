"""A repository's configs, each with an agent that reads it."""

from collections.abc import Iterator
from typing import NamedTuple

from scopeatlas.agents.agent import Agent
from scopeatlas.agents.formats import ConfigFormat
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.document import Document
from scopeatlas.rules.loading.config_shapes import formats_of


class Config(NamedTuple):
    agent: Agent
    form: ConfigFormat
    path: str
    document: Document


def configs(atlas: Atlas) -> Iterator[Config]:
    for file in atlas.files.values():
        if file.kind == "config":
            yield from (Config(agent, form, file.path, atlas.documents[file.path]) for agent, form in formats_of(file))
