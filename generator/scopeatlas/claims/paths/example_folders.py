"""The folder of an example's file. The file never existed, but its folder did."""

from scopeatlas.claims.paths.bases import Lookup
from scopeatlas.claims.paths.mentions import Mention
from scopeatlas.claims.whereabouts import LostPaths
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths

# A top folder alone, such as `src/`, is any project's.
FEWEST_STEPS = 2


def lost_folder_of(atlas: Atlas, lookup: Lookup) -> Lookup | None:
    """The deepest, if it had files of that type. A route, a tag or a key may begin like it too."""
    mention, lost = lookup.mention, atlas.derive(LostPaths)
    ending = paths.suffix(mention.written)
    is_a_path = (ending or mention.written.endswith("/")) and not mention.written.startswith("/")
    if mention.form == "glob" or mention.seen.text != mention.written or not is_a_path:
        return None
    steps = mention.written.rstrip("/").split("/")
    for length in range(len(steps) - 1, FEWEST_STEPS - 1, -1):
        folder = "/".join([*steps[:length], ""])
        # It stands for whatever is below it, as the start of a glob does.
        above = lookup._replace(mention=Mention(mention.seen.piece(folder), folder, "glob", mention.moves))
        if had := next(filter(lost.__contains__, above.candidates()), None):
            is_alike = any(file.endswith(ending) for file in paths.within(had, lost.files))
            is_gone = not any(map(atlas.tree.exists, above.candidates()))
            return above if is_alike and is_gone else None
    return None
