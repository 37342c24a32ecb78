"""Follows `@path` imports by one agent's rules, and explains each that goes nowhere."""

import re
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from scopeatlas.agents.offer import Offered
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import Walk
from scopeatlas.model import paths
from scopeatlas.model.chain import Mode, SkipCause, Skipped
from scopeatlas.model.document import REDACTED, Document, Import
from scopeatlas.model.limits import MAX_CHAIN_FILES

PUNCTUATION = ".,;:!?)]\"'*"
PROSE_SUFFIXES = (".md", ".mdc", ".mdx", ".markdown", ".txt", ".rst")
CONFIG_SUFFIXES = (".json", ".toml", ".yaml", ".yml")
PAST_LIMIT = f"Scopeatlas follows only {MAX_CHAIN_FILES:,} imports from one entry point, and stopped here"
PLACEHOLDER = re.compile(r"[*<>{}$\[]|\.\.\.|(?:^|/)path/to/|^file_?name\.")
IN_WORDS = "Tell the agent in words to read it."
FROM_HERE = "Start the path with `./`."


class Obstacle(NamedTuple):
    """Why an import is not followed, and what the repository can do about it."""

    reason: str
    repair: str = ""


class ImportRules(NamedTuple):
    """`read` turns a word into the path that the agent opens, or None when it is plain text to it.

    `refuse` says why a file that exists is not imported. With `repeats`, only cycles are stopped.
    `base` is where paths start: beside the real file, beside the name that was opened, or at the root.
    """

    title: str
    style: str
    hops: int
    read: Callable[[str], str | None] = lambda word: word
    refuse: Callable[[str], Obstacle | None] = lambda path: None
    base: Literal["real", "opened", "root"] = "real"
    skips_code_blocks: bool = False
    garbles_misses: bool = False
    expands_globs: bool = False
    repeats: bool = False
    remark: str = ""


def intended_path(word: str) -> str:
    """The path that the author meant, without a fragment or the punctuation of the sentence."""
    return word.partition("#")[0].rstrip(PUNCTUATION)


def without_full_stop(word: str) -> str:
    """The word without the punctuation after it, for the agents that drop that from a name with an extension."""
    bare = word.rstrip(".,;:!?)]")
    return bare if paths.suffix(bare) else word


def is_path_like(source: Source, folder: str, written: str) -> bool:
    """Tells `@docs/setup.md` from a package, a handle, a decorator or an import alias."""
    if PLACEHOLDER.search(written) or REDACTED in written or "@" in written or ":" in written:
        return False
    if paths.suffix(written) in PROSE_SUFFIXES or written.startswith(("./", "../")):
        return True
    if "/" not in written:
        return paths.suffix(written) in CONFIG_SUFFIXES
    first = written.partition("/")[0]
    is_known_folder = first and any(source.tree.is_folder(paths.join(base, first)) for base in (folder, paths.ROOT))
    return bool(is_known_folder and paths.suffix(written))


def direct_imports(source: Source, rules: ImportRules, importer: str) -> list[Offered | Skipped]:
    real = source.tree.locate(importer)[1]
    folder = {"real": paths.parent(real), "opened": paths.parent(importer), "root": paths.ROOT}[rules.base]
    outcomes: list[Offered | Skipped] = []
    judged: set[tuple[str, int]] = set()
    words = source.documents[importer].imports
    in_text = {(intended_path(word.target), word.line) for word in words if word.style == "text"}
    for word in _words(source.documents[importer], rules):
        meant = intended_path(word.target)
        is_own = word.style == rules.style
        # A word in another agent's style is worth explaining only if this agent has no reading of it.
        if not is_own and ((meant, word.line) in judged or not _is_comparable(word, rules)):
            continue
        judged.add((meant, word.line))
        written = rules.read(word.target) if is_own else None
        found = _files(source, rules, folder, written) if written else []
        for path in found:
            if obstacle := rules.refuse(path):
                outcomes.append(_skipped(source, path, "inert-import", obstacle, real, word.line))
            else:
                reason = f"imported by `{importer}` on line {word.line}{rules.remark}"
                outcomes.append(Offered(path, reason, line=word.line, imported_by=importer))
        if len(outcomes) > MAX_CHAIN_FILES:
            break
        # An agent that looks into comments and asides finds words there that nobody meant as imports.
        is_meant = word.style != "loose" or (meant, word.line) in in_text
        if not found and is_meant and (miss := _explain_miss(source, rules, folder, word, is_read=written is not None)):
            outcomes.append(_skipped(source, *miss, real, word.line))
    return outcomes


def _skipped(source: Source, path: str, cause: SkipCause, obstacle: Obstacle, importer: str, line: int) -> Skipped:
    return Skipped(path, source.tree.locate(path)[1], cause, obstacle.reason, importer, line, obstacle.repair)


def _is_comparable(word: Import, rules: ImportRules) -> bool:
    if word.style == "html":
        return rules.style == "text" and rules.hops > 0
    return word.style in ("text", "bracketed") and rules.style in ("text", "raw", "loose")


def _words(document: Document, rules: ImportRules) -> list[Import]:
    """Those in the agent's own style first. No chain could take more than this many."""
    fences = document.fences if rules.skips_code_blocks else ()
    code_lines = {fence.line + offset for fence in fences for offset in range(fence.text.count("\n"))}
    words = (word for word in document.imports if word.line not in code_lines)
    return sorted(words, key=lambda word: (word.style != rules.style, word.line))[: MAX_CHAIN_FILES + 1]


def _files(source: Source, rules: ImportRules, folder: str, written: str) -> list[str]:
    if rules.expands_globs:
        return source.expand(folder, written)
    path = None if written.startswith(("/", "~")) else paths.normalize(folder, written)
    return [path] if path and source.tree.is_file(path) else []


def _explain_miss(
    source: Source, rules: ImportRules, folder: str, word: Import, *, is_read: bool
) -> tuple[str, SkipCause, Obstacle] | None:
    tree, meant = source.tree, intended_path(word.target)
    if meant.startswith(("~", "/")):
        rooted = paths.normalize(paths.ROOT, meant)
        if not is_read or paths.suffix(meant) not in PROSE_SUFFIXES:
            return None
        if meant.startswith("/") and rooted and tree.is_file(rooted) and rules.hops:
            reason = f"{rules.title} reads `{meant}` from the top of the disk, not of the repository"
            return meant, "missing-import", Obstacle(reason)
        return meant, "not-read", Obstacle("it is outside the repository, so its text is unknown here")
    path = paths.normalize(folder, meant)
    if path and tree.is_file(path):
        return path, "inert-import", _why_inert(rules, word, meant, is_read=is_read)
    if not is_read:
        return None
    if not is_path_like(source, folder, meant):
        reason = f"{rules.title} takes `@{meant}` for an import, and puts an error comment in the word's place"
        return (f"@{meant}", "not-read", Obstacle(reason)) if rules.garbles_misses else None
    if path is None or tree.locate(path)[0] == "outside":
        return meant, "outside-import", Obstacle("it leaves the repository")
    if tree.is_folder(path):
        return path, "inert-import", Obstacle(f"{rules.title} does not import folders", "Import each file on its own.")
    if tree.exists(path) or tree.is_ignored(path):
        return path, "excluded", Obstacle("it is git-ignored or in a nested checkout, so it is not part of this scan")
    from_root = paths.normalize(paths.ROOT, meant)
    if not rules.hops and from_root and tree.exists(from_root):
        return None
    return path, "missing-import", Obstacle(f"there is no file at `{path}`")


def _why_inert(rules: ImportRules, word: Import, meant: str, *, is_read: bool) -> Obstacle:
    if not rules.hops:
        return _out_of_hops(rules)
    if word.style == "html":
        return Obstacle(f"{rules.title} reads no import inside a block of HTML", "Put a blank line above and below it.")
    if word.style != rules.style and rules.style == "loose":
        return Obstacle(f"{rules.title} reads no import in a link's text or with an escaped space")
    if not is_read and rules.style == "loose":
        return Obstacle(f"for {rules.title} an import needs a dot or a slash", FROM_HERE)
    if word.style != rules.style:
        return Obstacle(
            f"for {rules.title} an import must follow a space or start a line", "Put a space before the `@`."
        )
    if not is_read:
        return Obstacle(f"for {rules.title} an import cannot start with `{word.target[0]}`", FROM_HERE)
    reason = f"{rules.title} takes the `{word.target[len(meant) :]}` after it for part of the path"
    return Obstacle(reason, "Put a space after the path, or end the line with it.")


def _out_of_hops(rules: ImportRules) -> Obstacle:
    if not rules.hops:
        return Obstacle(f"{rules.title} does not expand `@` imports here", IN_WORDS)
    reason = f"{rules.title} follows imports for {rules.hops} hops only"
    return Obstacle(reason, "Import it from a file nearer the start of the chain.")


def import_tree(source: Source, rules: ImportRules, start: str, seen: set[str]) -> Iterator[Offered | Skipped]:
    """Depth first, each import after its importer. `seen` holds the real paths that are already in context."""
    budget = MAX_CHAIN_FILES

    def visit(importer: str, branch: tuple[str, ...]) -> Iterator[Offered | Skipped]:
        nonlocal budget
        for outcome in source.once(direct_imports, rules, importer):
            real = source.tree.locate(outcome.path)[1]
            if (budget := budget - 1) == -1:
                yield Skipped(outcome.path, real, "not-read", PAST_LIMIT, branch[-1], outcome.line)
            if budget < 0:
                return
            if isinstance(outcome, Skipped):
                yield outcome
            elif real in branch or (real in seen and not rules.repeats):
                continue
            elif len(branch) > rules.hops:
                yield _skipped(source, outcome.path, "inert-import", _out_of_hops(rules), branch[-1], outcome.line)
            else:
                seen.add(real)
                yield outcome
                yield from visit(outcome.path, (*branch, real))

    return visit(start, (source.tree.locate(start)[1],))


def load_imports(walk: Walk, rules: ImportRules, importer: str, mode: Mode, *, strips: bool = False) -> None:
    if not walk.source.documents[importer].imports:
        return
    for outcome in import_tree(walk.source, rules, importer, set(walk.loaded)):
        if isinstance(outcome, Skipped):
            walk.skip_all([outcome])
        else:
            by = outcome.imported_by
            walk.load(outcome.path, mode, outcome.reason, imported_by=by, strips=strips, repeats=rules.repeats)


def insert_imports(walk: Walk, rules: ImportRules, within: str = "") -> None:
    """Puts each import behind the loaded file that holds it, for the files with `within` in their path."""
    loaded, walk.scopes = walk.scopes, []
    for scope in loaded:
        walk.scopes.append(scope)
        if within in scope.path:
            load_imports(walk, rules, scope.path, scope.mode)


def no_imports(title: str) -> ImportRules:
    """For an agent that leaves `@path` as text: the chain then says which files it does not get."""
    return ImportRules(title, "text", hops=0)
