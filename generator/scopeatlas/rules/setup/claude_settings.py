"""The project and local settings of Claude Code."""

from collections.abc import Iterator

from scopeatlas.agents.claude_listing import SETTINGS_FILES
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.document import Document


def claude_settings(atlas: Atlas) -> Iterator[tuple[str, Document]]:
    for file in atlas.files.values():
        if file.kind == "config" and any(name.endswith(SETTINGS_FILES) for name in file.names):
            yield file.path, atlas.documents[file.path]
