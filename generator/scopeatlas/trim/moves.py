"""Sections that only some tasks need, moved to where those tasks find them."""

import re
from collections.abc import Collection, Iterator, Sequence
from urllib.parse import quote, unquote

from scopeatlas.agents.imports import PROSE_SUFFIXES
from scopeatlas.graph.references import SCHEME
from scopeatlas.model import paths
from scopeatlas.model.sections import Section, size_of
from scopeatlas.model.slugs import github_slug
from scopeatlas.model.wording import listing
from scopeatlas.trim.guide import Cut, Guide, lines_of
from scopeatlas.trim.homes import Home, nested_home, rule_home, served, skill_home
from scopeatlas.trim.proposal import Proposal
from scopeatlas.trim.standing import Kept, staying_in
from scopeatlas.trim.subjects import GENERAL, file_type_of, folder_of, says_how_to_run
from scopeatlas.trim.tasks import STAGE, full_title, is_one_procedure, task_of

# Below this, one more file to maintain costs more than the move saves.
LEAST_SAVED_BYTES = 150
# A repository's first skill or rule also brings a folder and a convention.
LEAST_SAVED_FOR_A_FOLDER = 450
# A smaller section is not worth mending its links by hand.
LEAST_UNTIED_BYTES = 2_000
MOST_POINTER_BLOCKS = 2
MOST_STAYING_SHARE = 0.5
DEFINITION = re.compile(r"(?m)^ {0,3}\[[^\]\n]+\]:|\]\[")
NEIGHBOUR = re.compile(r"(?i)\b(?:(?:see|described|listed|shown|section|steps?|as|the) (?:\w+ ){0,3})(?:above|below)\b")
REASONS = {
    "skill": "is needed only for one kind of task",
    "glob-rule": "is about one type of file",
    "nested-file": "is about one folder",
}
HOMES = {"skill": "A skill", "glob-rule": "A glob rule", "nested-file": "The folder's entry point"}
UNTIE = ' Mend by hand what ties it to this file: a link, or an "above" or "below".'


def moves(guide: Guide) -> Iterator[Proposal]:
    """The outermost section that has one subject. A rule has one subject already, and is not taken apart."""
    file = guide.atlas.files.get(guide.path)
    if guide.document.frontmatter or "/rules/" in guide.path or (file and file.kind == "rule"):
        return
    done, file_size = 0, sum(section.own_size for section in guide.sections)
    for section in guide.sections:
        if section.start_line <= done or not section.level or (section.level == 1 and section.size == file_size):
            continue
        if STAGE.match(section.title):
            done = section.end_line
        elif not GENERAL.search(section.title) and (found := _home(guide, _above_marker(guide, section))):
            # Where the whole cannot move, a part of it would leave the rest without its sense.
            done = found[0].end_line
            yield from filter(None, [_move(guide, *found)])


def _above_marker(guide: Guide, section: Section) -> Section:
    """A part that a tool keeps up may start before the next heading."""
    end = min(guide.managed.intersection(section.lines[1:]), default=section.end_line + 1)
    return section._replace(end_line=end - 1, size=size_of(guide.document, range(section.start_line, end)))


def _home(guide: Guide, section: Section) -> tuple[Section, Home] | None:
    home = None
    if occasion := task_of(guide, section):
        section, occasion = _with_sequels(guide, section, occasion)
        home = skill_home(guide, full_title(guide, section), occasion)
    elif says_how_to_run(guide, section):
        return None
    elif folder := folder_of(guide, section):
        home = nested_home(guide, folder)
    elif files := file_type_of(guide, section):
        home = rule_home(guide, section.title, files)
    return (section, home) if home else None


def _with_sequels(guide: Guide, section: Section, occasion: str) -> tuple[Section, str]:
    """A procedure and the next ones on the same matter make one skill, so that none lacks its prerequisite."""
    occasions = [occasion]
    for following in guide.sections:
        if (following.start_line, following.level) != (section.end_line + 1, section.level):
            continue
        sequel = _above_marker(guide, following)
        when = None if GENERAL.search(sequel.title) else task_of(guide, sequel)
        if when and is_one_procedure(guide, section, sequel):
            occasions.append(when)
            section = section._replace(end_line=sequel.end_line, size=section.size + sequel.size)
    return section, " or ".join(dict.fromkeys(occasions))


def _move(guide: Guide, section: Section, home: Home) -> Proposal | None:
    staying = staying_in(guide, section)
    if staying is None or len(section.lines) < 3 or _is_a_pointer(guide, section) or _imports(guide, section):
        return None
    is_tied = _is_tied(guide, section)
    if is_tied and section.size < LEAST_UNTIED_BYTES:
        return None
    if sum(len(line.encode()) for kept in staying for line in kept.lines) > MOST_STAYING_SHARE * section.size:
        return None
    getting = served(guide.atlas, home, guide.readers)
    # An agent may pass over a skill that it is offered.
    needs_pointer = home.kind == "skill" or bool(staying) or len(getting) < len(guide.readers)
    pointer = f"When {home.occasion}, read `{home.path}`."
    if needs_pointer:
        cut = _leaving(guide, section, staying, pointer)
    else:
        cut = guide.cutting(guide.with_emptied_headings(section.lines))
    saved = cut.saved - home.listed_bytes
    if saved < (LEAST_SAVED_FOR_A_FOLDER if home.is_first_of_its_kind else LEAST_SAVED_BYTES):
        return None
    # A skill is read by itself. The others load beside this file, which would give what stays twice.
    whole = {number for block, lines in staying if lines == guide.written(block) for number in lines_of(block)}
    body = _carried(guide, section, home.path, set() if home.kind == "skill" else whole)
    parts = (each for each in guide.sections_in(section.lines) if each.level == section.level)
    titles = [f'"{full_title(guide, each)}"' for each in parts]
    return Proposal(
        home.kind,
        guide.path,
        section.lines,
        f"{', with '.join(titles)}{',' if titles[1:] else ''} {REASONS[home.kind]}.",
        _replacement(guide, home, staying, needs_pointer=needs_pointer) + (UNTIE if is_tied else ""),
        saved,
        {agent: getting.get(agent, "is told by that line when to read it") for agent in guide.readers},
        () if is_tied else cut.edits,
        [home.files[0]._replace(body=body), *home.files[1:]],
        sum(kept.block.start_line in guide.prohibitions for kept in staying),
    )


def _replacement(guide: Guide, home: Home, staying: Sequence[Kept], *, needs_pointer: bool) -> str:
    others = "".join(f", {'linked' if file.target else 'imported'} from `{file.path}`" for file in home.files[1:])
    pointer = " One line stays that points there." if needs_pointer else ""
    places = [f"`{guide.path}:{kept.block.start_line}`" for kept in staying]
    kept = f" What must always hold stays too: {listing(places, most=len(places))}." if places else ""
    return f"{HOMES[home.kind]}, `{home.path}`{others}.{pointer}{kept}"


def _leaving(guide: Guide, section: Section, staying: Sequence[Kept], pointer: str) -> Cut:
    """Leaves what must stay, with its headings, and the pointer. Alone, that may end the text of the section above."""
    own, inner, shown = list[str](), list[str](), set[Section]()
    for block, lines in staying:
        above = [each for each in guide.sections_over(block.start_line) if each.start_line > section.start_line]
        inner += [line for each in above if each not in shown for line in (*guide.heading(each), "")]
        shown.update(above)
        (inner if above else own).extend([*lines, ""])
    body, left = section.lines[len(guide.heading(section)) :], ["", *own, pointer, "", *inner]
    if not staying and section.level > guide.sections_in(range(section.start_line + 1))[-2:][0].level > 1:
        body, left = section.lines, left[1:]
    return guide.cutting(body, {body.start: left[:-1] if section.end_line >= len(guide.lines) else left})


def _is_a_pointer(guide: Guide, section: Section) -> bool:
    """A few lines that send the reader to a document have been trimmed already."""
    links = (found for link, found in guide.atlas.links(guide.path) if link.line in section.lines)
    is_short = len(guide.blocks_in(section.lines)) <= MOST_POINTER_BLOCKS and not guide.fences_in(section.lines)
    return is_short and any(
        found.path != guide.path and paths.suffix(found.path or "") in PROSE_SUFFIXES for found in links
    )


def _imports(guide: Guide, section: Section) -> bool:
    """The imported file would leave with it, prohibitions and all."""
    words = (word for word in guide.document.imports if word.line in section.lines and word.style == "text")
    return any(guide.existing(word.target) for word in words)


def _is_tied(guide: Guide, section: Section) -> bool:
    """Whether a link definition, a "see above" or a link to one of its headings would break."""
    atlas, text = guide.atlas, "\n".join(guide.lines[section.start_line - 1 : section.end_line])
    slugs = {github_slug(inner.title) for inner in guide.sections_in(section.lines)}
    links = (
        (path, link, found) for path in atlas.files for link, found in atlas.links(path) if found.path == guide.path
    )
    return (
        bool(NEIGHBOUR.search(text))
        or any(
            found.fragment in slugs and not (path == guide.path and link.line in section.lines)
            for path, link, found in links
        )
        or (bool(DEFINITION.search(text)) and any(link.line in section.lines for link in guide.document.links))
    )


def _carried(guide: Guide, section: Section, destination: str, omitted: Collection[int]) -> str:
    """The section's text, with its relative links written from the new place."""
    lines = {number: guide.lines[number - 1] for number in section.lines if number not in omitted}
    slugs = {github_slug(inner.title) for inner in guide.sections_in(section.lines)}
    for link in guide.document.links:
        if link.line in lines and link.target.removeprefix("#") not in slugs:
            new = _rebased(link.target, guide.path, destination)
            for before, after in (("(", ")"), ("(", " "), ("(<", ">")):
                written = f"]{before}{link.target}{after}"
                lines[link.end_line] = lines[link.end_line].replace(written, f"]{before}{new}{after}")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines.values())).strip() + "\n"


def _rebased(target: str, origin: str, destination: str) -> str:
    if SCHEME.match(target) or target.startswith("/"):
        return target
    written, mark, fragment = target.partition("#")
    path = paths.normalize(paths.parent(origin), unquote(written)) if written else origin
    return quote(paths.relative(path, paths.parent(destination))) + mark + fragment if path else target
