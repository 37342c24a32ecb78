"""Where it would be wrong to just write a path's new place, and what to advise instead."""

import re
from itertools import permutations

from scopeatlas.claims.paths.bases import Lookup
from scopeatlas.claims.paths.evidence import Case
from scopeatlas.claims.paths.mentions import Mention
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.whereabouts import LostPaths
from scopeatlas.code.roles import language_of, role_of
from scopeatlas.ecosystems.dotnet import PROJECT_ENDINGS
from scopeatlas.ecosystems.registry import BY_MANIFEST
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Block
from scopeatlas.repo.moves import FOLDERS_OWN_MODULE, is_telling

TEMPLATE_ENDINGS = (".in", ".tmpl", ".tpl", ".template", ".j2", ".jinja", ".hbs", ".example", ".sample", ".dist")
IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".ico")
OF_ONE_LANGUAGE = re.compile(r"\b(?:node|(?:ba|z)?sh|python[\d.]*+|ruby) $")
GO_COMMAND = re.compile(r"\bgo (?:run|test|build|install|vet|generate) (?:[^\s;&|]++ )*+$")
OLD_PAGES = re.compile(r"(?:^|/)(?:old|history)/")
OUT_OF_USE = re.compile(r"(?i)(?:^|/)[._]backups?/")
ARCHIVE = re.compile(r"(?i)(?:^|/)[._]?(?:archived?|attic|legacy|deprecated|versioned_docs|milestones)/")


def caution_on(atlas: Atlas, lookup: Lookup, case: Case, text: str) -> str | None:
    """The advice where it would be wrong to just write `text`."""
    new = case.whereabouts.successor or ""
    if caution := _of_a_doubtful_heir(atlas, case, text):
        return caution
    if _is_found_further_up(lookup, case):
        return f"Write `{text}`, unless `{lookup.found}` is meant."
    if lookup.mention.form == "module" and lookup.mention.written.startswith("."):
        return f"Write the way to `{new}` from the file that imports it."
    if lookup.mention.written.startswith("../") and case.path not in lookup.candidates() and not text.startswith("."):
        return f"Write the way to `{text}` from the file that is meant."
    if text == new and lookup.mention.seen.part.text.endswith((".../", "…/"), 0, lookup.mention.seen.offset):
        return f"Write `{new}` in place of the whole path."
    if not case.witness and _heads_another_entry(lookup, text):
        return f"Remove it, or name what is meant: `{text}` has an entry of its own."
    if _is_named_beside(lookup, text):
        return f"Remove it: `{text}` is named beside it."
    if _was_put_aside(case.path, new):
        return f"It was put aside as `{text}`. Name what took its place, or write that if it still holds."
    if new in [case.path + ending for ending in TEMPLATE_ENDINGS]:
        return f"It is made from `{text}` now. Name that template or the file that it gives, whichever is meant."
    if language_of(case.path) and new.endswith(IMAGE_ENDINGS):
        return f"It is an image now, `{text}`. See whether the text holds for that."
    if caution := _in_a_command(lookup.mention, text) or _in_another_module(atlas, lookup, new):
        return caution
    if "/" not in text and (folder := _folder_given_apart(atlas, lookup.mention, case.path, new)):
        return f"It is `{new}` now, and no longer in `{folder}`."
    if package := _new_package(atlas, lookup.mention, case):
        return f"It is part of `{package}` now: import it from there."
    if case.whereabouts.cause == "misplaced" and may_be_a_namesake(case.path, new):
        return f"See whether `{text}` is meant; if not, remove the mention."
    return None


def _of_a_doubtful_heir(atlas: Atlas, case: Case, text: str) -> str | None:
    if _was_split(atlas, case):
        return f"Its files went to several folders. Write `{text}` only if that part is meant."
    if _went_without_its_project(atlas, case):
        return f"The rest of its project did not go there. See whether `{text}` is meant; if not, remove the mention."
    if _joined_the_source(atlas, case):
        return f"Its tests now lie among the source in `{text}`. Name the folder of tests that is meant."
    if _cannot_be_compared(atlas, case):
        return f"See whether `{text}` is meant. This clone lacks the old text, which would show that."
    if not _has_one_heir(atlas, case):
        return f"Name the file in `{paths.parent(case.whereabouts.successor or text)}/` that is meant, or that folder."
    return None


def _is_found_further_up(lookup: Lookup, case: Case) -> bool:
    base = lookup.base
    return (
        base is not None and base in lookup.source.home and case.path != paths.normalize(base, lookup.mention.written)
    )


def _in_a_command(mention: Mention, text: str) -> str | None:
    """The advice where the command would not work with just the new path."""
    seen = mention.seen
    before = seen.part.text[max(seen.offset - 20, 0) : seen.offset]
    if mention.form in ("script", "argument") and "(" in text and not ("(" in seen.text or before.endswith(("'", '"'))):
        return f"Write `'{text}'`, with the quotes that a shell needs."
    if (
        mention.form == "script"
        and language_of(text) != language_of(mention.written)
        and OF_ONE_LANGUAGE.search(before)
    ):
        return f"Write `{text}`, with a program that can run it."
    is_left_again = "cd .." in seen.part.text[seen.offset :] and before.endswith("cd ")
    if is_left_again and text.rstrip("/").count("/") != mention.written.rstrip("/").count("/"):
        return f"Write `{text}`, and mend the `cd ..` that leaves it."
    return None


def _in_another_module(atlas: Atlas, lookup: Lookup, new: str) -> str | None:
    """Without a workspace, `go` reaches only the packages of the module in which it runs."""
    seen = lookup.mention.seen
    if not GO_COMMAND.search(seen.part.text, max(seen.offset - 80, 0), seen.offset) or "go.work" in atlas.tree.by_name:
        return None
    above = reversed(paths.lineage(paths.parent(new)))
    module = next((folder for folder in above if atlas.tree.is_file(paths.join(folder, "go.mod"))), None)
    if not module or any(paths.is_within(base, module) for base in lookup.bases):
        return None
    return f"Run it in `{module}/`, where its Go module is now, with `./{paths.below(new, module)}`."


def _folder_given_apart(atlas: Atlas, mention: Mention, old: str, new: str) -> str | None:
    """As in "`cart.ts` in `src/lib/`", where the new name alone would be in the wrong folder."""
    part, folder = mention.seen.part, paths.parent(old)
    if "/" in mention.tail or folder == paths.parent(new) or not isinstance(part, Block):
        return None
    named = (
        span.text for span in part.spans if "/" in span.text and f"/{folder}".endswith(f"/{span.text.rstrip('/')}")
    )
    return next(named, None) if atlas.tree.is_folder(folder) and not paths.is_within(new, folder) else None


def is_archived(old: str, new: str) -> bool:
    return _went_into(ARCHIVE, old, new)


def _went_into(place: re.Pattern[str], old: str, new: str) -> bool:
    return bool(place.search(new)) and not place.search(old)


def _was_put_aside(old: str, new: str) -> bool:
    """Code in `legacy/` still runs, and a page there is no longer kept up."""
    places = (OUT_OF_USE, ARCHIVE, OLD_PAGES) if old.endswith((".md", ".mdc")) else (OUT_OF_USE,)
    return any(_went_into(place, old, new) for place in places)


def _is_named_beside(lookup: Lookup, text: str) -> bool:
    """In the same sentence as an alternative, or as an entry of the same list of bare paths."""
    seen = lookup.mention.seen
    if not isinstance(part := seen.part, Block):
        return False
    if part.text == seen.text and part.group:
        return (part.group, text) in lookup.source.entries
    pairs = (
        f" {one}{joint} {other} " for one, other in permutations((seen.text, text)) for joint in (" or", " and", ",")
    )
    return any(pair in f" {part.text.rstrip('.')} " for pair in pairs)


def _heads_another_entry(lookup: Lookup, text: str) -> bool:
    seen = lookup.mention.seen
    return isinstance(seen.part, Block) and seen.offset == 0 and (seen.part.group, text) in lookup.source.heads


def _new_package(atlas: Atlas, mention: Mention, case: Case) -> str | None:
    """No path or alias leads into another package."""
    new = case.whereabouts.successor
    if mention.form != "module" or not new:
        return None
    above = (folder for folder in reversed(paths.lineage(new)) if not paths.is_within(case.path, folder))
    names = (atlas.derive(Projects).today.json(f"{folder}/package.json").get("name") for folder in above)
    return next((name for name in names if isinstance(name, str)), None)


def may_be_a_namesake(missing: str, twin: str) -> bool:
    """Any folder may have a `core.ts`, and the code beside a missing `grammar.y` may be its output or its user."""
    if paths.parent(twin) == paths.parent(missing):
        return bool(language_of(twin)) and not language_of(missing) and paths.suffix(twin) != paths.suffix(missing)
    return not is_telling(paths.basename(missing))


def _was_split(atlas: Atlas, case: Case) -> bool:
    """Whether a quarter of a folder's files, and more than one, went elsewhere than the rest. Or all of its code."""
    new, commit = case.whereabouts.successor, case.whereabouts.commit
    if not (new and commit and atlas.tree.is_folder(new)):
        return False
    moves = atlas.history.moves_in(commit)
    ends = [moves[old] for old in paths.within(case.path, atlas.derive(LostPaths).files) if old in moves]
    strays = [end for end in ends if not paths.is_within(end, new)]
    lost_its_code = any(map(language_of, strays)) and not any(map(language_of, set(ends).difference(strays)))
    return len(strays) < len(ends) and (lost_its_code or 1 < len(strays) >= len(ends) / 4)


def _went_without_its_project(atlas: Atlas, case: Case) -> bool:
    """Manifests are much alike, so git takes that of a new project for that of a deleted one."""
    folder, new, commit = paths.parent(case.path), case.whereabouts.successor, case.whereabouts.commit
    is_a_manifest = paths.basename(case.path) in BY_MANIFEST or case.path.endswith(PROJECT_ENDINGS)
    if not (new and commit and is_a_manifest) or atlas.tree.is_folder(folder):
        return False
    others = [one for one in atlas.derive(LostPaths).taken_from(folder, commit) if one != case.path]
    code = list(filter(language_of, others)) or others
    moves = atlas.history.moves_in(commit)
    home = paths.parent(moves.get(case.path, new))
    return bool(code) and not any(paths.is_within(moves[one], home) for one in code if one in moves)


def _joined_the_source(atlas: Atlas, case: Case) -> bool:
    """Whether a folder of tests went into the folder of the code that they test, and on into folders of their own."""
    new, commit = case.whereabouts.successor, case.whereabouts.commit
    if not (new and commit) or role_of(f"{case.path}/any") != "test" or role_of(f"{new}/any") == "test":
        return False
    if not any(role_of(f"{new}/{entry}/any") == "test" for entry in atlas.tree.entries(new)):
        return False
    came_along = (old for old, end in atlas.history.moves_in(commit).items() if paths.is_within(end, new))
    return atlas.history.has(f"{commit.sha}^", new) or any(role_of(old) == "source" for old in came_along)


def _cannot_be_compared(atlas: Atlas, case: Case) -> bool:
    """Only its old text shows whether a renamed file was also split, or its name taken by another."""
    new, commit = case.whereabouts.successor, case.whereabouts.commit
    is_renamed = new and atlas.tree.is_file(new) and paths.basename(new) != paths.basename(case.path)
    return bool(is_renamed and commit and atlas.history.lacks(f"{commit.sha}^", case.path))


def _has_one_heir(atlas: Atlas, case: Case) -> bool:
    """Only the author knows which part is meant of a module that was split."""
    new = case.whereabouts.successor or ""
    became_a_package = is_a_folders_own(new) and not is_a_folders_own(case.path) and role_of(new) != "test"
    return not became_a_package or len(atlas.tree.entries(paths.parent(new))) == 1


def is_a_folders_own(path: str) -> bool:
    return bool(language_of(path)) and bool(FOLDERS_OWN_MODULE.search(f"/{paths.basename(path).partition('.')[0]}"))
