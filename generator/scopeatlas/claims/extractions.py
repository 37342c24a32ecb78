"""Code that left the repository for a package of the same makers, where its names live on."""

import re

from scopeatlas.claims.projects import Projects
from scopeatlas.ecosystems import node
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.history import Commit

FIRST_WORD = re.compile(r"@?([a-z0-9]{3,}+)")


def took_in_own_package(atlas: Atlas, lost_file: str, witness: Commit) -> bool:
    """Whether a project above a file that is gone depends on such a package, and did not at `witness`."""
    if atlas.tree.exists(lost_file):
        return False
    today, then = atlas.derive(Projects).today, atlas.derive(Projects).at(witness)
    own = today.derive(node.packages)
    makers = {word[1] for word in map(FIRST_WORD.match, own) if word}
    for manifest in (paths.join(folder, "package.json") for folder in paths.lineage(paths.parent(lost_file))):
        published = (name for name, _ in node.declared(today.json(manifest)) if node.scope_of(name) and name not in own)
        theirs = {name for name in published if (word := FIRST_WORD.match(name)) and word[1] in makers}
        if theirs and theirs.difference(name for name, _ in node.declared(then.json(manifest))):
            return True
    return False
