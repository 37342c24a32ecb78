"""Fills the placeholders of the playbook: the files, skills and agents that a group of diagnostics is about."""

from collections.abc import Sequence

from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import SEVERITIES, Diagnostic
from scopeatlas.model.wording import count, listing, shorten
from scopeatlas.rules.registry import RULES

LONGEST_NAMED_PATH = 70
# Few repositories are free of infos, so only a new one is worth failing on.
GATES = {
    "error": "scopeatlas check",
    "warning": "scopeatlas check --fail-on warning",
    "info": "scopeatlas check --fail-on info --since BASE",
}
KIND_NOUNS = {"entry": "instruction file", "rule": "rule", "subagent": "subagent", "document": "linked document"}


def placeholder_values(atlas: Atlas, group: Sequence[Diagnostic], files: Sequence[str]) -> dict[str, str]:
    concerned = {agent for diagnostic in group for agent in diagnostic.agents}
    return {
        "file": _named(files[0]),
        "where": f"in {_place(atlas, files, RULES[group[0].code].family == 'vault')}",
        "agents": listing([agent.title for agent in AGENTS.values() if agent.id in concerned], 3) or "agents",
        "gate": GATES[max((diagnostic.severity for diagnostic in group), key=SEVERITIES.index)],
    }


def starting_place(group: Sequence[Diagnostic], files: Sequence[str]) -> str:
    """Where the work begins, for the end of an action."""
    if len(files) > 1:
        return f", starting with {_named(files[0])}"
    line = group[0].sources[0].start_line
    return f"on line {line:,} of {_named(files[0])}" if len(group) == 1 and line > 1 else f"in {_named(files[0])}"


def _place(atlas: Atlas, files: Sequence[str], is_vault: bool) -> str:
    """One file or skill by its name, and several by their number and kind."""
    known = [atlas.files.get(path) for path in files]
    skills = {file.skill if file else None for file in known}
    standings = {file.standing if file else None for file in known}
    adjective = "shipped " if standings == {"shipped"} else ""
    if None not in skills and paths.ROOT not in skills:
        name = paths.basename(str(next(iter(skills))))
        return f"the {adjective}`{name}` skill" if len(skills) == 1 else f"{len(skills):,} {adjective}skills"
    if len(files) == 1:
        return _named(files[0])
    if len(files) == 2 and len("".join(files)) <= LONGEST_NAMED_PATH:
        return listing([_named(path) for path in files])
    kinds = {file.kind if file else "" for file in known}
    noun = "note" if is_vault else KIND_NOUNS.get(kinds.pop(), "") if len(kinds) == 1 else ""
    if noun or adjective:
        return count(len(files), adjective + (noun or "file"))
    return f"{_named(files[0])} and {count(len(files) - 1, 'other file')}"


def _named(path: str) -> str:
    return f"`{path}`" if len(path) <= LONGEST_NAMED_PATH else f"`…/{shorten('/'.join(path.split('/')[-2:]))}`"
