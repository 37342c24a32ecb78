"""Words the case against a path: how sure it is, and what to write in its place."""

import re
from collections.abc import Iterator
from itertools import permutations

from scopeatlas.claims.claim import NAME_ITS_HEIR, Staleness
from scopeatlas.claims.history import Past
from scopeatlas.claims.paths.bases import Lookup
from scopeatlas.claims.paths.evidence import Case
from scopeatlas.claims.paths.likely_heirs import alike_in_its_folder, likely_heir
from scopeatlas.claims.paths.mentions import ALIASES, Mention
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.whereabouts import MEND_THE_SYMLINK, LostPaths, from_history
from scopeatlas.code.roles import language_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Block
from scopeatlas.model.wording import listing
from scopeatlas.repo.moves import FOLDERS_OWN_MODULE, is_telling

MOST_HEIRS_FOLLOWED = 10
CRATE_ROOTS = ("/src/lib.rs", "/src/main.rs")
TEMPLATE_ENDINGS = (".in", ".tmpl", ".tpl", ".template", ".j2", ".jinja", ".hbs", ".example", ".sample", ".dist")
IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".ico")
OF_ONE_LANGUAGE = re.compile(r"\b(?:node|(?:ba|z)?sh|python[\d.]*+|ruby) $")
AFTER_A_PROMPT = re.compile(r"(?:^|[\n$&;|]) *+\Z")
OLD_PAGES = re.compile(r"(?:^|/)(?:old|history)/")
OUT_OF_USE = re.compile(r"(?i)(?:^|/)[._]backups?/")
ARCHIVE = re.compile(r"(?i)(?:^|/)[._]?(?:archived?|attic|legacy|deprecated|versioned_docs|milestones)/")


def as_written(atlas: Atlas, lookup: Lookup, old: str, new: str) -> str:
    """How the mention that meant `old` names `new`: from the same folder, and with the same beginning and end."""
    written, tail = lookup.mention.written, lookup.mention.tail
    if paths.basename(old) != paths.basename(tail):  # The mention leaves the extension out.
        old, new = old.rpartition(".")[0], new.removesuffix(paths.suffix(new))
    start = next((base for base in lookup.bases if paths.normalize(base, written) == old), None)
    # The folder that a command moves to may have been renamed with all that it holds.
    entered = lookup.bases[0] if lookup.mention.moves and lookup.bases[0] not in lookup.source.home else None
    start = start or (entered if entered and paths.is_within(new, entered) else None)
    base = start or old.removesuffix(tail).rstrip("/") or paths.ROOT
    # So may the package from which the text counts.
    homes = (home for home in lookup.source.home if new.startswith(f"{home}/{tail.partition('/')[0]}/"))
    base = base if paths.is_within(new, base) else next(homes, base)
    if paths.is_within(new, base):
        opening = re.match(r"\.?/|" if start else r"(?:\.{0,2}/)*+", written)
        text = (opening[0] if opening else "") + paths.below(new, base)
    elif start is None and "/" not in tail and paths.basename(new) != tail:
        # Alone, such a name fits many folders.
        is_common = paths.basename(new) == "SKILL.md" or _is_a_folders_own(new)
        text = _unambiguous_end(atlas, new, 3 if new.endswith(CRATE_ROOTS) else 1 + is_common)
    else:
        text = paths.relative(new, base) if start and (written.startswith(".") or lookup.mention.moves) else new
    # Without a slash, a shell looks for a program on its path.
    if lookup.mention.form == "script" and "/" not in text and _starts_a_command(lookup.mention):
        text = f"./{text}"
    return f"{text}/" if written.endswith("/") else text


def _starts_a_command(mention: Mention) -> bool:
    seen = mention.seen
    opens_a_span = seen.span is not None and seen.span.offset == seen.offset
    return opens_a_span or bool(AFTER_A_PROMPT.search(seen.part.text[max(seen.offset - 20, 0) : seen.offset]))


def _unambiguous_end(atlas: Atlas, path: str, fewest_steps: int) -> str:
    steps = path.split("/")
    ends = ("/".join(steps[-length:]) for length in range(fewest_steps, len(steps)))
    namesakes = [f"/{other}" for other in atlas.tree.by_name.get(steps[-1], ()) if other != path]
    return next((end for end in ends if not any(other.endswith(f"/{end}") for other in namesakes)), path)


def replacement_for(mention: Mention, text: str) -> str | None:
    """The text for the mention's range. A diagram shows only the end of a path, so the rest must have stayed."""
    seen, written = mention.seen.text, mention.written
    if not written.endswith("/") or seen.endswith("/"):
        hidden = written.removesuffix(seen) if written.endswith(seen) else None
    else:
        hidden, text = written.rstrip("/").removesuffix(seen), text.rstrip("/")
    is_safe = " " not in text or " " in seen or mention.form == "span"
    return text.removeprefix(hidden) if hidden is not None and text.startswith(hidden) and is_safe else None


def staleness_of(atlas: Atlas, lookup: Lookup, case: Case) -> Staleness:
    mention, whereabouts = lookup.mention, case.whereabouts
    is_stated = case.witness or mention.seen.stance in ("stated", "unread")
    is_generic = (
        mention.seen.is_illustration and mention.form not in ("script", "diagram") and whereabouts.cause != "unbundled"
    )
    text = as_written(atlas, lookup, case.path, whereabouts.successor) if whereabouts.successor else None
    is_firm = bool(case.is_strong and is_stated and lookup.source.is_instruction and not is_generic)
    caution = _caution(atlas, lookup, case, text) if text else None
    suggestion = caution or (f"Write `{text}`." if text else _without_successor(atlas, lookup, case))
    # An alias stands for the folder from which the old and the new path count.
    stays_below = not (whereabouts.successor or "").startswith(text or "")
    keeps_its_alias = stays_below and mention.seen.part.text.endswith(ALIASES, 0, mention.seen.offset)
    can_be_written = not caution and (mention.form != "module" or keeps_its_alias)
    is_certain = is_firm and whereabouts.cause in ("moved", "respelt") and can_be_written
    return Staleness(
        mention.tail,
        f"`{mention.written}` {whereabouts.story}.",
        whereabouts.cause,
        is_firm,
        suggestion,
        (f"There is nothing at `{case.path}`.", *_held(atlas, lookup, case)),
        replacement_for(mention, text) if text and is_certain else None,
        whereabouts.commit,
        case.path,
    )


def _caution(atlas: Atlas, lookup: Lookup, case: Case, text: str) -> str | None:
    """The advice where it would be wrong to just write `text`."""
    new = case.whereabouts.successor or ""
    if _was_split(atlas, case):
        return f"Its files went to several folders. Write `{text}` only if that part is meant."
    if not _has_one_heir(atlas, case):
        return f"Name the file in `{paths.parent(new)}/` that is meant, or that folder."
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
    if caution := _in_a_command(lookup.mention, text):
        return caution
    if "/" not in text and (folder := _folder_given_apart(atlas, lookup.mention, case.path, new)):
        return f"It is `{new}` now, and no longer in `{folder}`."
    if package := _new_package(atlas, lookup.mention, case):
        return f"It is part of `{package}` now: import it from there."
    if case.whereabouts.cause == "misplaced" and _may_be_a_namesake(case):
        return f"See whether `{text}` is meant; if not, remove the mention."
    return None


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


def _without_successor(atlas: Atlas, lookup: Lookup, case: Case) -> str:
    if case.whereabouts.cause == "dangling":
        return MEND_THE_SYMLINK
    heirs = case.whereabouts.heirs[:MOST_HEIRS_FOLLOWED]
    if heirs and all(map(atlas.tree.exists, heirs)):
        return "Name the part that is meant."
    if today := [f"`{place}`" for place in dict.fromkeys(_today(atlas, heir) for heir in heirs) if place]:
        return f"Name the part that is meant. What is left is at {listing(today, most=3)}."
    if (heir := likely_heir(atlas, case.path, case.whereabouts.commit)) and heir != lookup.source.path:
        return f"See whether `{heir}` took its place; if not, remove the mention."
    if (twin := alike_in_its_folder(atlas, case.path, case.whereabouts.commit)) and twin != lookup.source.path:
        return f"See whether `{twin}` is meant; if not, remove the mention."
    if case.whereabouts.cause == "unbundled":
        return "Add the file to the skill, or remove the reference."
    return NAME_ITS_HEIR


def _today(atlas: Atlas, heir: str) -> str | None:
    if atlas.tree.exists(heir):
        return heir
    gone = from_history(atlas, heir)
    return gone and gone.successor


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


def _may_be_a_namesake(case: Case) -> bool:
    """Any folder may have a `core.ts`."""
    folder = paths.parent(case.whereabouts.successor or "")
    return folder != paths.parent(case.path) and not is_telling(paths.basename(case.path))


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


def _has_one_heir(atlas: Atlas, case: Case) -> bool:
    """Only the author knows which part is meant of a module that was split."""
    new = case.whereabouts.successor or ""
    became_a_package = _is_a_folders_own(new) and not _is_a_folders_own(case.path)
    return not became_a_package or len(atlas.tree.entries(paths.parent(new))) == 1


def _is_a_folders_own(path: str) -> bool:
    return bool(language_of(path)) and bool(FOLDERS_OWN_MODULE.search(f"/{paths.basename(path).partition('.')[0]}"))


def _held(atlas: Atlas, lookup: Lookup, case: Case) -> Iterator[str]:
    if case.witness:
        is_older = atlas.derive(Past).is_older_than(case.witness, lookup.source.path)
        mention = "a mention of it in another file" if is_older else "this mention of it"
        yield f"It was there in {case.witness}, and so was {mention}."
