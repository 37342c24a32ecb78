"""Scripts that an instruction runs without `run`, where the tool needs that word."""

import re
from collections.abc import Iterator, Sequence

from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.shells import Shell, every_shell, folders_reached, routes_of
from scopeatlas.ecosystems import node
from scopeatlas.graph.atlas import Atlas

# The command is then the subject of its sentence, and no step.
TOLD_OF = re.compile(r"\x01++ (?:is|does|will|would|fails|starts|runs|calls|invokes|bypasses|uses|won|doesn|isn)\b")


def bare_script_claims(atlas: Atlas) -> Sequence[Claim]:
    return list(_claims(atlas))


def _claims(atlas: Atlas) -> Iterator[Claim]:
    today = atlas.derive(Projects).today
    for shell in every_shell(atlas):
        words, moves, home = shell.command.words, shell.command.moves, shell.code.source.home
        if not (effect := node.effect_without_run(words)):
            continue
        folders = folders_reached(atlas.tree, home, routes_of(moves)) if moves else home
        listings = (today.nearest(node.SCRIPT, folder) for folder in folders)
        listing = next((one for one in listings if one and one.has(words[1])), None)
        if listing and (seen := shell.word(1)).is_stated:
            is_firm = _is_a_step(shell)
            staleness = Staleness(
                f"bare {words[0]} {words[1]}",
                f"`{words[0]} {words[1]}` does not run the script `{words[1]}`: {effect}.",
                "undefined",
                is_firm,
                f"Write `{words[0]} run {words[1]}`.",
                (f"`{listing.path}` has that script.",),
                f"run {words[1]}" if is_firm else None,
            )
            yield seen.claim("command").stale(staleness, listing.path)


def _is_a_step(shell: Shell) -> bool:
    """A passage that gives the right command too knows the difference."""
    code, (tool, script) = shell.code, shell.command.words
    is_spoken_to = code.prose(-10, 0).endswith(("tells ", "tell ", "makes ", "lets "))
    is_told_of = code.span and (TOLD_OF.match(code.prose(0, 100)) or is_spoken_to or "bundl" in code.part.text.lower())
    knows = re.search(rf"{tool} run {re.escape(script)}(?![\w:-])", code.part.text)
    return code.source.is_instruction and code.source.file.kind != "bundled" and not (is_told_of or knows)
