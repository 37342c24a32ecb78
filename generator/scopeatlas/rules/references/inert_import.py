"""An import names a file that exists, and the agent will not import it."""

from collections.abc import Iterator

from scopeatlas.agents.imports import IN_WORDS, PROSE_SUFFIXES
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.failed_imports import failed_imports
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import at
from scopeatlas.model.wording import sentence
from scopeatlas.rules.rule import Fault, Rule


def check(atlas: Atlas) -> Iterator[Fault]:
    for failed in failed_imports(atlas, "inert-import"):
        repairs = {skip.reason: skip.repair for skip in failed.skips.values()}
        if not any(repairs.values()):
            continue
        fixable = [(reason, repair) for reason, repair in repairs.items() if repair not in ("", IN_WORDS)]
        # An agent without imports still sees the path and can open it. So can any, for a mention of source code.
        is_meant_to_load = fixable and paths.suffix(failed.path) in PROSE_SUFFIXES
        reason, repair = fixable[0] if fixable else (min(repairs), IN_WORDS)
        yield Fault(
            f"`{failed.path}` is not imported: {reason}.",
            [at(failed.importer, failed.line)],
            subject=failed.path,
            suggestion=repair,
            evidence=[sentence(text) for text in repairs if text != reason],
            severity=None if is_meant_to_load else "info",
            cause="syntax" if fixable else "unsupported",
            agents=list(failed.skips),
        )


RULE = Rule("warning", check)
