"""Reasons why a name that left the code may be right as it stands. With one, the claim is only `info`."""

import re
from collections.abc import Iterator

from scopeatlas.claims.history import Past
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.shells import SHELLS, is_installed_by
from scopeatlas.claims.sources import Source
from scopeatlas.claims.symbols.common_names import DEFAULT_PORTS, common_meaning
from scopeatlas.claims.symbols.evidence import Evidence, name_evidence
from scopeatlas.claims.symbols.lost_names import Trace
from scopeatlas.claims.symbols.mentions import Name, declares
from scopeatlas.claims.symbols.spun_off import was_spun_off
from scopeatlas.code.roles import SCRIPTS, language_of
from scopeatlas.code.words import Words
from scopeatlas.ecosystems import node
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.document import Fence
from scopeatlas.model.history import Commit
from scopeatlas.model.needles import has_whole

PACKAGE_WITH_DASHES = re.compile(r"[a-z\d]++(?:-[a-z\d]++)++")
TWO_WORDS = re.compile(r"[A-Z]?[a-z]++(?:_|[A-Z])[a-z]++")
AS_A_TOOL = re.compile(r" (?:MCP )?tool\b")
DECLARES_TOOLS = re.compile(r"(?i)tool(?!tip|bar)|mcp")
AUGMENTS = re.compile(r"""declare (?:module ['"](?![.*])|global\b)[^\n]*+(?:\n(?!\})[^\n]*+)*+\Z""")
# As "Chrome DevTools" is, where no sentence starts.
PRODUCT_NAME = re.compile(r"\S*[a-z,] \(?[A-Z][a-z]++ [A-Z]\w++")
READ_IN_SHELL = re.compile(r"\$\{?(\w++)")
READ_IN_CODE = re.compile(r"""(?i:env|environ(?:\.get)?|env::var)(?:\.|[\[(]['"])([A-Z]\w++)""")
IN_AN_INTERFACE = re.compile(r"\b(?:type (\w++) interface|interface (\w++)) \{[^{}]*\n[ \t]++\Z")
LONGEST_INTERFACE = 1_000
TURNED_OFF = re.compile(r"(?::| is| \|) \"?(?:off|false|disabled)\b")
COMPILED = ("C#", "Java", "Kotlin", "Scala", "Swift", "Go", "Rust")


def name_doubts(atlas: Atlas, found: Evidence, trace: Trace) -> Iterator[str]:
    name, witness = found.name, found.witness
    if name.kind == "port" and _is_the_default(name.text, trace.path, atlas.tree.read_text(trace.path)):
        yield f"it is the default of `{DEFAULT_PORTS[name.text]}`, which its file sets up with no port"
    elif witness and name.form != "argument" and name.kind != "port":
        yield from _of_its_file(atlas, found, trace, witness)
        yield from _of_its_wording(atlas, name, trace)
        yield from _of_a_namesake(atlas, found, trace, witness)


def _is_the_default(port: str, path: str, text: str) -> bool:
    is_set_up = bool(text) and port in DEFAULT_PORTS and has_whole(f"{path} {text}".lower(), DEFAULT_PORTS[port])
    return is_set_up and not re.search(r"\b\d{4,5}\b", text)


def _of_its_file(atlas: Atlas, found: Evidence, trace: Trace, witness: Commit) -> Iterator[str]:
    if was_spun_off(atlas, trace.path, witness):
        yield "its file may have moved to a package that this repository has since come to depend on"
    if atlas.tree.locate(trace.path)[0] == "checkout":
        yield "the file that had it now lies in a submodule, which is not searched"
    if is_installed_by(atlas, found.name.seen.source, trace.path):
        yield "a command in this file brings back the file that had it"
    if found.name.form == "string" and has_whole(atlas.tree.read_text(trace.path), found.name.text.split(".")[-1]):
        yield "the file still has its last part, and may put the key together"
    if found.name.text.startswith("--") and all(one.path.startswith(".github/workflows/") for one in found.traces):
        yield "only workflows had it, and they pass flags to other programs"
    if found.name.kind == "symbol" and all(_is_lost_data(atlas, one.path) for one in found.traces):
        yield "only data files had it, and they are gone"
    if not atlas.tree.exists(trace.path) and atlas.tree.is_ignored(trace.path):
        yield "git now ignores the file that had it, so a checkout cannot show it"


def _of_its_wording(atlas: Atlas, name: Name, trace: Trace) -> Iterator[str]:
    if name.kind == "variable" and name.text in atlas.derive(_variables_read, name.seen.source):
        yield "a command or an example in this file reads it"
    if name.form == "import" and any(declares(fence.text, name) for fence in name.seen.source.document.fences):
        yield "an example in this file defines it"
    if name.form == "text" and PRODUCT_NAME.fullmatch(_with_word_before(name)):
        yield "it may be part of a product's name"
    if trace.use == "key" and TURNED_OFF.match(name.seen.part.text, name.seen.offset + len(name.text)):
        yield "the text says that it is off, as it may be without the key"


def _of_a_namesake(atlas: Atlas, found: Evidence, trace: Trace, witness: Commit) -> Iterator[str]:
    name = found.name
    if _is_a_strangers_member(atlas, found, witness):
        yield f"no file that had it knew `{name.owner}`, which may be a library"
    if _is_of_a_made_up_interface(atlas, found, witness):
        yield "the example lists it in an interface that no file with that name had"
    if _extended_a_library(atlas, name, trace.path, witness):
        yield "its file only added to a library's interface of that name"
    if (meaning := common_meaning(name.text)) and not (name.owner or name.home or DECLARES_TOOLS.search(trace.path)):
        yield f"it is {meaning}"
    if found.holder and _is_still_a_member(atlas, found.holder.path, name):
        yield "other code still uses a member of that name, so a library may have it"
    if name.text.startswith("--") and name.text in atlas.derive(_flags_declared_bare):
        yield "the code has it without the dashes, as a parser of flags declares it"
    if _is_imported_from_a_stranger(atlas, name, witness):
        yield f"the example imports it from `{name.home}`, which is no part of this repository"
    if _is_an_outside_tool(atlas, name, trace.path, witness):
        yield "the text calls it a tool, and the file that had such a name declared none"
    if _is_a_callers_value(atlas, name, trace.path, witness):
        yield "the example only passes it on, and it was private to one file"


def _is_still_a_member(atlas: Atlas, path: str, name: Name) -> bool:
    """Code that is not compiled may be stale itself, so there the text must give it as a member too."""
    text, seen = atlas.tree.read_text(path), name.seen
    is_given_so = seen.part.text.endswith(".", 0, seen.offset) and has_whole(text, f".{name.text}")
    return is_given_so or (language_of(path) in COMPILED and f".{name.text}(" in text)


def _flags_declared_bare(atlas: Atlas) -> set[str]:
    """Of the lost ones, in one search."""
    lost = (one.name.text for one in atlas.derive(name_evidence) if one.traces)
    flags = {f'"{text[2:]}"': text for text in lost if text.startswith("--")}
    holders = atlas.derive(Words).holders(flags).items()
    return {flags[bare] for bare, one in holders if one.is_primary and language_of(one.path) in COMPILED}


def _is_imported_from_a_stranger(atlas: Atlas, name: Name, witness: Commit) -> bool:
    """An alias is named for a folder, and a member of the workspace had a manifest."""
    package = PACKAGE_WITH_DASHES.match(name.home) if name.form == "import" else None
    if package is None or package[0] in atlas.tree.by_name:
        return False
    return package[0] not in atlas.derive(Projects).at(witness).derive(node.packages)


def _is_lost_data(atlas: Atlas, path: str) -> bool:
    return path.endswith(".json") and not atlas.tree.exists(path)


def _is_a_strangers_member(atlas: Atlas, found: Evidence, witness: Commit) -> bool:
    """Many classes have a `getType`. An owner such as `db`, `self` or a class does not mark it as a library's."""
    owner = found.name.owner.replace("_", "").lower()
    if (
        len(owner) < 4
        or found.name.owner[0].isupper()
        or owner in ("self", "this")
        or not TWO_WORDS.fullmatch(found.name.text)
    ):
        return False
    texts = (one.path + atlas.derive(Past).text(witness, one.path) for one in found.traces)
    return not any(owner in text.replace("_", "").replace("-", "").lower() for text in texts)


def _is_of_a_made_up_interface(atlas: Atlas, found: Evidence, witness: Commit) -> bool:
    seen = found.name.seen
    above = seen.part.text[max(seen.offset - LONGEST_INTERFACE, 0) : seen.offset]
    opening = IN_AN_INTERFACE.search(above) if isinstance(seen.part, Fence) else None
    texts = (atlas.derive(Past).text(witness, one.path) for one in found.traces)
    return opening is not None and not any(has_whole(text, opening[1] or opening[2]) for text in texts)


def _with_word_before(name: Name) -> str:
    words = name.seen.part.text[max(name.seen.offset - 40, 0) : name.seen.offset].split(" ")
    return " ".join(words[-3:]) + name.text


def _variables_read(_: Atlas, source: Source) -> set[str]:
    scripts = (fence.text for fence in source.document.fences if fence.language in SHELLS)
    in_code = (name for fence in source.document.fences for name in READ_IN_CODE.findall(fence.text))
    return {*in_code, *(name for script in scripts for name in READ_IN_SHELL.findall(script))}


def _extended_a_library(atlas: Atlas, name: Name, path: str, witness: Commit) -> bool:
    """TypeScript does so in `declare module` or `declare global`."""
    if not name.text[0].isupper() or language_of(path) != "TypeScript":
        return False
    before, is_there, _ = atlas.derive(Past).text(witness, path).partition(f"interface {name.text} ")
    return bool(is_there and AUGMENTS.match(before[before.rfind("\ndeclare ") + 1 :]))


def _is_an_outside_tool(atlas: Atlas, name: Name, path: str, witness: Commit) -> bool:
    is_called_so = AS_A_TOOL.match(name.seen.part.text, name.seen.offset + len(name.text))
    return bool(is_called_so) and not DECLARES_TOOLS.search(f"{path} {atlas.derive(Past).text(witness, path)}")


def _is_a_callers_value(atlas: Atlas, name: Name, path: str, witness: Commit) -> bool:
    """As `saveCart` is in `<Form onSubmit={saveCart} />`: each caller has its own."""
    if name.form != "code" or name.is_call or not isinstance(name.seen.part, Fence) or not name.text[0].islower():
        return False
    own = re.compile(rf"^[ \t]*+(?:const|let|(?:async )?function) {name.text}\b", re.M)
    text = atlas.derive(Past).text(witness, path) if language_of(path) in SCRIPTS else ""
    return bool(own.search(text)) and not re.search(rf"export (?:default |\{{[^}}]*?)\b{name.text}\b", text)
