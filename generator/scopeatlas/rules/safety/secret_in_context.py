"""A credential in a file that agents read."""

import re
from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import at
from scopeatlas.rules.loading.standing import severity_in
from scopeatlas.rules.rule import Fault, Rule

SHOWN_AS_EXAMPLE = re.compile(
    r"\b(?:bad|wrong|incorrect|insecure|vulnerable|hard-?coded?|examples?|fake|dummy|sample|looks? like|public"
    r"|never do|don't do)\b|\be\.g\.|❌",
    re.I,
)
LINES_OF_CONTEXT = 4


def check(atlas: Atlas) -> Iterator[Fault]:
    for file, document in atlas.texts():
        lines = document.lines if document.secrets else []
        for secret in document.secrets:
            around = "\n".join(lines[max(secret.line - LINES_OF_CONTEXT, 0) : secret.line])
            is_example = document.is_markdown and bool(SHOWN_AS_EXAMPLE.search(re.sub(r"example\.\w", "", around)))
            # A config that is only linked to has its own idea of what a name such as `apiKeys` holds.
            is_guess = file.standing == "linked" and secret.kind == "credential"
            remark = " The text around it presents it as an example." if is_example else ""
            yield Fault(
                f"This line holds what looks like a live {secret.kind}, which anyone with the file can use.{remark}",
                [at(file.path, secret.line)],
                secret.kind,
                "Revoke it, since history keeps it, and refer to an environment variable instead.",
                severity=severity_in(file.path, is_weak=is_example or is_guess or _is_private(atlas, file.path)),
            )


def _is_private(atlas: Atlas, path: str) -> bool:
    return atlas.tree.is_ignored(path) and path not in atlas.tree.tracked_files()


RULE = Rule("error", check)
