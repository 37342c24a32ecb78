"""What today's code and history know of every name that the instructions give."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scopeatlas.claims.history import Past
from scopeatlas.claims.sources import sources
from scopeatlas.claims.symbols.lost_names import Question, Trace, Traces, traces_of
from scopeatlas.claims.symbols.mentions import Name, names_in
from scopeatlas.claims.symbols.programs import arguments_of_own_programs
from scopeatlas.claims.symbols.short_arguments import Declaration, declarations
from scopeatlas.code.parsers import declared_arguments
from scopeatlas.code.roles import language_of, role_of
from scopeatlas.code.words import Holder, Words, is_primary
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.history import Commit
from scopeatlas.model.needles import has_whole

DECLARATIVE = tuple(".tf .sql .proto .prisma .graphql .css .nix .properties .yml .yaml .toml package.json".split())


class Evidence(NamedTuple):
    """`traces` are the files that had the `spelling` at `witness`, the strongest first, if no real code has it now.

    Unless it `is_complete`, history could not show that none had: git failed, or the clone is `lacking` those files.
    """

    name: Name
    holder: Holder | None
    witness: Commit | None = None
    spelling: str = ""
    traces: Sequence[Trace] = ()
    is_complete: bool = True
    lacking: Sequence[str] = ()


def names_today(atlas: Atlas) -> Sequence[Evidence]:
    """From one pass over today's tree. Ask through `atlas.derive`."""
    if not any(map(_is_code, atlas.tree.files)):
        return []
    names = [name for source in atlas.derive(sources) for name in names_in(source)]
    names += arguments_of_own_programs(atlas)
    holders = atlas.derive(Words).holders({spelling for name in names for spelling in name.sought})
    return [Evidence(name, _best_holder(name, holders)) for name in names]


def _is_code(path: str) -> bool:
    """A collection of notes or skills has settings only in its dot folders."""
    return bool(language_of(path)) or (path.endswith(DECLARATIVE) and not path.startswith("."))


def name_evidence(atlas: Atlas) -> Sequence[Evidence]:
    """With one pass over history for the names that are missing."""
    today = atlas.derive(names_today)
    questions = [_questions(atlas, found) for found in today]
    answers = traces_of(atlas, (question for asked in questions for question in asked))
    evidence = []
    for found, asked in zip(today, questions, strict=True):
        best = _most_telling([question for question in asked if answers[question].found], answers)
        if best:
            found = found._replace(witness=best.commit, spelling=best.name, traces=answers[best].found)
        elif gaps := [answers[one].lacking for one in asked if answers[one].lacking != {}]:
            found = found._replace(is_complete=False, lacking=[path for gap in gaps if gap for path in gap.values()])
        evidence.append(found)
    return _with_declarations(atlas, evidence)


def _with_declarations(atlas: Atlas, evidence: Sequence[Evidence]) -> list[Evidence]:
    short = [one.name for one in evidence if one.name.form == "argument" and one.name.is_guess and not one.traces]
    declared = dict(declarations(atlas, short)) if short else {}
    # The function for which a parser names an argument may have been renamed without changing that.
    for one in (one for one in evidence if one.name.form == "argument"):
        if one.traces and one.name.text in declared_arguments(atlas.tree.read_text(one.traces[0].path)):
            declared[one.name] = Declaration(one.traces[0].path)

    def informed(name: Name, path: str, witness: Commit | None) -> Evidence:
        name = name._replace(is_distinct=True)
        if witness is None:
            return Evidence(name, Holder(path, True))
        then = atlas.derive(Past).text(witness, path)
        spelling = next((one for one in name.sought if has_whole(then, one)), name.text)
        return Evidence(name, None, witness, spelling, [Trace(path, "defined")])

    return [informed(one.name, *declared[one.name]) if one.name in declared else one for one in evidence]


def _most_telling(answered: Sequence[Question], answers: Mapping[Question, Traces]) -> Question | None:
    """The oldest, unless its file had lost the name by a later commit at which another defined it."""
    if not answered:
        return None
    oldest, home = answered[0], answers[answered[0]].found[0].path
    for later in reversed(answered):
        traces = answers[later].found
        is_defined = traces[0].use == "defined" and is_primary(traces[0].path)
        if later.name == oldest.name and is_defined and all(trace.path != home for trace in traces):
            return later
    return oldest


def _best_holder(name: Name, holders: Mapping[str, Holder]) -> Holder | None:
    found = (holders[spelling] for spelling in name.sought if spelling in holders)
    return max(found, key=lambda holder: holder.is_primary, default=None)


def _questions(atlas: Atlas, found: Evidence) -> list[Question]:
    holder = found.holder
    if holder and (holder.is_primary or role_of(holder.path) == "vendored"):
        return []
    witnesses = found.name.seen.witnesses(atlas)
    return [Question(commit, spelling, bool(holder)) for commit in witnesses for spelling in found.name.sought]
