"""A `.claudeignore` file, which Claude Code does not know."""

from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import at
from scopeatlas.rules.loading.standing import severity_in
from scopeatlas.rules.rule import Fault, Rule


def check(atlas: Atlas) -> Iterator[Fault]:
    for file in atlas.files.values():
        for name in (name for name in file.names if paths.basename(name) == ".claudeignore"):
            # A hook can enforce the file by itself.
            is_enforced = any("ignore" in command for hook in atlas.hooks for command in hook.commands)
            yield Fault(
                "Claude Code has no `.claudeignore`, so it can still read every file listed here.",
                [at(name)],
                suggestion="Add a `Read(PATTERN)` rule for each to `permissions.deny` in `.claude/settings.json`.",
                severity=severity_in(name, is_weak=is_enforced),
                agents=["claude"],
            )


RULE = Rule("warning", check)
