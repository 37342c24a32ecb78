"""A permission mode that a repository is not allowed to choose."""

from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import at
from scopeatlas.rules.loading.standing import weighed
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.setup.claude_settings import claude_settings


def check(atlas: Atlas) -> Iterator[Fault]:
    for path, document in claude_settings(atlas):
        for keys in (("permissions", "defaultMode"), ("defaultMode",)):
            if (mode := document.value(*keys)) in ("auto", "bypassPermissions"):
                yield Fault(
                    f"Claude Code ignores the `defaultMode` `{mode}` in project and local settings.",
                    [at(path, document.value_line(*keys))],
                    mode,
                    "Remove it; each user can set it in `~/.claude/settings.json` or with `--permission-mode`.",
                    severity=weighed(path),
                    agents=["claude"],
                )


RULE = Rule("warning", check)
