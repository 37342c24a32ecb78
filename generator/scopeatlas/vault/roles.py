"""What a note is for, from the settings, Obsidian's own settings and the usual names."""

import re
from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.data import mapping, strings
from scopeatlas.model.document import Document
from scopeatlas.model.vault import Role, note_name, without_extension
from scopeatlas.vault.resolver import fold
from scopeatlas.vault.roots import CONFIG_FOLDER

PERIODS = ("daily", "weekly", "monthly", "quarterly", "yearly")
# The file under `.obsidian`, and the keys in it that lead to a folder or a note.
OBSIDIAN_SETTINGS: tuple[tuple[Role, str, tuple[str, ...]], ...] = (
    ("template", "templates.json", ("folder",)),
    ("template", "daily-notes.json", ("template",)),
    ("template", "zk-prefixer.json", ("template",)),
    ("template", "plugins/templater-obsidian/data.json", ("templates_folder",)),
    ("daily", "daily-notes.json", ("folder",)),
    *(("daily", "plugins/periodic-notes/data.json", (period, "folder")) for period in PERIODS),
    ("home", "plugins/homepage/data.json", ("homepages", "Main Homepage", "value")),
)
FOLDER_NAMES: dict[Role, re.Pattern[str]] = {
    "template": re.compile(r"(?:\w+ )?templates?|templater|vorlagen|plantillas|modèles|шаблоны|模板|テンプレート"),
    "archive": re.compile(r"archives?|archived|archiv|attic|архив|归档|アーカイブ"),
    "daily": re.compile(
        rf"(?:{'|'.join(PERIODS)}|periodic) ?(?:notes?|logs?)?|dailies|journals?|diary|tagebuch|diario|日记|日記"
    ),
    "mirror": re.compile(r"(?:\w+ )?mirrors?|(?:auto ?)?generated|readwise"),
}
HOME_NAMES = frozenset("homepage|home page|index|start|start here|welcome|dashboard|moc|overview".split("|"))
HOME_NAMES_ANYWHERE = frozenset(
    {"home", "readme", "changelog", "contributing", "license", "licence", "code of conduct"}
)
DATE = re.compile(r"\d{4}(?:[-_.]\d\d[-_.]\d\d|-\d\d|-?W\d\d?|-Q[1-4])", re.I)
GENERATED = re.compile(
    r"^\W*+(?:this \w+ (?:is|was) )?(?:auto-?generated\b|generated\b.{0,120}do not edit)", re.I | re.M
)
GENERATED_WITHIN = 600
# The property by which a later scan knows an archived report.
REPORT_KEY, REPORT_VALUE = "scopeatlas", "vault-inventory"


def is_archived_report(document: Document) -> bool:
    return document.header.get(REPORT_KEY) == REPORT_VALUE


def words(name: str) -> str:
    """A name without the numbers, emoji and marks added for sorting: `05_Daily-Notes` is `daily notes`."""
    return " ".join(re.findall(r"[^\W\d_]+", fold(name)))


def obsidian_setting(atlas: Atlas, root: str, file: str, *keys: str) -> str:
    path = paths.join(root, f"{CONFIG_FOLDER}/{file}")
    value = atlas.documents[path].data if atlas.tree.is_file(path) else None
    for key in keys:
        value = mapping(value).get(key)
    return next(iter(strings(value)), "")


class Roles:
    def __init__(self, atlas: Atlas, root: str) -> None:
        self._root = root
        self._named = {_place(written): role for role, written in _named_places(atlas, root) if written.strip("./")}

    def of(self, path: str, document: Document) -> Role:
        """The outermost folder with a role decides, so a daily note in the archive is archived."""
        steps = paths.lineage(_place(paths.below(path, self._root)))[1:]
        named = (self._named[step] for step in reversed(steps) if step in self._named)
        usual = (
            role
            for folder in steps[:-1]
            for role, pattern in FOLDER_NAMES.items()
            if pattern.fullmatch(words(paths.basename(folder)))
        )
        return next(named, None) or next(usual, None) or self._own_role(path, document)

    def _own_role(self, path: str, document: Document) -> Role:
        name, header = note_name(path), document.header
        if DATE.fullmatch(name):
            return "daily"
        is_marked = header.get("generated") is True or "excalidraw-plugin" in header
        if is_marked or GENERATED.search(document.text, 0, GENERATED_WITHIN):
            return "mirror"
        at_top = paths.parent(path) == self._root and words(name) in HOME_NAMES
        return "home" if at_top or words(name) in HOME_NAMES_ANYWHERE or header.get("permalink") == "/" else "note"


def _place(written: str) -> str:
    return without_extension(fold(written).removeprefix("./").strip("/"))


def _named_places(atlas: Atlas, root: str) -> Iterator[tuple[Role, str]]:
    for role, file, keys in OBSIDIAN_SETTINGS:
        yield role, obsidian_setting(atlas, root, file, *keys)
    settings = atlas.settings.vault
    ours: dict[Role, tuple[str, ...]] = {
        "home": settings.home,
        "daily": settings.daily,
        "archive": settings.archive,
        "template": settings.templates,
        "mirror": settings.mirrors,
    }
    yield from ((role, place) for role, places in ours.items() for place in places)
