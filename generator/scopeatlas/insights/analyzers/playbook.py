"""How each rule's diagnostics read as a finding. The wording is in `playbook.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct, convert

from scopeatlas.insights.insight import ActionType
from scopeatlas.rules.registry import RULES

NUMBER_CHOICE = re.compile(r"\[([^\[\]|]*)\|([^\[\]|]*)\]")
ONE = re.compile(r"\{n\} (?=([aeiou]|HTTP)?)")


class Play(Struct, frozen=True, forbid_unknown_fields=True):
    """`impact` holds for an error or warning in a file that agents load. `hint` is the title for a mere info.

    Infos `add_up` where the fact is certain and only its harm is in doubt: several of them make a defect.
    They are of high impact once `high_from` files concern one agent.
    `guards` marks a fault that keeps a hook or a deny rule from acting.
    """

    subcategory: str
    impact: int
    type: ActionType
    title: str
    harm: str
    origin: str
    prevention: str
    action: str
    steps: str
    effort: int = 1
    hint: str = ""
    add_up: bool = False
    high_from: int = 0
    guards: bool = False


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def play_for(code: str, cause: str) -> Play:
    """A cause's wording lies over its rule's, and that over the rule's manual and the default."""
    own = dict(_tables().get(code, {}))
    causes = own.pop("cause", {})
    from_manual = {} if own else _from_manual(code)
    return convert(_tables()["default"] | from_manual | own | causes.get(cause, {}), Play)


def worded_cause(code: str, cause: str) -> str:
    """The cause, if it has wording of its own. The others would read alike, and so make one finding."""
    return cause if cause in _tables().get(code, {}).get("cause", {}) else ""


def _from_manual(code: str) -> dict[str, str]:
    entry = RULES[code]
    opening = " ".join("".join(entry.manual.split("\n\n")[1:2]).split())
    return {
        "title": f"{entry.title}: {{n}} [case|cases] {{where}}",
        "harm": opening or entry.title,
        "steps": f"`scopeatlas explain {code}` shows an example and its repair.",
    }


def filled(template: str, number: int, **values: str) -> str:
    """`[one|many]` follows the number, one `{n}` is an article, and `{name}` is a value."""
    chosen = NUMBER_CHOICE.sub(lambda choice: choice[1 if number == 1 else 2], template)
    if number == 1:
        chosen = ONE.sub(lambda one: "an " if one[1] else "a ", chosen)
    known = {"n": f"{number:,}", **values}
    return re.sub(r"\{(\w+)\}", lambda name: known.get(name[1], name[0]), chosen)
