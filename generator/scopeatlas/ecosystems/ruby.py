"""Rake and Bundler."""

import re
from collections.abc import Iterator, Sequence

from scopeatlas.code.words import is_primary
from scopeatlas.ecosystems.ecosystem import Arguments, Dependency, Ecosystem, Need, Word
from scopeatlas.ecosystems.project import Listing, Noun, Project
from scopeatlas.model import paths

DECLARATION = re.compile(r"""^([ \t]*+)(namespace|task|multitask)[ (]++[:"']?([\w:-]*\w)""", re.M)
# A gem brings tasks of its own.
LOADS_MORE = re.compile(
    r"^[ \t]*+(?:require|load|import)|load_tasks|\.new\b|\.each\b|task[ (]++(?:\w++[ ,)]|\"[^\"]*#)", re.M
)
LOADS_A_FILE = re.compile(r"(?:^|[{|])[ \t]*+(?:load|import|Rake\.add_rakelib)[ (]", re.M)
GEM = re.compile(r"""^[ \t]*+gem ["']([\w-]++)["'](?:, *+["']([^"']++))?""", re.M)


def _tasks(project: Project, path: str) -> Listing:
    tree, folder = project.tree, paths.parent(path)
    more = (file for below in ("lib/tasks", "rakelib", "tasks") for file in tree.walk(paths.join(folder, below)))
    files = {path, *(file for file in more if file.endswith(".rake"))}
    # Which files it loads is worked out when it runs, so the tasks of any below it may be its own.
    if LOADS_A_FILE.search(tree.read_text(path)):
        below = paths.within(folder, tree.files)
        files.update(file for file in below if file.endswith((".rake", "/Rakefile")) and is_primary(file))
    texts = [tree.read_text(file) for file in sorted(files)]
    names = frozenset(name for text in texts for name in _declared(text))
    return Listing(path, names, is_open=any(map(LOADS_MORE.search, texts)))


def _declared(text: str) -> Iterator[str]:
    namespaces: list[tuple[int, str]] = []
    for indent, keyword, name in DECLARATION.findall(text):
        namespaces = [entry for entry in namespaces if entry[0] < len(indent)]
        if keyword == "namespace":
            namespaces.append((len(indent), name))
        else:
            yield ":".join([*(namespace for _, namespace in namespaces), name])


TASK = Noun("task", ("Rakefile", "rakefile", "Rakefile.rb"), _tasks)


def _needs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    arguments = Arguments(words, ("-C", "-r", "--require", "-I", "--libdir", "-R", "--rakelibdir"))
    if not arguments.has("-f", "--rakefile", "-T", "-D"):
        # `rails` has commands of its own, and hands the rest to Rake.
        for position, text in arguments.operands if words[0] == "rake" else arguments.operands[:1]:
            name = Word(position, text.partition("[")[0])
            yield Need(TASK, name, "wrong" if words[0] == "rake" else "harmless", arguments.value("-C"))


def _dependencies(project: Project, path: str) -> Iterator[Dependency]:
    text = project.tree.read_text(path)
    if path.endswith(".ruby-version"):
        yield Dependency(path, "ruby", text.removeprefix("ruby-")[:40])
    else:
        yield from (Dependency(path, name, constraint.replace("~>", "~")) for name, constraint in GEM.findall(text))


ECOSYSTEM = Ecosystem(("rake", "rails"), _needs, ("Gemfile", ".ruby-version"), _dependencies)
