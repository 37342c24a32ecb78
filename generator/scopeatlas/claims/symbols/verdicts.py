"""Symbols, variables, ports and a program's arguments as claims. Most missing names are a library's."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.history import Loss, Past
from scopeatlas.claims.imports.files import Modules
from scopeatlas.claims.sighting import SAID_TO_BE_GONE
from scopeatlas.claims.symbols.common_names import AGENT_TOOLS, FOREIGN_VARIABLE
from scopeatlas.claims.symbols.doubts import READ_IN_CODE, name_doubts
from scopeatlas.claims.symbols.evidence import Evidence, name_evidence
from scopeatlas.claims.symbols.homes import Homes, is_private
from scopeatlas.claims.symbols.losses import advice_on, advice_without_a_rename, as_typed, caution_on, last_loss
from scopeatlas.claims.symbols.lost_names import Trace
from scopeatlas.claims.symbols.mentions import Name
from scopeatlas.claims.symbols.misplaced import Misplaced, files_by_stem
from scopeatlas.claims.symbols.strings import quoting_trace
from scopeatlas.claims.symbols.unspelt import unspelt_doubts
from scopeatlas.code.definitions import lists_as_a_member
from scopeatlas.code.roles import language_of, role_of
from scopeatlas.code.words import Words, is_primary
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.places import leads_to_context
from scopeatlas.model import paths
from scopeatlas.model.needles import has_whole

THREE_WORDS = re.compile(r"[a-z][A-Z_]\w*[a-z][A-Z_]")
SETTINGS = (".json", ".toml", ".yaml", ".yml", ".nix")
STYLES = ("css", ".less", ".vue", ".svelte", ".astro")
LACKS_CONTENT = "It is not in the code, and this clone lacks a file that would show whether it once was."


def symbol_claims(atlas: Atlas) -> Sequence[Claim]:
    judge = _Judge(atlas)
    judged = [(found, judge.claim(found)) for found in atlas.derive(name_evidence)]
    # What is only a guess in one place is the same name where the file also gives it plainly.
    lost = {(one.place.path, one.text): one for _, one in judged if one and one.staleness and one.staleness.replacement}
    # The last part of a key is also read as a name of its own, and one warning is enough.
    parts = (claim for found, claim in judged if claim and found.name.form != "string")
    warned = {_end(claim) for claim in parts if claim.staleness and claim.staleness.is_firm}
    claims = []
    for found, claim in judged:
        seen = found.name.seen
        if claim and found.name.form == "string" and _end(claim) in warned:
            continue
        if claim is None and (known := lost.get((seen.source.path, seen.text))) and seen.stance != "gone":
            claim = replace(known, place=seen.place)
        if claim:
            claims.append(claim)
    return claims


def _end(claim: Claim) -> tuple[str, int, int]:
    return claim.place.path, claim.place.start_line, claim.place.end_column


class _Judge:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._evidence = atlas.derive(name_evidence)
        self._homes = Homes(atlas)
        self._misplaced = Misplaced(atlas, self._homes)

    def claim(self, found: Evidence) -> Claim | None:
        name, holder = found.name, found.holder
        if not holder and (library := self._libraries.get((name.seen.source.path, name.text))):
            return None if name.is_guess else name.seen.claim(name.kind).unchecked(f"It is imported from `{library}`.")
        home = self._homes.stated(name)
        staleness = self._misplaced.not_at_home(found, home) if home else None
        trace = self._telling_trace(found)
        if trace:
            claim = name.seen.claim(name.kind).stale(self._lost(found, trace, staleness), trace.path)
            loss = self._losses[name]
            if not staleness and name.form != "argument":
                claim = claim.doubted(*unspelt_doubts(self._atlas, name, loss.path or trace.path, loss.successor))
            is_sure = staleness or loss.successor
            return claim if is_sure else claim.doubted(*name_doubts(self._atlas, found, trace))
        staleness = self._misplaced.renamed_at_home(found, home) or staleness
        staleness = staleness or self._misplaced.left_its_file(found, home)
        if staleness := self._misplaced.lost_long_ago(found, home) or staleness:
            return name.seen.claim(name.kind).stale(staleness, home or "")
        if name.is_guess:
            return None
        claim = name.seen.claim(name.kind)
        if holder:
            namesake = self._atlas.derive(files_by_stem).get(name.text)
            telling = (home, namesake if namesake and language_of(namesake) and is_primary(namesake) else None)
            path = next((path for path in telling if path and self._homes.has(path, name.text)), holder.path)
            return claim.holding(path, f"`{path}` has it.")
        if namesake := self._atlas.derive(files_by_stem).get(name.text):
            return claim.holding(namesake, f"`{namesake}` is named for it.")
        if name.text in AGENT_TOOLS:
            return None
        if not found.is_complete:
            self._atlas.history.gaps.update(found.lacking)
            return claim.unchecked(LACKS_CONTENT)
        if self._is_an_unknown_call(name):
            return claim.stale(Staleness(name.text, f"`{name.text}` occurs nowhere in the code.", "absent", False))
        unknown = "The code does not have it, and nothing shows that it should: it may be a library's or an example."
        return claim.unchecked(SAID_TO_BE_GONE if name.seen.stance == "gone" else unknown)

    @cached_property
    def _libraries(self) -> dict[tuple[str, str], str]:
        """For a file and a name, the dependency from which an example in that file imports it."""
        imported = [found.name for found in self._evidence if found.name.form == "import" and not found.holder]
        modules = self._atlas.derive(Modules)
        return {
            (name.seen.source.path, name.text): name.home
            for name in imported
            if modules.is_library(name.seen.source, name.home)
        }

    @cached_property
    def _defined_in_tests(self) -> Mapping[str, list[str]]:
        names = {found.name.text for found in self._evidence if found.holder and found.traces}
        return self._atlas.derive(Words).definers(names, in_tests=True)

    def _telling_trace(self, found: Evidence) -> Trace | None:
        """The file which shows that the name was this repository's own, and not a library's or a chance word."""
        name, traces = found.name, [one for one in found.traces if not _is_an_agents_setting(one.path)]
        if not traces or (any(trace.use == "imported" for trace in traces) and traces[0].use != "defined"):
            return None
        if name.form == "argument":
            return next((one for one in traces if paths.is_within(one.path, name.home) and is_primary(one.path)), None)
        if name.form == "string":
            return quoting_trace(self._atlas, found)
        at_home = (one for one in traces if one.path == self._homes.stated(name))
        # Several packages may each have had one of that name.
        rivals = (one for one in traces if one.use == traces[0].use and is_primary(one.path))
        nearby = (one for one in rivals if any(paths.is_within(one.path, own) for own in name.seen.source.subjects))
        trace = next(chain(at_home, nearby), traces[0])
        if found.holder:
            is_lost = trace.use == "defined" and name.text not in self._defined_in_tests
            return trace if is_lost and not _was_a_neighbours(name, trace, found.holder.path) else None
        if _is_a_chance_namesake(self._atlas, name, trace):
            return None
        if name.kind == "port":
            return trace if is_primary(trace.path) else None
        if name.kind == "variable" and (name.form == "span" or (name.form == "text" and self._is_read(found, trace))):
            return trace
        if name.is_guess and name.text.isidentifier():
            is_particular = THREE_WORDS.search(name.text) and (name.form == "text" or name.is_call)
            is_declared = trace.use == "defined" or (trace.use == "key" and is_particular)
            is_meant = is_primary(trace.path) or _is_a_helper_of_tests(name, trace)
            return trace if is_declared and is_meant and language_of(trace.path) else None
        return trace if is_primary(trace.path) or (trace.use == "defined" and not name.is_guess) else None

    def _is_read(self, found: Evidence, trace: Trace) -> bool:
        text = self._atlas.derive(Past).text(found.witness, trace.path) if found.witness else ""
        return is_primary(trace.path) and found.name.text in READ_IN_CODE.findall(text)

    def _lost(self, found: Evidence, trace: Trace, at_home: Staleness | None) -> Staleness:
        name, witness = found.name, found.witness
        assert witness is not None
        loss = self._losses[name]
        verb = "defined" if trace.use == "defined" else "had"
        is_oldest = witness == name.seen.witnesses(self._atlas)[0]
        when = "when this line was written" if is_oldest else "while this line stood"
        if self._atlas.derive(Past).is_older_than(witness, name.seen.source.path):
            when = "when another file came to name it"
        evidence = [f"`{trace.path}` {verb} it {when} ({witness})."]
        if found.holder:
            evidence.append(f"Only tests, mocks or examples still use it, such as `{found.holder.path}`.")
        is_firm = self._is_firm(found, trace, loss) or bool(at_home and at_home.is_firm)
        # Other files may have kept it for longer.
        story = f"; it was {loss}" if loss.successor else f"; it left `{loss.path}` in {loss.commit}"
        return Staleness(
            name.text,
            f"{self._lack(name)}{story if loss.commit or loss.successor else ''}.",
            "renamed" if loss.successor else "removed",
            is_firm,
            advice_on(name, loss.successor) if loss.successor else advice_without_a_rename(self._atlas, name, loss),
            tuple(evidence),
            loss.successor if is_firm and self._can_be_written(name, trace, loss.successor) else None,
            loss.commit,
        )

    def _can_be_written(self, name: Name, trace: Trace, successor: str | None) -> bool:
        if not successor or (name.form == "import" and is_private(self._atlas, successor)):
            return False
        # `project_path` became `skills.project`, and the bare word would say nothing.
        is_nested = trace.use == "key" and successor in name.text.split("_")
        is_set_against_it = has_whole(name.seen.part.text, successor)
        is_unexported = trace.path.endswith(".go") and name.owner and name.text[0].isupper() and successor[0].islower()
        return not (is_unexported or is_nested or is_set_against_it or caution_on(name, successor))

    def _lack(self, name: Name) -> str:
        if name.form == "argument":
            return f"`{name.owner}` no longer takes `{name.text}`"
        if name.kind == "port":
            return f"Nothing uses port `{name.text}` any more"
        return f"`{name.text}` is no longer in the code"

    @cached_property
    def _losses(self) -> dict[Name, Loss]:
        """A new name counts only if the code still has it."""
        traced = ((found, self._telling_trace(found)) for found in self._evidence)
        losses = [(found, *last_loss(self._atlas, found, trace)) for found, trace in traced if trace]
        alive = self._atlas.derive(Words).present({loss.successor: path for _, loss, path in losses if loss.successor})
        return {
            found.name: loss._replace(successor=as_typed(found, loss.successor) if loss.successor in alive else None)
            for found, loss, _ in losses
        }

    def _is_firm(self, found: Evidence, trace: Trace, loss: Loss) -> bool:
        name = found.name
        is_generic = name.seen.is_illustration and name.form != "import"
        # The text may mean the file that still bears the name, unless its definition was renamed.
        may_mean_a_file = name.text in self._atlas.derive(files_by_stem) and not (
            loss.successor and trace.use == "defined"
        )
        if not name.seen.source.is_instruction or may_mean_a_file or is_generic:
            return False
        is_a_record = loss.successor and name.seen.leads_to(loss.successor)
        if is_a_record or (not loss.successor and _is_an_example(name)):
            return False
        if name.seen.stance == "denied" and trace.use != "defined" and name.kind == "symbol":
            return False
        # The code may merely have stopped using a library's name.
        is_renamed = loss.successor and (name.kind == "variable" or trace.use != "used")
        if is_renamed or name.form in ("argument", "string") or name.kind == "port":
            return True
        if name.kind == "variable":
            is_read = any(language_of(one.path) or paths.suffix(one.path) in ("", ".mk") for one in found.traces)
            return is_read and not FOREIGN_VARIABLE.match(name.text)
        if name.text.startswith("--"):
            return any(one.use in ("defined", "key") or one.path.endswith("css") for one in found.traces)
        # A setting cannot be called.
        is_a_namesake = name.is_call and trace.path.endswith(SETTINGS)
        is_declared = trace.use == "defined" or (name.is_distinct and (trace.use == "key" or self._is_a_member(found)))
        return is_declared and not is_a_namesake

    def _is_a_member(self, found: Evidence) -> bool:
        past, witness = self._atlas.derive(Past), found.witness
        texts = (past.text(witness, one.path) for one in found.traces if witness and is_primary(one.path))
        return any(lists_as_a_member(text, found.name.text) for text in texts)

    def _is_an_unknown_call(self, name: Name) -> bool:
        """Skills mostly speak of tools and libraries."""
        file = name.seen.source.file
        is_about_code = file.kind in ("entry", "rule") and "/skills/" not in f"/{file.path}"
        return is_about_code and name.is_call and not name.owner and name.seen.is_stated


def _is_a_chance_namesake(atlas: Atlas, name: Name, trace: Trace) -> bool:
    """Filters of tests take the start of a name, and `.node-version` is a class only in a style sheet."""
    before = name.seen.part.text[max(name.seen.offset - 8, 0) : name.seen.offset]
    if name.seen.part.text.endswith("cargo test ", 0, name.seen.offset):
        return f"fn {name.text}" in atlas.tree.read_text(trace.path)
    if " -run" in before:
        is_anchored = name.seen.part.text.startswith("$", name.seen.offset + len(name.text))
        return not is_anchored and f"func {name.text}" in atlas.tree.read_text(trace.path)
    is_dotted = "-" in name.text and name.seen.span and name.seen.span.text == f".{name.text}"
    return bool(is_dotted) and not trace.path.endswith(STYLES)


def _was_a_neighbours(name: Name, trace: Trace, user: str) -> bool:
    """A package's guide does not mean what another package lost, while examples in another language still have it."""
    is_outside = not paths.is_within(trace.path, paths.governed(name.seen.source.path))
    languages = {language_of(user), language_of(trace.path)} - {None}
    return is_outside and len(languages) == 2


def _is_a_helper_of_tests(name: Name, trace: Trace) -> bool:
    """A guide to testing shows how to call those."""
    subject = " ".join([name.seen.source.path, *name.seen.part.section])
    return name.is_call and trace.use == "defined" and role_of(trace.path) == "test" and paths.speaks_of_tests(subject)


def _is_an_agents_setting(path: str) -> bool:
    """Its words are the agent's, or those of the programs that it may run."""
    is_in_its_folder = path.endswith((".json", ".toml")) and any(map(leads_to_context, path.split("/")[:-1]))
    return is_in_its_folder or paths.basename(path) == ".mcp.json"


def _is_an_example(name: Name) -> bool:
    """A skill's advice outlives the example that it took from the code, and its examples are often made up."""
    is_shown = name.seen.stance == "tentative" if name.seen.span else name.form == "code" and not name.is_call
    return is_shown and name.seen.source.file.kind not in ("entry", "rule")
