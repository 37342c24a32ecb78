"""What the agents' readers of permissions share."""

import re
from collections.abc import Callable, Iterator, Mapping

from scopeatlas.model.data import sequence, strings
from scopeatlas.model.document import Document
from scopeatlas.model.powers import Effect, Permission

ANY_COMMAND = "any shell command"
ANY_TOOL = "every tool"
RULE_IN_HEADER = re.compile(r"[^\s,(]++(?:\([^()]*+\))?")
# A command that runs whatever follows it, so that allowing it with any arguments allows everything.
RUNS_ANYTHING = re.compile(
    r"(?:/[\w/]+/)?(?:(?:ba|z|da|fi)?sh|pwsh|python[\d.]*|node|deno|bun|tsx|ruby|perl|php)(?: -l?[ce])?"
    r"|env|eval|exec|sudo|xargs|nohup|timeout|npx|pnpx|bunx|uvx"
    r"|(?:uv|poetry|pipenv|pipx) run(?: python3?)?|(?:npm|pnpm|yarn|bundle) (?:exec|dlx)"
)


def breadth_of_prefix(prefix: str) -> str:
    """What is opened by allowing every command that starts with these words."""
    if not prefix:
        return ANY_COMMAND
    return f"{ANY_COMMAND}, through `{prefix}`" if RUNS_ANYTHING.fullmatch(prefix) else ""


def breadth_of_pattern(pattern: str) -> str:
    """The same for a pattern in which a final `*` stands for any arguments."""
    return breadth_of_prefix(pattern.rstrip("*: ")) if pattern.endswith("*") else ""


def tool_and_argument(rule: str) -> tuple[str, str]:
    """The parts of `Tool(argument)`."""
    tool, _, argument = rule.removesuffix(")").partition("(")
    return tool, argument


def header_rules(document: Document, key: str) -> list[str]:
    """A header's tools, which may be a list, or one string with commas or spaces."""
    return [rule for value in strings(document.header.get(key)) for rule in RULE_IN_HEADER.findall(value)]


def listed(
    document: Document, keys: tuple[str, ...], effect: Effect, breadth: Callable[[str], str] | None = None
) -> Iterator[Permission]:
    """The rules of one list in a config."""
    for position, rule in enumerate(sequence(document.value(*keys))):
        if isinstance(rule, str):
            yield Permission(effect, rule, document.value_line(*keys, position), breadth(rule) if breadth else "")


def mode(
    document: Document, keys: tuple[str, ...], meanings: Mapping[str | bool, tuple[Effect, str]]
) -> Iterator[Permission]:
    """A setting, if it has one of the values whose effect and breadth are given."""
    value = document.value(*keys)
    if isinstance(value, str | bool) and value in meanings:
        effect, breadth = meanings[value]
        written = value if isinstance(value, str) else str(value).lower()
        yield Permission(effect, f"{'.'.join(keys)}: {written}", document.value_line(*keys), breadth)


def labelled(document: Document, keys: tuple[str, ...], effect: Effect) -> Iterator[Permission]:
    """The members of a list that mean something only with its name, such as folders or servers."""
    for item in listed(document, keys, effect):
        yield Permission(effect, f"{keys[-1]}: {item.rule}", item.line)
