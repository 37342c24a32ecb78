"""Skills and subagents, of which agents list only a name and a description."""

from collections.abc import Iterable

from scopeatlas.agents.offer import Offer
from scopeatlas.agents.source import Source
from scopeatlas.model import paths
from scopeatlas.model.document import Document

ONLY_LISTED = "its text loads when it is invoked"


def is_on(value: object) -> bool:
    return str(value).lower() in ("true", "yes", "on", "1")


def skill_files(source: Source, folder: str, places: Iterable[str], depth: int = 2) -> list[str]:
    """`depth` 2 finds `NAME/SKILL.md` only."""
    places = list(places)
    loose = {paths.join(folder, f"{place}/SKILL.md") for place in places}
    return [path for path in source.files_in(folder, places, "/SKILL.md", depth) if path not in loose]


def skill_name(path: str, document: Document) -> str:
    return document.header_text("name") or paths.basename(paths.parent(path))


def lacks_identity(offer: Offer, path: str, title: str) -> bool:
    """Skips a file without the `name` and `description` that the agent requires."""
    document = offer.source.documents[path]
    missing = [f"`{key}`" for key in ("name", "description") if not document.header_text(key)]
    header = document.frontmatter
    if missing and header and header.error:
        offer.skip(path, "unreadable", f"{title} cannot read its frontmatter", line=header.error.line)
    elif missing:
        offer.skip(path, "unreadable", f"{title} needs {' and '.join(missing)} in its frontmatter")
    return bool(missing)


def list_skill(offer: Offer, path: str, remark: str = "") -> None:
    document = offer.source.documents[path]
    offer.add_listed(
        path, "skill", skill_name(path, document), document.header_text("description"), ONLY_LISTED + remark
    )


def plain_skills(source: Source, folder: str, places: tuple[str, ...], depth: int = 2, remark: str = "") -> Offer:
    offer = Offer(source, folder)
    for path in skill_files(source, folder, places, depth):
        list_skill(offer, path, remark)
    return offer
