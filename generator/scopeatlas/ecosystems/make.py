"""Make."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from scopeatlas.ecosystems.ecosystem import Arguments, Ecosystem, Need
from scopeatlas.ecosystems.includes import with_includes
from scopeatlas.ecosystems.project import Listing, Noun, Project
from scopeatlas.model import paths

RULE = re.compile(r"^([^\s:=#][^:=#\n]*+)::?(?![:=])", re.M)
# As under `ifdef`. The help text of a `define` has such lines too.
INDENTED_RULE = re.compile(r"^define\b(?s:.*?)(?:^endef|\Z)|^ ++([\w.-]++)::?(?![:=])", re.M)
FROM_A_VARIABLE = re.compile(r"\$[({]\w++[)}]/")
INCLUDE = re.compile(r"^[-s]?include[ \t]++([^\n#]++)", re.M)
HANDS_ON_ITS_GOALS = re.compile(r"\.mk[ \t\\\r\n]++\$[({]MAKECMDGOALS")
A_FUNCTION = re.compile(r"\$[({](?:wildcard|shell) ")


def _included_path(project: Project, folder: str, name: str) -> str | None:
    """A variable at its start is nearly always this folder or one above it."""
    if variable := FROM_A_VARIABLE.match(name):
        readings = (paths.normalize(above, name[variable.end() :]) for above in reversed(paths.lineage(folder)))
        return next((path for path in readings if path and project.tree.is_file(path)), None)
    return paths.normalize(folder, name)


def _is_a_makefile(project: Project, path: str | None) -> bool:
    """As `dev-env.mk` is. A `.env`, or one that a checkout lacks, holds only variables."""
    return path is not None and path.endswith(".mk") and project.tree.is_file(path)


def _fragments(project: Project) -> list[str]:
    """What a makefile may read by a computed name."""
    return sorted(project.own("*.mk", "*.mak"))


def _targets(project: Project, path: str) -> Listing:
    def included(_: str, text: str) -> list[str | None]:
        names = (name for line in INCLUDE.findall(text) for name in line.split())
        files = ((name, _included_path(project, paths.parent(path), name)) for name in names)
        return [file for name, file in files if "env" not in name or _is_a_makefile(project, file)]

    text, is_whole = with_includes(project.tree, path, included)
    if HANDS_ON_ITS_GOALS.search(text) or (not is_whole and any(map(A_FUNCTION.search, INCLUDE.findall(text)))):
        fragments = paths.within(paths.parent(path), project.derive(_fragments))
        is_whole, text = False, "\n".join([text, *map(project.tree.read_text, fragments)])
    names = {name for rule in (*RULE.findall(text), *INDENTED_RULE.findall(text)) for name in rule.split()}
    patterns = [re.split(r"%|\$[({].*[)}]", name) for name in sorted(names) if "%" in name or "$" in name]
    affixes = tuple((parts[0], parts[-1]) for parts in patterns if parts[0] or parts[-1])
    # A target that is one variable is usually a file, but may be a list of names.
    is_computed = any("$" in name and not re.search(r"(?i)dir|bin|file|obj|path|/|stamp", name) for name in names)
    takes_any = not names.isdisjoint((".DEFAULT", "%"))
    return Listing(path, frozenset(names), affixes, not is_whole or is_computed or takes_any or "$(eval" in text)


TARGET = Noun("target", ("GNUmakefile", "makefile", "Makefile"), _targets, "folder")
VALUED = ("-C", "--directory", "-f", "--file", "-I", "--include-dir", "-o", "--old-file", "-W", "--what-if")


def _needs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    arguments = Arguments(words, VALUED)
    folder, manifest = arguments.value("-C", "--directory"), arguments.value("-f", "--file")
    # In "make a / make b" and "make a or b", a sentence goes on.
    named = takewhile(lambda name: name.text not in ("/", "or", "and", "make"), arguments.operands)
    if arguments.has("-h", "--help"):
        return
    for name in named:
        # Make also builds a file by an implicit rule.
        is_file = paths.suffix(name.text) or project.tree.is_file(name.text)
        yield Need(TARGET, name, "harmless" if is_file else "wrong", folder, manifest=manifest)


ECOSYSTEM = Ecosystem(("make",), _needs)
