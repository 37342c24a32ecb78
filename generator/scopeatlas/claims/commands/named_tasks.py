"""Tasks that an instruction names without their tool, as in "`test:e2e` needs a database"."""

import re
from collections.abc import Sequence

from scopeatlas.claims.claim import Claim
from scopeatlas.claims.commands.calls import Call, answer_to
from scopeatlas.claims.commands.verdicts import lost_since_written
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.shells import Shell
from scopeatlas.claims.sighting import Sighting, code_spans
from scopeatlas.claims.sources import sources
from scopeatlas.ecosystems import composer, deno, mise, monorepo, node, ruby, taskfile
from scopeatlas.ecosystems.ecosystem import Need, Word
from scopeatlas.graph.atlas import Atlas
from scopeatlas.parse.shell import Command

GROUPED_NAME = re.compile(r"[a-z][\w-]*+(?::[a-z][\w-]*+)++")
NOUNS = (node.SCRIPT, deno.TASK, composer.SCRIPT, taskfile.TASK, mise.TASK, ruby.TASK)


def named_task_claims(atlas: Atlas) -> Sequence[Claim]:
    spans = (span for source in atlas.derive(sources) if not source.needs_history for span in code_spans(source))
    claims = (_judge(atlas, span) for span in spans if GROUPED_NAME.fullmatch(span.text))
    return [claim for claim in claims if claim]


def _judge(atlas: Atlas, seen: Sighting) -> Claim | None:
    """Events, scopes and labels look the same, so only history speaks against one."""
    today, claim = atlas.derive(Projects).today, seen.claim("command")
    for noun in (*NOUNS, monorepo.NX_TARGET):
        if listings := today.definers(noun).get(seen.text):
            return claim.holding(listings[0].path, f"`{listings[0].path}` has this {noun.word}.")
    shell = Shell(Command((seen.text,), 0, starts=(0,)), seen)
    calls = (Call(shell, "", Need(noun, Word(0, seen.text), "harmless"), seen) for noun in NOUNS)
    answers = [(call, answer) for call in calls if (answer := answer_to(today, call)) and answer.near]
    # An included file may define whatever starts with its name.
    if any(answer.defined for _, answer in answers):
        return None
    staleness = next(filter(None, (lost_since_written(atlas, call, answer) for call, answer in answers)), None)
    return claim.stale(staleness, staleness.missing) if staleness else None
