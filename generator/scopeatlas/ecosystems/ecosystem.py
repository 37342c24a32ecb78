"""What an ecosystem tells: what its commands need, and what its manifests declare."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from scopeatlas.ecosystems.project import Noun, Project

# What it means when no manifest lists a name: it is wrong, it is likely wrong, or the tool may find it elsewhere.
Absence = Literal["wrong", "doubtful", "harmless"]


class Word(NamedTuple):
    """`text` is the word of a command at `position`, or a part of it."""

    position: int
    text: str

    def split(self, separators: str = ",") -> list["Word"]:
        text = self.text
        for separator in separators:
            text = text.replace(separator, " ")
        return [Word(self.position, part) for part in text.split()]


class Need(NamedTuple):
    """A command needs a `noun` of this name: in the `folder`, `member` or `manifest` that it selects, if any.

    One that `is_global` is met from anywhere by any manifest that has the name.
    One that `may_be_provided` by a plugin or a dependency is stale only if it was renamed.
    `verb_for_a_program` is the word that would make the command run the installed program of that name instead.
    """

    noun: Noun
    word: Word
    absence: Absence = "wrong"
    folder: str | None = None
    member: "Need | None" = None
    manifest: str | None = None
    is_everywhere: bool = False
    is_global: bool = False
    verb_for_a_program: str = ""
    may_be_provided: bool = False


class Dependency(NamedTuple):
    """A library, tool or runtime, and the versions that a manifest allows, as it writes them."""

    manifest: str
    name: str
    constraint: str


def _nothing(*_: object) -> tuple[()]:
    return ()


class Ecosystem(NamedTuple):
    """`dependencies` reads one of the `manifests`. `programs` gives the repository's own, each with its folder.

    `lock_files` are by package manager; a repository uses one of them. `package` gives the name by which others
    would depend on what a manifest describes.
    """

    tools: tuple[str, ...]
    needs: Callable[[Project, Sequence[str]], Iterable[Need]] = _nothing
    manifests: tuple[str, ...] = ()
    dependencies: Callable[[Project, str], Iterable[Dependency]] = _nothing
    programs: Callable[[Project], Iterable[tuple[str, str]]] = _nothing
    lock_files: Mapping[str, tuple[str, ...]] = {}
    package: Callable[[Project, str], Iterable[str]] = _nothing


class Arguments:
    """The words after a tool's name. A flag that is `valued` takes the next word, unless it has a `=`."""

    def __init__(self, words: Sequence[str], valued: Collection[str] = ()) -> None:
        self.operands: list[Word] = []
        self.options: list[tuple[str, Word]] = []
        remaining = iter(enumerate(words[1:], 1))
        for index, word in remaining:
            flag, equals, value = word.partition("=")
            if word == "--":
                break
            if word.startswith("-"):
                # `-v` takes a value after `run`, and none after `down`.
                following = "".join(words[index + 1 : index + 2])
                takes_next = flag in valued and not equals and not following.startswith("--")
                taken = next(remaining, (index, "")) if takes_next else (index, value)
                self.options.append((flag, Word(*taken)))
            elif not equals:
                self.operands.append(Word(index, word))

    @property
    def verb(self) -> str:
        return self.operands[0].text if self.operands else ""

    def values(self, *flags: str) -> Iterator[Word]:
        return (value for flag, value in self.options if flag in flags)

    def value(self, *flags: str) -> str | None:
        return next((value.text for value in self.values(*flags)), None)

    def has(self, *flags: str) -> bool:
        return any(flag in flags for flag, _ in self.options)

    def until(self, position: int) -> None:
        """Forgets what follows a word: it belongs to the program that the tool starts."""
        self.operands = [word for word in self.operands if word.position <= position]
        self.options = [(flag, value) for flag, value in self.options if value.position <= position]
