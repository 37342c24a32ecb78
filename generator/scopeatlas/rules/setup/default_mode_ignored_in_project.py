"""A permission mode that a repository is not allowed to choose."""

from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import at
from scopeatlas.rules.loading.standing import severity_in
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.setup.configs import configs


def check(atlas: Atlas) -> Iterator[Fault]:
    for agent, form, path, document in configs(atlas):
        if form.user_modes is None:
            continue
        for keys in (key.split(".") for key in form.user_modes.keys):
            if (mode := document.value(*keys)) in form.user_modes.modes:
                yield Fault(
                    f"{agent.title} ignores the `{keys[-1]}` `{mode}` in project and local settings.",
                    [at(path, document.value_line(*keys))],
                    mode,
                    f"Remove it; each user can set it {form.user_modes.where}.",
                    severity=severity_in(path),
                    agents=[agent.id],
                )


RULE = Rule("warning", check)
