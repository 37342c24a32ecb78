"""JavaScript and TypeScript: `import`, `export ... from`, `import()` and `require()`."""

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from scopeatlas.code.node_resolver import NodeResolver
from scopeatlas.code.outline import Dependency, Import, Language, Outline, field_text, line_of, parse, through_last
from scopeatlas.model import paths
from scopeatlas.repo.tree import Tree

if TYPE_CHECKING:
    from ast_grep_py import Rule, SgNode

# Patterns that start with a literal are searched many times faster than one alternation.
CALLS = (re.compile(r"import\([^()]*+"), re.compile(r"require\([^()]*+"))
SIGNS = (re.compile(r"""from\s*+['"]"""), re.compile(r"""import\s*+['"]"""), *CALLS)
# Ends a comment or template that the cut left open, and is two comments otherwise.
CLOSER = "\n/**/ //`\n"
TYPES_ONLY = re.compile(r"(?:import|export)\s++(?:type\b|\{(?:\s*+type\s[^,}]++,?)++\s*+\})")
CALLED: "list[Rule]" = [{"kind": "import"}, {"kind": "identifier", "regex": "^require$"}]
SCRIPT = re.compile(r"""(<script\b(?:[^<>"]|"[^"]*+")*+>)((?:[^<]|<(?!/script))*+)""")


def outline(path: str, text: str) -> Outline:
    head = through_last(scripts(path, text), SIGNS)
    if not head:
        return Outline()
    root = parse(head + CLOSER, dialect(path))
    calls = _calls(root, head.split("\n")) if any(call.search(head) for call in CALLS) else ()
    return Outline((*_statements(root), *calls))


def dialect(path: str) -> str:
    """Only the `typescript` grammar takes `<T>value` for a cast; only `tsx` knows JSX."""
    return "typescript" if paths.suffix(path).endswith("ts") else "tsx"


def scripts(path: str, text: str) -> str:
    """Of a component, only its scripts, on their own lines."""
    if paths.suffix(path) not in (".vue", ".svelte"):
        return text
    pieces = SCRIPT.split(text)
    return "".join(piece if index % 3 == 2 else "\n" * piece.count("\n") for index, piece in enumerate(pieces))


def _statements(root: "SgNode") -> Iterator[Import]:
    # A cut inside a block leaves the whole file an error node, with the earlier statements as its children.
    for top in root.children():
        for node in top.children() if top.kind() == "ERROR" else [top]:
            if node.kind() in ("import_statement", "export_statement"):
                source = node.field("source") or _required(node)
                if source:
                    yield Import(source.text()[1:-1], line_of(source), eager=not TYPES_ONLY.match(node.text()))


def _required(statement: "SgNode") -> "SgNode | None":
    """The string of `import name = require("module")`."""
    clause = statement.child(1)
    return clause.field("source") if clause and clause.kind() == "import_require_clause" else None


def _calls(root: "SgNode", lines: list[str]) -> Iterator[Import]:
    for call in root.find_all(kind="call_expression", has={"field": "function", "any": CALLED}):
        arguments = call.field("arguments")
        given = [node for node in arguments.named_children() if node.kind() != "comment"] if arguments else []
        if given and given[0].kind() in ("string", "template_string") and "${" not in given[0].text():
            line = line_of(call)
            is_eager = field_text(call, "function") == "require" and not lines[line - 1][:1].isspace()
            yield Import(given[0].text()[1:-1], line, eager=is_eager)


def link(tree: Tree, files: Mapping[str, Outline]) -> Iterator[Dependency]:
    resolver = NodeResolver(tree)
    for path, file in files.items():
        folder = paths.parent(path)
        for wanted in file.imports:
            is_ours, target = resolver.resolve(folder, wanted.module)
            if is_ours:
                yield Dependency(path, target, wanted.line, wanted.eager)


LANGUAGE = Language(outline, link)
