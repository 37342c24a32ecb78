"""The packages and modules that examples import, as claims."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from scopeatlas.claims.claim import Claim
from scopeatlas.claims.imports.jvm import SOURCE_FOLDERS, jvm_package
from scopeatlas.claims.imports.modules import go_package, python_module
from scopeatlas.claims.imports.packages import node_package
from scopeatlas.claims.imports.readings import Doubted, Reading
from scopeatlas.claims.imports.rust import rust_modules
from scopeatlas.claims.shells import shells
from scopeatlas.claims.sighting import Sighting, code_spans
from scopeatlas.claims.sources import Source, sources
from scopeatlas.code.words import Holder, Words
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Fence

SPECIFIER = r"(?:@[\w-]++/)?[a-z][\w.-]*+(?:/[\w.-]++)*+"
IN_JAVASCRIPT = re.compile(rf"""(?:from |import |import\(|require\(|mock\()['"]({SPECIFIER})['"]""")
IN_PYTHON = re.compile(r"^[ \t]*+(?:from ([a-z]\w*+(?:\.\w++)*+) import |import ([a-z]\w*+(?:\.\w++)++))", re.M)
IN_GO = re.compile(r'^(?:import |\t| ++)(?:\w++ )?"(\w++(?:\.\w++)++/[\w./-]++)"', re.M)
IN_JAVA = re.compile(r"(?<![\w./])[a-z]\w*+(?:\.[a-z]\w*+){2,}+\.(?:[A-Z]\w*+|\*)|(?<=^package )[\w.]++", re.M)
WITH_DOTTED_IMPORTS = ("java", "kotlin", "kt", "kts", "scala", "groovy", "gradle", "swift", "haskell", "d")
SCOPED = re.compile(rf"(?=@)({SPECIFIER})(?:/\*)?")
LOAD_AN_APPLICATION = ("uvicorn", "gunicorn", "hypercorn", "daphne")
DOTTED = re.compile(r"[a-z]\w*+(?:\.\w++)++(?:\(\))?")


def import_claims(atlas: Atlas) -> Sequence[Claim]:
    readings = [one for source in atlas.derive(sources) for one in _claims(atlas, source) if one]
    doubted = {one.text for one in readings if isinstance(one, Doubted)}
    holders = atlas.derive(Words).holders(doubted) if doubted else {}
    return [_settled(one.claim, holders.get(one.text)) if isinstance(one, Doubted) else one for one in readings]


def _settled(claim: Claim, holder: Holder | None) -> Claim:
    return claim.holding(holder.path, f"`{holder.path}` uses it.") if holder else claim


def _claims(atlas: Atlas, source: Source) -> Iterator[Reading]:
    for span in code_spans(source):
        if match := SCOPED.fullmatch(span.text):
            yield node_package(atlas, span.piece(match[1]), is_pattern=match[0] != match[1])
        elif DOTTED.fullmatch(span.text):
            yield python_module(atlas, span, is_imported=False)
            yield jvm_package(atlas, span) if span.text.islower() else None
        elif "import" in span.text:
            yield from _in_code(atlas, span)
        yield from _qualified(atlas, span)
    for fence in source.document.fences:
        code = Sighting(source, fence, 0, fence.text)
        yield from _qualified(atlas, code)
        if "import" in fence.text or "require(" in fence.text:
            yield from _in_code(atlas, code)
    yield from (python_module(atlas, seen, is_imported=False) for seen in _modules_run(atlas, source))


def _modules_run(atlas: Atlas, source: Source) -> Iterator[Sighting]:
    for shell in atlas.derive(shells)[source]:
        words = shell.command.words
        for index in range(2, len(words)):
            is_run = words[index - 1] == "-m" and paths.basename(words[index - 2]).startswith("python")
            if is_run and (words[index].isidentifier() or DOTTED.fullmatch(words[index])):
                yield shell.word(index)
        for index, (server, word) in enumerate(pairwise(words), 1):
            module = word.partition(":")[0]
            if server in LOAD_AN_APPLICATION and DOTTED.fullmatch(module):
                yield shell.word(index, module)


def _in_code(atlas: Atlas, code: Sighting) -> Iterator[Reading]:
    for match in IN_JAVASCRIPT.finditer(code.text):
        yield node_package(atlas, code.piece(match[1], match.start()), is_pattern=False)
    may_be_python = not isinstance(code.part, Fence) or code.part.language not in WITH_DOTTED_IMPORTS
    if may_be_python:
        for match in IN_PYTHON.finditer(code.text):
            yield python_module(atlas, code.piece(match[1] or match[2], match.start()), is_imported=True)
    for match in IN_GO.finditer(code.text):
        yield go_package(atlas, code.piece(match[1], match.start()))


def _qualified(atlas: Atlas, code: Sighting) -> Iterator[Reading]:
    """Rust and the languages of the JVM give such names in code and commands as they do in imports."""
    if not atlas.tree.by_name.keys().isdisjoint(SOURCE_FOLDERS):
        yield from (jvm_package(atlas, code.piece(match[0], match.start())) for match in IN_JAVA.finditer(code.text))
    if "::" in code.text and "Cargo.toml" in atlas.tree.by_name:
        yield from rust_modules(atlas, code)
