"""The source file in which an instruction says a symbol is."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import chain
from string import ascii_uppercase

from scopeatlas.claims.imports.files import Modules
from scopeatlas.claims.paths.bases import Lookup, by_suffix, lookups_in
from scopeatlas.claims.paths.mentions import as_path
from scopeatlas.claims.sighting import Sighting
from scopeatlas.claims.sources import Source
from scopeatlas.claims.stance import prose_of
from scopeatlas.claims.symbols.mentions import Name
from scopeatlas.code.renames import IDENTIFIER
from scopeatlas.code.roles import language_of
from scopeatlas.code.words import Words
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Block, Span

# A block with more is a list of words and no statement, and weighing each against the others would be slow.
MOST_SPANS = 100
MOST_NAMESAKES = 20
NO_CODE = (".md", ".mdc", ".json", ".toml", ".yaml", ".yml")
# These read `prose_of` a block, where code is a run of \x01.
KIND = (
    r"(?:(?:helper|function|class|method|hook|type|constant|component|interface|struct|decorator|fixture|array|enum|map"
    r"|trait)(?:e?s)? )?"
)
OTHERS = r"(?:(?:,? and |,? or |, | ?/ ?)\x01++){0,6}"
IS_IN = r"\(?(?:(?:is |are )?(?:defined|declared|exported|implemented|lives?|is|are) )?(?:in|from) "
# A bare parenthesis after a list may belong to its last name alone.
SYMBOL_THEN_FILE = re.compile(rf"{OTHERS} {KIND}{IS_IN}|(?:{OTHERS}(?= \w+s )|(?: ?/ ?\x01++)*+) {KIND}\(")
# "`a` in `b`, `c` in `d.py`" does not list `b` with `c`.
PLACE_THEN_FILE = re.compile(rf" {KIND}(?:{IS_IN}|\()")
FILE_THEN_SYMBOL = re.compile(
    rf"(?: (?:exports|defines|declares|provides|contains|holds|has) |'s )(?:the )?{KIND}(?:\x01++(?:,? and |, )){{0,6}}"
)
A_KIND_BETWEEN_CELLS = re.compile(rf"(?i)(?:\(\))? \| (?:fn |func |const |{KIND})\| ")
TO_BE_ADDED = re.compile(r"\b(?:add|define|declare|implement|register|export|expose) (?:an? |the )?$")
TYPE_ENDING = r"(?:Class|Impl|Base|\w*V\d++)"


def _by_written(lookups: Iterable[Lookup]) -> dict[str, str]:
    return {one.mention.written: one.found for one in lookups if one.found}


class Homes:
    def __init__(self, atlas: Atlas) -> None:
        self._tree = atlas.tree
        self._modules = atlas.derive(Modules)
        self._found = cache(lambda source: _by_written(atlas.derive(lookups_in, source)))
        self._file = cache(self._file_named)
        self._words = cache(lambda path: frozenset(IDENTIFIER.findall(self._tree.read_text(path))))
        self._spaced = cache(lambda path: " ".join([*self._words(path), ""]))
        self.stated = cache(self._stated)

    def has(self, path: str, name: str) -> bool:
        return name in self._words(path)

    def starts_a_type(self, path: str, name: str) -> bool:
        """As `TaxRule` does `TaxRuleBlockV1`."""
        return name[0].isupper() and bool(re.search(rf" {re.escape(name)}{TYPE_ENDING} ", f" {self._spaced(path)}"))

    def ends_a_name(self, path: str, name: str) -> bool:
        """Text drops what names have in common: `_EmptyCart` is `TestCheckout_EmptyCart`."""
        is_short = name[0] in f"_{ascii_uppercase}" and f"{name.lstrip('_')} " in self._spaced(path)
        return is_short or self.has_with_a_prefix(path, name)

    def has_with_a_prefix(self, path: str, name: str) -> bool:
        """C has no namespaces, so its text says `add_line` for `shop_cart_add_line`."""
        return language_of(path) in ("C", "C++") and f"_{name} " in self._spaced(path)

    def in_other_case(self, path: str, name: str) -> str | None:
        """The first letter tells a type from a value, so that must agree."""
        twins = [word for word in self._words(path) if word[0] == name[0] and word.lower() == name.lower()]
        return twins[0] if len(twins) == 1 else None

    def _stated(self, name: Name) -> str | None:
        """The file in which the wording puts a name."""
        seen = name.seen
        if name.form == "import":
            path = self._modules.file_of(seen.source, name.home)
            # A package for Python and one for Node may share a name.
            is_python = f"from {name.home} import " in seen.part.text
            if path and is_python and self._is_a_submodule(path, name.text):
                return None
            return path if path and is_python == (language_of(path) == "Python") else None
        if name.form != "span" or not seen.span or not name.text.isidentifier():
            return None
        if not name.home:
            return self._in_block(seen, seen.span) or self._in_a_map(name)
        # Only an import writes `a.js` for `a.ts`.
        found = self._file(seen.source, name.home)
        is_it = found and paths.suffix(found) == paths.suffix(name.home)
        return self._among_namesakes(seen.source, found, name.home, name.text, ()) if found and is_it else None

    def _is_a_submodule(self, path: str, name: str) -> bool:
        beside = paths.join(paths.parent(path), name)
        return path.endswith("__init__.py") and (self._tree.is_folder(beside) or self._tree.is_file(f"{beside}.py"))

    def nearby(self, name: Name) -> str | None:
        """The source file that the name's block or heading names."""
        seen, part = name.seen, name.seen.part
        if not isinstance(part, Block) or len(part.spans) > MOST_SPANS:
            return None
        title = part.section[-1].split() if part.section else ()
        spans = [span.text for span in part.spans] if name.form == "span" else []
        named = (text for text in (*spans, *(word.strip("():,") for word in title)) if "." in text)
        return next(filter(None, (self._file(seen.source, text) for text in named)), None)

    def in_next_cell(self, name: Name) -> str | None:
        """The file in a row that starts with just the name and the file."""
        file = _span_after_opening(name)
        is_a_pair = file and f"{name.seen.part.text} |".startswith(f"{name.text} | {file.text} |")
        return self._file(name.seen.source, file.text) if file and is_a_pair and name.form == "span" else None

    def _in_a_map(self, name: Name) -> str | None:
        """A row of a name, the kind of thing that it is, and its file."""
        file = _span_after_opening(name)
        if not (file and A_KIND_BETWEEN_CELLS.fullmatch(name.seen.part.text, len(name.text), file.offset)):
            return None
        found = self._file(name.seen.source, file.text)
        return found and self._among_namesakes(name.seen.source, found, file.text, name.text, ())

    def _in_block(self, seen: Sighting, own: Span) -> str | None:
        block = seen.part
        assert isinstance(block, Block)
        if len(block.spans) > MOST_SPANS:
            return None
        for span in block.spans:
            if ("." in span.text or "/" in span.text) and (path := self._file(seen.source, span.text)):
                prose = prose_of(block)
                if span.offset > own.offset:
                    wording = SYMBOL_THEN_FILE if not prose.endswith(" in ", 0, own.offset) else PLACE_THEN_FILE
                    stated = wording.fullmatch(prose, own.offset + len(own.text), span.offset)
                else:
                    stated = FILE_THEN_SYMBOL.fullmatch(prose, span.offset + len(span.text), own.offset)
                if stated and not TO_BE_ADDED.search(prose[: own.offset][-40:]):
                    beside = filter(None, (self._file(seen.source, one.text) for one in block.spans))
                    return self._among_namesakes(seen.source, path, span.text, own.text, beside)
        return None

    def _among_namesakes(self, source: Source, path: str, written: str, name: str, beside: Iterable[str]) -> str:
        """A short path may mean any file that ends so, and a list of files may go with a list of names."""
        namesakes = by_suffix(self._tree.by_name, written) if path != written else []
        nearest = sorted(namesakes, key=lambda one: not paths.is_within(one, paths.parent(source.path)))
        return next((one for one in chain([path], nearest[:MOST_NAMESAKES], beside) if self.has(one, name)), path)

    def _file_named(self, source: Source, text: str) -> str | None:
        written = as_path(text)
        if not written or written.endswith(NO_CODE):
            return None
        found = self._found(source).get(written)
        if not found and language_of(written):
            namesakes = by_suffix(self._tree.by_name, written)
            near = [path for path in namesakes if paths.is_within(path, paths.parent(source.path))] or namesakes
            found = near[0] if len(near) == 1 else None
        return found if found and language_of(found) else None


def _span_after_opening(name: Name) -> Span | None:
    """The second code span of a block that starts with the name."""
    part = name.seen.part
    return part.spans[1] if isinstance(part, Block) and name.seen.offset == 0 and len(part.spans) > 1 else None


def is_private(atlas: Atlas, name: str) -> bool:
    """Whether the JavaScript modules that define a name keep it to themselves."""
    homes = atlas.derive(Words).definers({name}).get(name, [])
    texts = [atlas.tree.read_text(path) for path in homes if language_of(path) in ("JavaScript", "TypeScript")]
    exports = re.compile(rf"export (?:(?:type )?\{{[^}}]*?|(?:\w++ )+?){re.escape(name)}\b")
    return any("export " in text for text in texts) and not any(map(exports.search, texts))
