"""Style rules that the repository's own formatter or linter enforces."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files

from msgspec import Struct, convert

from scopeatlas.model.document import Block
from scopeatlas.model.wording import listing, shorten
from scopeatlas.trim.guide import Guide, lines_of
from scopeatlas.trim.proposal import Proposal
from scopeatlas.trim.settings import OFF, Setting, main_languages, tool_settings

CLAUSE_END = re.compile(r"(?:[.;,]|\band\b)(?:\s+|$)")
LONGEST_RULE = 300
QUALIFIER = re.compile(r"(?:\W|always|never|please|everywhere|enforced\b.*|e\.g|i\.e|etc|(?:not|no) \w+$)*")
# The tools know nothing of these.
NOT_CODE = re.compile(r"\b(?:commits?|subjects?|titles?|descriptions?|except|unless)\b(?!`)")
LANGUAGE = re.compile(
    r"\b(?:(?:java|type)script|python|rust|java|kotlin|swift|golang|ruby|php|scala|dart|powershell|bash|shell|sql"
    r"|yaml|markdown|html|css)\b|\bc(?:#|\+\+)"
)


class Style(Struct):
    says: str
    settings: list[str] = []
    codes: list[str] = []


@cache
def _styles() -> list[Style]:
    table = tomllib.loads(files("scopeatlas.trim").joinpath("styles.toml").read_text("utf-8"))
    return convert(table["style"], list[Style])


def enforced(guide: Guide) -> Iterator[Proposal]:
    settings = guide.atlas.derive(tool_settings)
    if not settings:
        return
    for block in guide.document.blocks:
        if block.kind == "table-row" or len(block.text) > LONGEST_RULE or block.start_line in guide.introductions:
            continue
        # Nothing shows that the tool runs, so it cannot take the place of a prohibition.
        if block.start_line in guide.prohibitions:
            continue
        # A detail of another item is no rule by itself, and the details that stayed would pass for all.
        if block.lead >= 0 and guide.document.blocks[block.lead].kind == "list-item":
            continue
        written = " ".join(" ".join(guide.written(block)).lower().replace("**", "").split())
        if NOT_CODE.search(f"{written.replace('bare except', '')} {''.join(block.section[-1:]).lower()}"):
            continue
        named = LANGUAGE.findall(f"{written} {' '.join(block.section[-2:]).lower()}")
        meant = {name.replace("typescript", "javascript") for name in named} or guide.atlas.derive(main_languages)
        languages = {"", *meant}
        fitting = [setting for setting in settings if setting.language in languages]
        clauses = {
            clause: list(_enforcing(clause, fitting))
            for clause in CLAUSE_END.split(written.lstrip("-*+>0123456789. "))
            if clause
        }
        rest = [clause for clause, found in clauses.items() if not found and not QUALIFIER.fullmatch(clause)]
        if any(clauses.values()) and not rest:
            yield _proposal(guide, block, [setting for found in clauses.values() for setting in found])


def _proposal(guide: Guide, block: Block, settings: Sequence[Setting]) -> Proposal:
    cited = listing(list(dict.fromkeys(map(str, settings))), most=6)
    reason = f'A tool enforces "{shorten(block.text, 160)}"'
    return guide.deleting("enforced", lines_of(block), reason, f"{cited}.", "is corrected when the tool runs")


def _enforcing(clause: str, settings: Sequence[Setting]) -> Iterator[Setting]:
    for style in _styles():
        if said := re.search(style.says, clause):
            number = next(filter(None, said.groups()), "")
            wanted = (entry.replace(r"\1", number).split("=") for entry in style.settings)
            found = [_set_to(settings, key, value) for key, value in wanted] + [
                _selecting(settings, code) for code in style.codes
            ]
            yield from list(filter(None, found))[:1]


def _set_to(settings: Sequence[Setting], key: str, value: str) -> Setting | None:
    own = [setting for setting in settings if setting.key == key]
    if value == "on":
        return own[0] if own and not any(setting.value in OFF for setting in own) else None
    return next((setting for setting in own if setting.value == value), None)


def _selecting(settings: Sequence[Setting], code: str) -> Setting | None:
    def covers(setting: Setting, *keys: str) -> bool:
        prefix = setting.value.upper()
        is_family = code.startswith(prefix) and not code[len(prefix) : len(prefix) + 1].isalpha()
        return setting.key in keys and (prefix == "ALL" or is_family)

    if any(covers(setting, "ignore", "extend-ignore") for setting in settings):
        return None
    selected = next((setting for setting in settings if covers(setting, "select", "extend-select")), None)
    return selected._replace(value=selected.value.upper()) if selected else None
