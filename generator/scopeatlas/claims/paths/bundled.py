"""A skill's references to files of its own folder. They hold wherever the skill is installed."""

import re
from collections.abc import Iterator, Sequence

from scopeatlas.claims.near_misses import close_by
from scopeatlas.claims.paths.bases import Lookup, by_suffix, look_up
from scopeatlas.claims.paths.mentions import mentions
from scopeatlas.claims.shells import shells_in
from scopeatlas.claims.skill_origins import is_installed
from scopeatlas.claims.sources import NOT_ABOUT_NOW, Source, sources
from scopeatlas.claims.stance import prose_of
from scopeatlas.claims.whereabouts import LostPaths
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Block
from scopeatlas.model.limits import MAX_PATHS_PER_FILE
from scopeatlas.model.needles import has_whole

# Few projects have a `references` folder, so a skill that names one means its own. The others need more signs.
ALWAYS_OWN = ("references", "reference")
CUSTOMARY = frozenset({*ALWAYS_OWN, "assets", "scripts", "templates", "resources", "examples"})
AS_FOLDERS = tuple(f"{name}/" for name in sorted(CUSTOMARY))
POINTS_THE_READER = re.compile(
    r"(?i)(?<![\w/-])(?:see|read|refer|references?|consult|load|follow|template|use|run|bundled)(?![\w/-])"
)
OF_ANOTHER_SKILL = re.compile(r"(?i)\b(?!this |the )[\w-]++ skill['\u2019]s $")
IN_A_QUOTED_SENTENCE = re.compile(r'(?:^| )["\u201c]\w++ [^"\u201d]{0,120}$')
# With more, it is a guide to writing skills, and the files are those of the skill to be written.
MOST_MENTIONS_OF_SKILLS = 7
ANY_FOLDERS = ("README.md", "SKILL.md", "index.md", "__init__.py")
URL = re.compile(r"://\S++")
WEB_ASSETS = frozenset(".png .jpg .jpeg .svg .gif .webp .ico .css .scss .js .woff .woff2 .ttf".split())


def shipped_lookups(atlas: Atlas) -> Iterator[list[Lookup]]:
    """For each page of the skills that say nothing else about this repository."""
    covered = {source.path for source in atlas.derive(sources)}
    for file, document in atlas.texts():
        if file.path in covered or not file.skill or not document.is_markdown:
            continue
        is_material = file.kind != "skill" and NOT_ABOUT_NOW.search(paths.below(file.path, file.skill))
        if not is_material and _names_own_folder(document.text):
            source = Source(file, document, needs_history=True).narrowed_to(_names_own_folder)
            found = [one for one in mentions(source, shells_in(source)) if _names_own_folder(one.written)]
            yield list(look_up(atlas.tree, source, found[: MAX_PATHS_PER_FILE + 1]))


def _names_own_folder(text: str) -> bool:
    return "/" in text and any(map(text.__contains__, AS_FOLDERS))


def _addresses(_: Atlas, source: Source) -> str:
    """A page may give a URL once, and from then on only its end."""
    return " ".join(URL.findall(source.document.text))


def missing_own_file(atlas: Atlas, lookup: Lookup) -> str | None:
    """The path in the skill's folder that this mention means and that is not there."""
    skill, mention, tree = lookup.source.file.skill, lookup.mention, atlas.tree
    top, _, rest = lookup.mention.tail.partition("/")
    if not skill or top not in CUSTOMARY or not paths.suffix(rest) or mention.written.startswith(("/", "../")):
        return None
    if mention.form not in ("span", "script", "text"):
        return None
    part = mention.seen.part
    text = part.text if isinstance(part, Block) else ""
    elsewhere = by_suffix(tree.by_name, lookup.mention.tail)
    owners = {paths.basename(path.removesuffix(lookup.mention.tail).rstrip("/")) for path in elsewhere}
    lead_in = lookup.source.document.block_text(part.lead)
    is_named = any(owner and (owner in text or has_whole(lead_in, owner)) for owner in owners)
    if is_named or any(paths.is_within(path, skill) for path in elsewhere):
        return None
    if top not in ALWAYS_OWN and _is_the_projects(atlas, lookup, elsewhere):
        return None
    if f"/{mention.tail}" in atlas.derive(_addresses, lookup.source):
        return None
    if elsewhere and OF_ANOTHER_SKILL.search(text, 0, mention.seen.offset):
        return None
    is_web_asset = top == "assets" and paths.suffix(rest) in WEB_ASSETS
    is_repository_folder = lookup.source.file.standing != "shipped" and tree.is_folder(top)
    is_guide = (
        lookup.source.file.kind == "skill" and lookup.source.file.standing == "project" and paths.suffix(rest) == ".md"
    )
    may_be_own = (top in ("assets", "scripts") or is_guide) and not is_web_asset and not is_repository_folder
    is_own = top in ALWAYS_OWN or may_be_own or tree.is_folder(paths.join(skill, top))
    return (
        paths.join(skill, lookup.mention.tail)
        if is_own and (lookup.source.file.kind == "skill" or top != "scripts")
        else None
    )


def _is_the_projects(atlas: Atlas, lookup: Lookup, namesakes: Sequence[str]) -> bool:
    """The root had such a file and the skill never did, or several of the repository's projects have one."""
    file, tail = lookup.source.file, lookup.mention.tail
    if file.standing != "project" or lookup.source.needs_history:
        return False
    lost = atlas.derive(LostPaths)
    was_at_the_root = tail in lost and paths.join(file.skill or "", tail) not in lost
    return was_at_the_root or sum(path not in atlas.files for path in namesakes) > 1


def meant_own_file(atlas: Atlas, lookup: Lookup, missing: str) -> str | None:
    """The skill's only file of that name, or one close by."""
    namesakes = atlas.tree.by_name.get(paths.basename(missing), ())
    own = [path for path in namesakes if paths.is_within(path, lookup.source.file.skill or "")]
    is_meant = len(own) == 1 and own[0] != lookup.source.path and paths.basename(missing) not in ANY_FOLDERS
    # `references/gcp/setup.md` is no stand-in for `references/aws/setup.md`.
    is_meant = is_meant and lookup.mention.tail.count("/") == 1
    return close_by(atlas, missing) or (own[0] if is_meant else None)


def is_surely_bundled(atlas: Atlas, lookup: Lookup) -> bool:
    """Whether a missing file is the skill's own, and not one that the skill expects in its user's project."""
    assert lookup.source.file.skill is not None
    top, part = lookup.mention.tail.partition("/")[0], lookup.mention.seen.part
    if lookup.source.document.text.count("SKILL.md") > MOST_MENTIONS_OF_SKILLS:
        return False
    if is_installed(atlas, lookup.source.file):
        return False
    if isinstance(part, Block) and IN_A_QUOTED_SENTENCE.search(prose_of(part, 0, lookup.mention.seen.offset)):
        return False
    points = lookup.mention.form == "script" or (isinstance(part, Block) and bool(POINTS_THE_READER.search(part.text)))
    if atlas.tree.is_folder(paths.join(lookup.source.file.skill, top)):
        return points or lookup.source.file.kind == "skill"
    if top in ALWAYS_OWN:
        return lookup.source.file.kind == "skill"
    return points and (top == "assets" or (top == "scripts" and lookup.source.file.standing != "shipped"))
