"""Words the case against a path: how sure it is, and what to write in its place."""

import re
from collections.abc import Iterator

from scopeatlas.claims.claim import NAME_ITS_HEIR, Staleness
from scopeatlas.claims.history import Past
from scopeatlas.claims.paths.bases import Lookup
from scopeatlas.claims.paths.cautions import (
    caution_on,
    is_a_folders_own,
)
from scopeatlas.claims.paths.evidence import STOCK_FOLDERS, Case
from scopeatlas.claims.paths.likely_heirs import alike_in_its_folder, likely_heir, merged_into
from scopeatlas.claims.paths.mentions import ALIASES, Mention
from scopeatlas.claims.whereabouts import MEND_THE_SYMLINK, from_history
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.wording import listing

MOST_HEIRS_FOLLOWED = 10
CRATE_ROOTS = ("/src/lib.rs", "/src/main.rs")
AFTER_A_PROMPT = re.compile(r"(?:^|[\n$&;|]) *+\Z")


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
    base = base if paths.is_within(new, base) or written.startswith("../") else next(homes, base)
    if paths.is_within(new, base):
        opening = re.match(r"\.?/|" if start else r"(?:\.{0,2}/)*+", written)
        text = (opening[0] if opening else "") + paths.below(new, base)
    elif start is None and "/" not in tail and paths.basename(new) != tail:
        # Alone, such a name fits many folders.
        is_common = paths.basename(new) == "SKILL.md" or is_a_folders_own(new)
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
    caution = caution_on(atlas, lookup, case, text) if text else None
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


def _without_successor(atlas: Atlas, lookup: Lookup, case: Case) -> str:
    if case.whereabouts.cause == "dangling":
        return MEND_THE_SYMLINK
    heirs = case.whereabouts.heirs[:MOST_HEIRS_FOLLOWED]
    if heirs and all(map(atlas.tree.exists, heirs)):
        return "Name the part that is meant."
    if today := [f"`{place}`" for place in dict.fromkeys(_today(atlas, heir) for heir in heirs) if place]:
        return f"Name the part that is meant. What is left is at {listing(today, most=3)}."
    loss = case.whereabouts.commit
    if loss and lookup.mention.tail not in STOCK_FOLDERS and (folder := merged_into(atlas, case.path, loss)):
        return f"Most of its files went to `{folder}/`. Name that folder, or remove the mention."
    heir = likely_heir(atlas, case.path, loss)
    if heir and heir != lookup.source.path:
        return f"See whether `{heir}` took its place; if not, remove the mention."
    if (twin := alike_in_its_folder(atlas, case.path, loss)) and twin != lookup.source.path:
        return f"See whether `{twin}` is meant; if not, remove the mention."
    if case.whereabouts.cause == "unbundled":
        return "Add the file to the skill, or remove the reference."
    return NAME_ITS_HEIR


def _today(atlas: Atlas, heir: str) -> str | None:
    if atlas.tree.exists(heir):
        return heir
    gone = from_history(atlas, heir)
    return gone and gone.successor


def _held(atlas: Atlas, lookup: Lookup, case: Case) -> Iterator[str]:
    if case.witness:
        is_older = atlas.derive(Past).is_older_than(case.witness, lookup.source.path)
        mention = "a mention of it in another file" if is_older else "this mention of it"
        yield f"It was there in {case.witness}, and so was {mention}."
