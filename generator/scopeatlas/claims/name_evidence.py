"""What today's code and history know of every name that the instructions give."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from scopeatlas.claims.lost_names import Question, Trace, traces_of
from scopeatlas.claims.name_mentions import Name, names_in
from scopeatlas.claims.programs import arguments_of_own_programs
from scopeatlas.claims.sources import sources
from scopeatlas.code.roles import language_of, role_of
from scopeatlas.code.words import Holder, Words
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.history import Commit


class Evidence(NamedTuple):
    """`traces` are the files that had the `spelling` at `witness`, the strongest first, if no real code has it now.

    Unless it `is_complete`, the clone lacks a file that history would have had to show.
    """

    name: Name
    holder: Holder | None
    witness: Commit | None = None
    spelling: str = ""
    traces: Sequence[Trace] = ()
    is_complete: bool = True


def names_today(atlas: Atlas) -> Sequence[Evidence]:
    """From one pass over today's tree. Ask through `atlas.derive`."""
    if not any(map(language_of, atlas.tree.files)):
        return []
    names = [name for source in atlas.derive(sources) for name in names_in(source)]
    names += arguments_of_own_programs(atlas)
    holders = atlas.derive(Words).holders({spelling for name in names for spelling in name.sought})
    return [Evidence(name, _best_holder(name, holders)) for name in names]


def name_evidence(atlas: Atlas) -> Sequence[Evidence]:
    """With one pass over history for the names that are missing."""
    today = atlas.derive(names_today)
    questions = [_questions(atlas, found) for found in today]
    answers = traces_of(atlas, (question for asked in questions for question in asked))
    evidence = []
    for found, asked in zip(today, questions, strict=True):
        first = next((question for question in asked if answers[question].found), None)
        if first:
            found = found._replace(witness=first.commit, spelling=first.name, traces=answers[first].found)
        evidence.append(found._replace(is_complete=bool(first) or all(answers[one].is_complete for one in asked)))
    return evidence


def _best_holder(name: Name, holders: Mapping[str, Holder]) -> Holder | None:
    found = (holders[spelling] for spelling in name.sought if spelling in holders)
    return max(found, key=lambda holder: holder.is_primary, default=None)


def _questions(atlas: Atlas, found: Evidence) -> list[Question]:
    holder = found.holder
    if holder and (holder.is_primary or role_of(holder.path) == "vendored"):
        return []
    witnesses = found.name.seen.witnesses(atlas)
    return [Question(commit, spelling, bool(holder)) for commit in witnesses for spelling in found.name.sought]
