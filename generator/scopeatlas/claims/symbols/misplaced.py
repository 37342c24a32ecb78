"""Names that the text puts in a file that lacks them."""

import re
from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from scopeatlas.claims.claim import Staleness
from scopeatlas.claims.history import Past
from scopeatlas.claims.sources import Source
from scopeatlas.claims.symbols.common_names import FOREIGN_VARIABLE
from scopeatlas.claims.symbols.evidence import Evidence, name_evidence
from scopeatlas.claims.symbols.homes import Homes
from scopeatlas.claims.symbols.losses import advice_on, caution_on
from scopeatlas.claims.symbols.mentions import declares
from scopeatlas.code.definitions import definitions
from scopeatlas.code.live_names import live_lines, use_of
from scopeatlas.code.words import Words
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.needles import has_whole

PASSES_ON_NAMES = re.compile(
    r"export (?:type )?\*|import \*|pub use [\w:]++\*|def __getattr__|exports = require|\.\.\.require|\binclude!"
)
PASSES_ON_A_LIBRARY = re.compile(r"""export (?:type )?\* from ['"](?!\.(?!.*generated))|from \w[\w.]*+ import \*""")
A_BLANK = re.compile(r"Name$|^(?i:another)[A-Z_]")
NOWHERE = "No other code has it either."


def files_by_stem(atlas: Atlas) -> dict[str, str]:
    """Ask through `atlas.derive`."""
    return {name.partition(".")[0]: found[0] for name, found in atlas.tree.by_name.items()}


def _passes_on(statement: re.Pattern[str], code: str, name: str) -> bool:
    """`export type *` passes on only types, whose names start with a capital."""
    return bool(statement.search(code if name[0].isupper() else code.replace("export type *", "")))


class Misplaced:
    def __init__(self, atlas: Atlas, homes: Homes) -> None:
        self._atlas = atlas
        self._evidence = atlas.derive(name_evidence)
        self._homes = homes

    def not_at_home(self, found: Evidence, home: str) -> Staleness | None:
        """The text puts the name in a file that lacks it."""
        name, seen = found.name, found.name.seen
        if self._homes.has(home, name.text) or seen.stance not in ("stated", "tentative") or seen.source.needs_history:
            return None
        text, message = self._atlas.tree.read_text(home), f"`{name.text}` is not in `{home}`."
        if _is_set_by_accessor(text, name.text) or (not found.traces and self._homes.ends_a_name(home, name.text)):
            return None
        is_plain, is_firm = name.is_distinct and not name.owner, seen.is_stated and seen.source.is_instruction
        if found.holder:
            is_lacking = is_plain and not _passes_on(PASSES_ON_NAMES, text, name.text)
            definers = self._definers.get(name.text, []) if is_lacking else []
            # Where an example imports it, the file is where to use it.
            if len(definers) != 1 or (name.form != "import" and (seen.source, name.text) in self._imported):
                return None
            # Outside its package, nobody may be able to import the other file.
            advice = f"Point to `{definers[0]}`" + (f", or export it from `{home}`." if name.form == "import" else ".")
            return Staleness(name.text, message, "moved", is_firm, advice, (f"`{definers[0]}` defines it.",))
        if (
            _passes_on(PASSES_ON_A_LIBRARY, text, name.text)
            or name.text in self._atlas.derive(files_by_stem)
            or not (is_plain or seen.is_stated)
        ):
            return None
        # A template's blank, or what an earlier step of the text makes.
        is_made_up = A_BLANK.search(name.text) or any(declares(one.text, name) for one in seen.source.document.fences)
        is_shortened = not found.traces and self._homes.starts_a_type(home, name.text)
        is_firm = is_firm and is_plain and not (is_made_up or is_shortened)
        staleness = Staleness(name.text, message, "absent", is_firm, evidence=(NOWHERE,))
        if twin := self._homes.in_other_case(home, name.text):
            return replace(staleness, suggestion=f"Write `{twin}`.", replacement=twin if staleness.is_firm else None)
        return staleness

    def renamed_at_home(self, found: Evidence, home: str | None) -> Staleness | None:
        """The other code that has the name had it all along, and so has only a namesake."""
        name, seen, past = found.name, found.name.seen, self._atlas.derive(Past)
        if not (home and found.holder and name.is_distinct and seen.is_stated) or self._homes.has(home, name.text):
            return None
        for witness in seen.witnesses(self._atlas, by_line=True):
            uses = (use_of(path, past.text(witness, path).encode(), name.text) for path in (home, found.holder.path))
            loss = past.loss(home, name.text, witness) if all(use == "defined" for use in uses) else None
            if loss and loss.successor and any(definitions(self._atlas.tree.read_text(home), [loss.successor])):
                is_firm, evidence = seen.source.is_instruction, (f"`{found.holder.path}` has another of that name.",)
                message = f"`{name.text}` is no longer in `{home}`; it was {loss}."
                advice = advice_on(name, loss.successor)
                repair = loss.successor if is_firm and not caution_on(name, loss.successor) else None
                return Staleness(name.text, message, "renamed", is_firm, advice, evidence, repair, loss.commit)
        return None

    def left_its_file(self, found: Evidence, home: str | None) -> Staleness | None:
        """Other code has the name, but the file that is given for it defined it and has lost it."""
        name, seen, past = found.name, found.name.seen, self._atlas.derive(Past)
        path = (home or self._homes.in_next_cell(name)) if found.holder and name.is_distinct else None
        if not path or name.form != "span" or self._homes.has(path, name.text) or seen.stance != "stated":
            return None
        if _passes_on(PASSES_ON_NAMES, self._atlas.tree.read_text(path), name.text):
            return None
        for witness in seen.witnesses(self._atlas, by_line=True):
            if use_of(path, past.text(witness, path).encode(), name.text) in ("defined", "key"):
                evidence = (f"That file had it when this line was written ({witness}).",)
                message, definers = f"`{name.text}` is no longer in `{path}`.", self._definers.get(name.text, [])
                advice = "Say where it is now, or what took its place."
                advice = f"See whether `{definers[0]}` is meant, which defines it." if len(definers) == 1 else advice
                since = past.loss(path, name.text, witness).commit
                return Staleness(name.text, message, "moved", seen.source.is_instruction, advice, evidence, since=since)
        return None

    def lost_long_ago(self, found: Evidence, home: str | None) -> Staleness | None:
        """The file that is named with it had it, though no longer when the line was written."""
        name, seen = found.name, found.name.seen
        is_asked = not found.holder and name.form in ("span", "text") and name.text.isidentifier() and seen.is_stated
        is_asked = is_asked and name.text not in self._atlas.derive(files_by_stem)
        path = (home or self._homes.nearby(name)) if is_asked else None
        if (
            not path
            or self._homes.has(path, name.text)
            or self._homes.has_with_a_prefix(path, name.text)
            or not (had := self._atlas.derive(Past).last_with(path, name.text))
        ):
            return None
        evidence = (f"History shows it in that file ({had[0]}).", NOWHERE)
        message = f"`{name.text}` is no longer in `{path}`."
        was_code = any(live_lines(had[1], self._atlas.derive(Past).text(*had).encode(), name.text))
        is_firm = seen.source.is_instruction and was_code and not FOREIGN_VARIABLE.match(name.text)
        return Staleness(name.text, message, "removed", is_firm, evidence=evidence)

    @cached_property
    def _imported(self) -> set[tuple[Source, str]]:
        return {(found.name.seen.source, found.name.text) for found in self._evidence if found.name.form == "import"}

    @cached_property
    def _definers(self) -> Mapping[str, list[str]]:
        """Of the names that are not in the file where the text puts them."""
        homes = ((found.name.text, self._homes.stated(found.name)) for found in self._evidence if found.holder)
        return self._atlas.derive(Words).definers(
            {name for name, home in homes if home and not self._homes.has(home, name)}
        )


def _is_set_by_accessor(source: str, name: str) -> bool:
    """As `with_max_interval` or `setMaxInterval` sets what the text calls by its bare name."""
    spellings = (f"_{name}", name[:1].upper() + name[1:])
    return any(has_whole(source, verb + spelling) for verb in ("with", "set", "get") for spelling in spellings)
