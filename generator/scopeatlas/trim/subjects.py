"""What a section is about, where that is one folder or one type of file. Titles are read as English."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopeatlas.agents.globs import Globs
from scopeatlas.agents.imports import PROSE_SUFFIXES
from scopeatlas.claims.shells import SHELLS
from scopeatlas.code.roles import language_of, role_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.sections import Section
from scopeatlas.trim.guide import Guide

# It helps those who are elsewhere to find their way.
MAP = re.compile(
    r"(?i)\b(?:overview|architecture|structure|organi[sz]ation|layout|map"
    r"|(?:key|important|main) (?:files|dir\w+|paths|loc\w+))\b"
)
# What nearly every task needs, whatever it names.
GENERAL = re.compile(
    rf"{MAP.pattern}|\b(?:stack"
    r"|principles?|critical|important|essential|common|general|core rules|quick|start\w*|before|after|always|security"
    r"|verif\w+|validat\w+|checklist|done|completion|reference[s:]|summary|session|every"
    r"|mandatory|required|error handling|how to (?:work|use|apply|think|respond|behave|report))\b"
)
# The paths that such a section names are examples.
CONVENTIONS = re.compile(r"(?i)\b(?:style|conventions?|guidelines|practices)\b")
TESTS = (
    *"**/*.test.* **/*.test-d.* **/*.spec.* **/*.e2e.* **/test_*.py **/conftest.py **/*_test.* **/*_spec.rb".split(),
    *(f"**/{folder}/**" for folder in ("test", "tests", "__tests__", "spec", "e2e", "integration-tests")),
)
ABOUT_WRITING_TESTS = re.compile(r"(?i)\btest.*\b(?:conventions|patterns|style|helpers|fixtures)\b|\bwriting .*tests\b")
# Helpers and settings of tests, which a rule on tests can cover too.
FOR_TESTS = re.compile(r"(?i)test|jest|fixture|mock|playwright|cypress")
RUNNING = re.compile(r"(?i)\W*(?:how to )?run(?:ning)?\b")
FILE_TYPES = {
    r"docker(?:files?| images?)": (
        "**/Dockerfile*",
        "**/*.Dockerfile",
        "**/Containerfile*",
        "**/*compose*.yml",
        "**/*compose*.yaml",
    ),
    r"github actions|ci workflows?": (".github/workflows/**", ".github/actions/**"),
    r"sql": ("**/*.sql",),
    r"s?css|stylesheets?": ("**/*.css", "**/*.scss"),
    r"python": ("**/*.py",),
    r"(?-i:Go)|golang": ("**/*.go",),
    r"rust": ("**/*.rs",),
    r"java": ("**/*.java",),
    r"kotlin": ("**/*.kt",),
    r"swift": ("**/*.swift",),
    r"ruby": ("**/*.rb",),
    r"typescript": ("**/*.ts", "**/*.tsx"),
    r"(?-i:[Rr]eact|REACT)|jsx|tsx": ("**/*.tsx", "**/*.jsx"),
    r"vue": ("**/*.vue",),
    r"(?:shell|bash) scripts?": ("**/*.sh",),
    r"terraform": ("**/*.tf",),
    r"protobuf|protos?": ("**/*.proto",),
    r"graphql": ("**/*.graphql",),
    r"notebooks?": ("**/*.ipynb",),
}
# Such as that of a package or a subagent. A word in it is no subject.
NAME = re.compile(r"\b[a-z\d]++(?:-[a-z\d]++)+")
PATH_WORD = re.compile(r"(?<![\w@:/.-])[\w.][\w.@-]*+/[\w./@-]*+")
WRITTEN_GLOB = re.compile(r"(?<![\w/])(?:\*\*/)?\*(\.\w[\w.]*\w)")
PROJECT_MARKS = frozenset(
    "AGENTS.md CLAUDE.md GEMINI.md package.json pyproject.toml Cargo.toml go.mod pom.xml build.gradle".split()
)
# A place that holds more of the code than this is where most tasks go anyway.
MOST_SHARE = 0.6
# The files of one type are spread over the repository, so fewer of them reach most tasks.
MOST_TYPE_SHARE = 1 / 3
LEAST_SOURCE_FILES = 10
LEAST_PATHS = 3
LEAST_TESTS_MATCHED = 0.98


class FileType(NamedTuple):
    """`occasion` ends "when"."""

    patterns: Sequence[str]
    example: str
    occasion: str


def _source_files(atlas: Atlas) -> set[str]:
    return set(filter(language_of, atlas.included_paths))


def _is_most_of_the_code(atlas: Atlas, files: Sequence[str], share: float = MOST_SHARE) -> bool:
    code = atlas.derive(_source_files)
    return len(code) >= LEAST_SOURCE_FILES and len(code.intersection(files)) > share * len(code)


def shows_commands(guide: Guide, section: Section) -> bool:
    return any(fence.language in SHELLS - {""} for fence in guide.fences_in(section.lines))


def says_how_to_run(guide: Guide, section: Section) -> bool:
    """That is needed before any file is open, so no path can bring it in time."""
    titles = (inner.title for inner in guide.sections_in(section.lines))
    return shows_commands(guide, section) or any(map(RUNNING.match, titles))


def file_type_of(guide: Guide, section: Section) -> FileType | None:
    """None where the globs would miss code that the section names, or tests that it is about."""
    atlas, wanted, named = guide.atlas, _patterns(guide, section), _named(guide, section)
    matches = {each: atlas.scoping.index.matching(Globs("anchored", paths.ROOT, (each,))) for each in wanted}
    files = {file for found in matches.values() for file in found}
    helpers = {path for path in named if FOR_TESTS.search(path)} if wanted == TESTS else set()
    others = atlas.derive(_source_files) - files
    if not files or _is_most_of_the_code(atlas, list(files), MOST_SHARE if wanted == TESTS else MOST_TYPE_SHARE):
        return None
    if any(not (named - helpers).isdisjoint(paths.lineage(file)) for file in others):
        return None
    patterns = [pattern for pattern, found in matches.items() if found]
    if wanted != TESTS:
        shown = (f"`{pattern.removeprefix('**/')}`" for pattern in patterns)
        return FileType(patterns, min(files), f"working on {' or '.join(shown)}")
    covered = {folder for file in files for folder in paths.lineage(file)}
    covered -= {folder for file in others for folder in paths.lineage(file)}
    outermost = {next(filter(FOR_TESTS.search, paths.lineage(path))) for path in helpers - covered}
    patterns += sorted(f"{path}/**" if atlas.tree.is_folder(path) else path for path in outermost)
    tests = {path for path in atlas.derive(_source_files) if role_of(path) == "test"}
    is_covered = len(tests & files) >= LEAST_TESTS_MATCHED * len(tests)
    occasion = "working on tests or their fixtures" if helpers - covered else "working on tests"
    return FileType(patterns, min(files), occasion) if is_covered else None


def _named(guide: Guide, section: Section) -> set[str]:
    spans = (guide.existing(span.text) for block in guide.blocks_in(section.lines) for span in block.spans)
    return {*filter(None, spans), *(path for _, path in _paths_in(guide, section.lines))}


def _patterns(guide: Guide, section: Section) -> Sequence[str]:
    languages = {fence.language for fence in guide.fences_in(section.lines)}
    if endings := WRITTEN_GLOB.findall(section.title):
        return [f"**/*{ending}" for ending in endings]
    is_test_code = languages - SHELLS and re.match(r"(?i)\W*(?:\w+ )?test", section.title)
    if is_test_code or ABOUT_WRITING_TESTS.search(section.title):
        return TESTS
    title = NAME.sub("", section.title)
    named = (globs for words, globs in FILE_TYPES.items() if re.search(rf"(?i)\b(?:{words})\b", title))
    return list(dict.fromkeys(pattern for globs in named for pattern in globs))


def folder_of(guide: Guide, section: Section) -> str | None:
    """The folder that the title names or, failing that, the one that holds all that the text names."""
    if any(_is_a_map(guide, over) for over in guide.sections_over(section.start_line)) or "e.g." in section.title:
        return None
    named = list(_paths_in(guide, section.lines))
    folder = _titled(guide, section, [path for _, path in named]) or _shared(guide, section, named)
    if folder is None or folder in paths.lineage(guide.path) or any(name[0] == "." for name in folder.split("/")):
        return None
    if _shows_how_to_import(guide, section, folder):
        return None
    inside = [path for path in guide.atlas.included_paths if path.startswith(f"{folder}/")]
    return folder if inside and not _is_most_of_the_code(guide.atlas, inside) else None


def _is_a_map(guide: Guide, section: Section) -> bool:
    """By its title, or because its subsections go through the folders: one that left would be missing from it."""
    parts = [inner for inner in guide.sections_in(section.lines[1:]) if inner.level == section.level + 1]
    folders = sum(any(_paths_in(guide, inner.lines[:1])) for inner in parts)
    is_a_tour = section.level > 1 and folders >= LEAST_PATHS and 2 * folders > len(parts)
    return is_a_tour or bool(MAP.search(section.title))


def _shows_how_to_import(guide: Guide, section: Section, folder: str) -> bool:
    """That is for those who use the folder's code from elsewhere."""
    importing = re.compile(rf"(?m)^\s*(?:import|from|use)\b.*\b{re.escape(paths.basename(folder))}\b")
    return any(importing.search(fence.text) for fence in guide.fences_in(section.lines))


def _paths_in(guide: Guide, lines: range) -> Iterator[tuple[int, str]]:
    for number in lines:
        found = (guide.existing(word.rstrip(".")) for word in PATH_WORD.findall(guide.lines[number - 1]))
        yield from ((number, path) for path in found if path)


def _titled(guide: Guide, section: Section, named: Sequence[str]) -> str | None:
    """A plain word such as "Tools" counts only where the text, too, names several things in that folder."""
    tree = guide.atlas.tree
    votes = Counter(folder for path in named for folder in paths.lineage(path)[1:] if tree.is_folder(folder))
    words = set(re.findall(r"[\w-]+", section.title.lower()))
    written = [path for _, path in _paths_in(guide, section.lines[:1]) if tree.is_folder(path)]
    called = [
        folder
        for folder in votes
        if paths.basename(folder).lower() in words
        and len(set(named)) >= LEAST_PATHS
        and _is_a_place(guide, section, folder)
    ]
    return next((folder for folder in (*written, *called) if votes[folder] >= 0.75 * len(named)), None)


def _is_a_place(guide: Guide, section: Section, folder: str) -> bool:
    """Not where the section only lists what is in the folder, or what to read, which helps those who are elsewhere."""
    blocks = guide.blocks_in(section.lines)
    entries = sum(block.text.startswith(f"{folder}/") and block.kind != "paragraph" for block in blocks)
    documents = {path for _, path in _paths_in(guide, section.lines[1:]) if path.endswith(PROSE_SUFFIXES)}
    return 2 * max(entries, len(documents)) < len(blocks)


def _shared(guide: Guide, section: Section, named: Sequence[tuple[int, str]]) -> str | None:
    if CONVENTIONS.search(section.title):
        return None
    tree, lines = guide.atlas.tree, {number for number, _ in named}
    code = {path for _, path in named if not path.endswith(PROSE_SUFFIXES)}
    if len(code) < LEAST_PATHS or 3 * len(lines) < len(guide.blocks_in(section.lines)):
        return None
    common = paths.common_folder(path if tree.is_folder(path) else paths.parent(path) for _, path in named)
    projects = [folder for folder in paths.lineage(common)[1:] if not PROJECT_MARKS.isdisjoint(tree.entries(folder))]
    folder = projects[-1] if projects else common
    return folder if folder not in (paths.ROOT, "src", "lib") and _is_a_place(guide, section, folder) else None
