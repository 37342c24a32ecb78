"""Code that left the repository and came back as a dependency, so that its names still work."""

import re

from scopeatlas.claims.projects import Projects
from scopeatlas.ecosystems import node
from scopeatlas.ecosystems.project import Project
from scopeatlas.ecosystems.registry import BY_MANIFEST, dependencies_of, package_in, packages_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.history import Commit

FIRST_WORD = re.compile(r"@?([a-z0-9]{3,}+)")


def was_spun_off(atlas: Atlas, lost_file: str, witness: Commit) -> bool:
    """Whether a lost file's package is a dependency now, or one of the same makers has become one since `witness`."""
    if atlas.tree.exists(lost_file):
        return False
    today, then = atlas.derive(Projects).today, atlas.derive(Projects).at(witness)
    folders = paths.lineage(paths.parent(lost_file))
    manifests = (paths.join(one, name) for one in folders for name in then.tree.entries(one) if name in BY_MANIFEST)
    former = {name for manifest in manifests for name in package_in(then, manifest)}
    if not (former - today.derive(packages_of)).isdisjoint(today.derive(dependencies_of)):
        return True
    if not any(_gained_one_of_its_makers(today, then, paths.join(one, "package.json")) for one in folders):
        return False
    removal = atlas.history.removal(lost_file, atlas.tree.exists, witness)
    return not (removal and removal.moved_to)


def _gained_one_of_its_makers(today: Project, then: Project, manifest: str) -> bool:
    own = today.derive(node.packages)
    makers = {word[1] for word in map(FIRST_WORD.match, own) if word}
    published = (name for name, _ in node.declared(today.json(manifest)) if node.scope_of(name) and name not in own)
    theirs = {name for name in published if (word := FIRST_WORD.match(name)) and word[1] in makers}
    return bool(theirs.difference(name for name, _ in node.declared(then.json(manifest))))
