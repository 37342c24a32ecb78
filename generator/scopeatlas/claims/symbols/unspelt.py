"""Names that still work though no code spells them: a library reads, composes or generates them."""

import re
from collections.abc import Iterator

from scopeatlas.claims.symbols.common_names import READ_BY_A_LIBRARY
from scopeatlas.claims.symbols.evidence import name_evidence
from scopeatlas.claims.symbols.mentions import Name
from scopeatlas.code.words import WORDS_OF_SETTINGS, Words, is_primary
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.needles import has_whole

ACCESSOR = re.compile(r"(?:get|set|is)([A-Z])(\w*+)")
OF_A_DJANGO_FIELD = re.compile(r"(\w+)_id|get_(\w+)_display")
TO_CAMEL_CASE = re.compile(r'rename_all = "camelCase"|\bto_camel\b|@strawberry\.')
ON_THE_WIRE = re.compile(r"(?i)\b(?:json|api|payloads?|requests?|responses?)\b")
MAKES_A_BUILDER = re.compile(r"@(?:Super)?Builder\b|derive\([^()]*\bBuilder\b")


def unspelt_doubts(atlas: Atlas, name: Name, path: str, successor: str | None) -> Iterator[str]:
    """`path` is the file that had it. What looks like a `successor` may be the field from which it is made."""
    if successor and _letters(successor) not in _letters(name.text):
        return
    text = atlas.tree.read_text(path)
    if name.kind == "variable" and _is_composed_in(text, name.text):
        yield "its file still has the prefix and the setting, from which it may be put together"
    if name.text in READ_BY_A_LIBRARY and _uses(text, READ_BY_A_LIBRARY[name.text]):
        yield "its file still uses the library that reads it by itself"
    if name.kind == "variable" and name.text in atlas.derive(_fields_of_settings):
        yield "a class of settings has it as a field, and reads the variable by itself"
    if _is_generated_in(text, name.text, path) or _is_respelt_for_json(text, name, path):
        yield "its file has the field, and a library that makes such names from fields"


def _letters(name: str) -> str:
    return name.replace("_", "").lower()


def _is_composed_in(text: str, variable: str) -> bool:
    """Libraries for settings read `SHOP_PAGE_SIZE` for the field `page_size`, or for the key `PAGE_SIZE`."""
    prefix, _, setting = variable.partition("_")
    if "_" not in setting or not re.search(rf"""['"]{prefix}_?['"{{]|Prefix\("{prefix.lower()}"\)""", text):
        return False
    return has_whole(text, setting.lower()) or any(quote + setting + quote in text for quote in "'\"")


def _uses(text: str, library: str) -> bool:
    """It imports the library, or calls something that is named for it."""
    return bool(re.search(rf"(?im)^(?:import|from) .*{library}|\b{library}[\w.]*+\(", text))


def _fields_of_settings(atlas: Atlas) -> set[str]:
    """Of the lost variables."""
    lost = {one.name.text for one in atlas.derive(name_evidence) if one.traces and one.name.kind == "variable"}
    files = atlas.derive(Words).files_with(WORDS_OF_SETTINGS) if lost else {}
    texts = [
        atlas.tree.read_text(path) for path in {path for own in files.values() for path in own if is_primary(path)}
    ]
    return {
        variable for variable in lost for text in texts if _is_composed_in(text, variable) or _has_field(text, variable)
    }


def _has_field(text: str, variable: str) -> bool:
    is_unprefixed = "BaseSettings" in text and "env_prefix" not in text
    return is_unprefixed and bool(re.search(rf"\n ++{variable.lower()}: (?!.*alias)", text))


def _is_respelt_for_json(text: str, name: Name, path: str) -> bool:
    """ASP.NET Core sends the property `OrderTotal` as `orderTotal`."""
    is_a_property = path.endswith(".cs") and f" {name.text[0].upper()}{name.text[1:]} {{ get" in text
    return is_a_property and bool(ON_THE_WIRE.search(name.seen.part.text))


def _is_generated_in(text: str, name: str, path: str) -> bool:
    """Lombok and Kotlin make `getUnitPrice` of `unitPrice`, and serde and pydantic make that of `unit_price`."""
    if accessor := ACCESSOR.fullmatch(name):
        field = accessor[1].lower() + accessor[2]
        is_a_property = path.endswith(".kt") and any(has_whole(text, f"{word} {field}") for word in ("val", "var"))
        return (is_a_property or "import lombok." in text) and has_whole(text, field)
    if of_a_field := OF_A_DJANGO_FIELD.fullmatch(name):
        return f" {of_a_field[1] or of_a_field[2]} = models." in text
    if name.endswith("Builder") and MAKES_A_BUILDER.search(text):
        return has_whole(text, name.removesuffix("Builder"))
    if name.endswith("Command") and "[RelayCommand" in text:
        return f" {name.removesuffix('Command')}" in text
    if "[ObservableProperty" in text:
        return any(has_whole(text, prefix + name[0].lower() + name[1:]) for prefix in ("_", ""))
    field = re.sub(r"[A-Z]", r"_\g<0>", name).lower()
    return field != name and has_whole(text, field) and bool(TO_CAMEL_CASE.search(text))
