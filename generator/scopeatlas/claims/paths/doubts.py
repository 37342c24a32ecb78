"""Reasons why a missing path may be as its author wants it. With one, the claim is only `info`."""

import re
from collections.abc import Iterator

from scopeatlas.claims.imports.files import Modules
from scopeatlas.claims.paths.bases import Lookup, by_suffix, lookups_in
from scopeatlas.claims.paths.bundled import AS_FOLDERS
from scopeatlas.claims.paths.evidence import STOCK_FOLDERS, Case
from scopeatlas.claims.paths.ignored import follows_an_ignored_folder, is_filled_at_run_time
from scopeatlas.claims.paths.mentions import ALIASES
from scopeatlas.claims.paths.move_doubts import (
    COMES_AND_GOES,
    LONGEST_PAIR,
    SCRATCH_FOLDERS,
    URL_PATH,
    doubts_of_a_move,
)
from scopeatlas.claims.paths.program_settings import code_that_names
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.shells import is_installed_by
from scopeatlas.claims.sources import Source
from scopeatlas.claims.whereabouts import LostPaths
from scopeatlas.code.roles import role_of, subject_of
from scopeatlas.ecosystems.registry import ECOSYSTEMS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.places import leads_to_context
from scopeatlas.model import paths
from scopeatlas.model.document import Block
from scopeatlas.model.needles import has_whole
from scopeatlas.repo.moves import OWN_MODULE_STEMS

SAID_TO_BE_IGNORED = re.compile(r"\x01++\)?(?: (?:is|are)(?: an?)? | \()git-?ignored\b")
NAMES_A_REF = re.compile(
    r"\b(?:tags?|branch(?:es)?)(?: push(?:es)?)?(?: (?:matching|named|like|format(?::| is| must be)))? $"
)
ON_A_BRANCH = re.compile(r"^\x01{7,}+ branch \||\b(?:on|in|from) the \x01{7,}+ branch\b")
NEWS_FOLDERS = frozenset({"unreleased", "CHANGES", "changelog.d", "newsfragments"})
PENDING_NEWS = ("/unreleased", "/.changes/pending", "/.yarn/versions")
LEAVES_WITH_A_RELEASE = "notes for the next release leave with that release"
SAID_TO_BE_GENERATED = re.compile(r"\bgenerated (?:(?:(?!by|from|in|with|using|via)\w++ ){1,2}\()?$")
A_TEMPLATES_TOP = re.compile(r"(?:feature|module|component)(?:[-_]name)?/\s")
LOCK_FILES = [{name for names in ecosystem.lock_files.values() for name in names} for ecosystem in ECOSYSTEMS]
BUNDLE_ENDINGS = (".umd.js", ".bundle.js")
MAVEN_FOLDERS = frozenset({"src/test/java", "src/test/kotlin", "src/test/resources", "src/main/resources"})
# A host shows an organisation's own copy where a repository has none.
INHERITED_FILES = ("SECURITY.md", "CODE_OF_CONDUCT.md", "SUPPORT.md")
SOURCE_TO_TEST = re.compile(r"(?<!\S)(\S+\.\w++)(?:\s++(?:→|[-=]>) |\n)(?=(\S+\.\w++))")
NOT_TO_BE_PUT = re.compile(
    r"(?:\bnot|never|n['\u2019]t) (?:put|place|store|save|keep|add|write|create)\b"
    r"(?:(?!without)[^.;])* (?:in|under) [^.;]*$"
)
ANY_MEMBER = re.compile(r"(?<![\w/.-])((?:[\w.-]++/)++)(?:<[\w-]++>|\{[\w-]++\}|\*)/")
BRANCHES = re.compile(r"[├└]|[|`+]--")
IS_PROBED = re.compile(r"[^\n|;&]{1,300}? 2> ?/dev/null")
PERSONAL_FILE = re.compile(r"(?:^|/)(?:\.claude/settings\.local\.json|(?:CLAUDE|AGENTS)\.local\.md)$")


def path_doubts(atlas: Atlas, lookup: Lookup, case: Case) -> Iterator[str]:
    mention, successor = lookup.mention, case.whereabouts.successor
    if is_installed_by(atlas, lookup.source, case.path):
        yield "a command in this file makes it"
    if SAID_TO_BE_IGNORED.match(mention.seen.prose(0, 200)):
        yield "the text says that git ignores it"
    if mention.form == "argument" and not case.witness and IS_PROBED.match(mention.seen.part.text, mention.seen.offset):
        yield "the command expects that it may be missing"
    if PERSONAL_FILE.search(case.path):
        yield "each person keeps that file for themselves"
    if _shows_where_tests_go(lookup):
        yield "it only shows how the path of a test follows from that of its source"
    if user := code_that_names(atlas, lookup, case):
        yield f"`{user}` still has this name, so it may mean a file that the program finds elsewhere"
    yield from _of_another_base(atlas, lookup, case)
    if successor:
        yield from doubts_of_a_move(atlas, lookup, case, successor)
        return
    if any(f"\n{rule} {mention.tail} {rule}\n" in lookup.source.document.text for rule in ("---", "===")):
        yield "its text stands in this file, under that name"
    if is_filled_at_run_time(atlas, lookup, case.path) or follows_an_ignored_folder(atlas, lookup):
        yield "git ignores such a path, so a checkout cannot show it"
    if case.whereabouts.cause == "deleted":
        yield from _of_a_deletion(atlas, lookup, case)
        yield from _of_another_meaning(atlas, lookup, case)


def _of_another_base(atlas: Atlas, lookup: Lookup, case: Case) -> Iterator[str]:
    mention = lookup.mention
    if _lost_its_indentation(atlas, lookup, case):
        yield "the listing names the folder that has it, and may have lost its indentation"
    if mention.tail.rpartition(".")[0] in OWN_MODULE_STEMS and case.path not in lookup.candidates():
        yield "any folder may have a file of that name"
    if _leaves_out_src(mention.tail, case.whereabouts.successor or ""):
        yield "it may be short for that module of that crate"
    if mention.written.startswith("/api/") and not paths.suffix(mention.tail):
        yield "it may be a route"
    if _counts_from_a_blank(atlas, lookup):
        yield "it may count from the folder that the passage gives as a pattern"
    if _has_a_nearer_alias(atlas, lookup):
        yield "another alias of `tsconfig.json` leads to it"


def _of_a_deletion(atlas: Atlas, lookup: Lookup, case: Case) -> Iterator[str]:
    mention = lookup.mention
    if atlas.derive(LostPaths).comes_and_goes(case.path):
        yield COMES_AND_GOES
    if mention.written.startswith(atlas.derive(_planned, lookup.source)):
        yield "the text says to create its folder"
    if mention.pattern.endswith(">.md") and atlas.tree.is_folder(paths.parent(case.path)):
        yield "it is a folder for notes, which comes back with the next one"
    if _was_kept_empty(atlas, case.path):
        yield "it held only a placeholder, so it may be made when there is something to put in it"
    if case.path.endswith(".changeset/pre.json"):
        yield "it exists only during a pre-release"
    if mention.tail.endswith(BUNDLE_ENDINGS) and "/" not in mention.tail:
        yield "a build makes such a file, so it may just no longer be committed"
    if mention.written in AS_FOLDERS and lookup.source.file.skill and "SKILL.md" in lookup.source.document.text:
        yield "any skill may have such a folder"
    at_hand = (paths.join(folder, f"{mention.tail}c") for folder in lookup.source.home)
    if (
        case.path not in lookup.candidates()
        and mention.tail.endswith(".json")
        and any(map(atlas.tree.is_file, at_hand))
    ):
        yield "it may mean the `.jsonc` file of that name"
    if mention.tail.split("/", 1)[-1] in SCRATCH_FOLDERS or mention.tail in MAVEN_FOLDERS:
        yield "such a folder is made when there is something to put in it"
    folder = paths.basename(paths.parent(case.path))
    is_a_sample_note = folder == ".changeset" and mention.seen.stance in ("created", "tentative")
    if is_a_sample_note or f"/{case.path}".endswith(PENDING_NEWS) or folder in NEWS_FOLDERS:
        yield LEAVES_WITH_A_RELEASE
    if SAID_TO_BE_GENERATED.search(mention.seen.prose(-40, 0)):
        yield "the text says that it is generated, so it may just no longer be committed"
    if mention.seen.stance == "created" and _is_an_agents_folder(case.path):
        yield "agents look in that folder, whenever it has files"
    if mention.written in INHERITED_FILES:
        yield "the organisation may keep one for all its repositories"


def _of_another_meaning(atlas: Atlas, lookup: Lookup, case: Case) -> Iterator[str]:
    mention = lookup.mention
    if _names_todays_lock_file(atlas, lookup):
        yield "the text names today's lock file too, and so may speak of any project's"
    if ON_A_BRANCH.search(mention.seen.prose(-100, 100)):
        yield "the text speaks of another branch, which may have it"
    if mention.seen.stance == "tentative" and mention.tail in STOCK_FOLDERS and mention.tail in atlas.tree.by_name:
        yield "it may mean any of the folders of that name"
    if (
        mention.form == "diagram"
        and A_TEMPLATES_TOP.match(mention.seen.part.text)
        and not _is_drawn_whole(atlas, lookup)
    ):
        yield "the tree is a template for any such folder"
    if mention.seen.part.text.endswith(", no ", 0, mention.seen.offset):
        yield "the text says that there is none"
    if mention.seen.stance == "denied" and NOT_TO_BE_PUT.search(mention.seen.prose(-120, 0)):
        yield "the text only says to put nothing there"
    if mention.form != "diagram" and NAMES_A_REF.search(mention.seen.prose(-40, 0)):
        yield "it may be the name of a tag or a branch"
    if URL_PATH.fullmatch(mention.written) and "/skills/" not in case.path and "/commands/" not in case.path:
        yield "it may be a URL, or a folder of the system"
    if mention.tail == paths.basename(str(atlas.derive(Projects).today.json("package.json").get("name"))):
        yield "it is the name of this repository"


def _has_a_nearer_alias(atlas: Atlas, lookup: Lookup) -> bool:
    seen = lookup.mention.seen
    alias = next((alias for alias in ALIASES if seen.part.text.endswith(alias, 0, seen.offset)), None)
    return bool(alias and atlas.derive(Modules).file_of(lookup.source, alias + seen.text))


def _counts_from_a_blank(atlas: Atlas, lookup: Lookup) -> bool:
    """As `src/lib.rs` does after `crates/<crate>/`."""
    seen, tail = lookup.mention.seen, lookup.mention.tail
    tops = ANY_MEMBER.findall(seen.part.text, max(seen.offset - LONGEST_PAIR, 0), seen.offset)
    namesakes = by_suffix(atlas.tree.by_name, tail) if tops and isinstance(seen.part, Block) else ()
    return sum(path.startswith(tuple(tops)) for path in namesakes) > 1


def _was_kept_empty(atlas: Atlas, folder: str) -> bool:
    files = paths.within(folder, atlas.derive(LostPaths).files)
    return bool(files) and all(paths.basename(file) in (".gitkeep", ".keep") for file in files)


def _names_todays_lock_file(atlas: Atlas, lookup: Lookup) -> bool:
    rivals = (name for names in LOCK_FILES if lookup.mention.written in names for name in names)
    return any(has_whole(lookup.mention.seen.part.text, name) and atlas.tree.is_file(name) for name in rivals)


def _lost_its_indentation(atlas: Atlas, lookup: Lookup, case: Case) -> bool:
    """A tool that tidies blanks leaves one before each entry, so a folder's files stand beside it."""
    seen, name = lookup.mention.seen, lookup.mention.seen.text.rstrip("/")
    if lookup.mention.form != "diagram" or case.whereabouts.commit or BRANCHES.search(seen.part.text):
        return False
    above, _, indent = seen.part.text[: seen.offset].rpartition("\n")
    remark = seen.part.text[seen.offset :].partition("\n")[0]
    top = case.path.removesuffix(lookup.mention.tail) + lookup.mention.tail.partition("/")[0]
    namesakes = (one for one in by_suffix(atlas.tree.by_name, name) if paths.is_within(one, top))
    folders = (paths.basename(one.removesuffix(f"/{name}")) for one in namesakes)
    return any((indent == " " and f"\n {folder}/" in above) or f" {folder}/" in remark for folder in folders)


def _is_drawn_whole(atlas: Atlas, lookup: Lookup) -> bool:
    """Whether the top of its tree is a real folder."""
    top = lookup.mention.seen.part.text.partition("/")[0]
    return any(atlas.tree.is_folder(paths.join(base, top)) for base in lookup.bases)


def _is_an_agents_folder(path: str) -> bool:
    return leads_to_context(paths.parent(path)) and paths.basename(path) in ("skills", "commands", "agents", "rules")


def _planned(atlas: Atlas, source: Source) -> tuple[str, ...]:
    """The missing folders that a file says to create. An earlier attempt may have been deleted."""
    return tuple(one.mention.written for one in atlas.derive(lookups_in, source) if _is_to_be_created(one))


def _is_to_be_created(lookup: Lookup) -> bool:
    seen = lookup.mention.seen
    is_a_missing_folder = not lookup.found and lookup.mention.form == "span" and seen.text.endswith("/")
    return is_a_missing_folder and seen.part.text.endswith(("Create ", "create "), 0, seen.offset)


def _shows_where_tests_go(lookup: Lookup) -> bool:
    seen = lookup.mention.seen
    around = seen.part.text[max(seen.offset - LONGEST_PAIR, 0) : seen.offset + LONGEST_PAIR]
    return any(
        seen.text in (source, test) and role_of(test) == "test" != role_of(source)
        for source, test in SOURCE_TO_TEST.findall(around)
        if subject_of(source) == subject_of(test)
        and (f"{source}\n{test}" not in around or seen.part.text.count("\n") < 3)
    )


def _leaves_out_src(written: str, path: str) -> bool:
    crate, _, module = written.partition("/")
    return module.endswith(".rs") and bool(re.search(rf"(?:^|[/-]){re.escape(crate)}/src/{re.escape(module)}$", path))
