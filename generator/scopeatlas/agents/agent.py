"""What Scopeatlas knows about one coding agent."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from scopeatlas.agents.formats import (
    Base,
    ChainLimit,
    ConfigFormat,
    EntrySetting,
    HookFormat,
    IgnoredKey,
    LinkScheme,
    Repair,
    RuleFormat,
    SizeAdvice,
    SubagentFormat,
    Trouble,
)
from scopeatlas.agents.offer import Offered
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import Walk
from scopeatlas.model import paths
from scopeatlas.model.chain import Chain
from scopeatlas.model.context import FileKind
from scopeatlas.model.document import Document, ImportStyle
from scopeatlas.model.powers import Permission

SHARED_SKILLS = ".agents/skills"


class Place(NamedTuple):
    """Where an agent keeps files of one kind: a regular expression for the end of a path, at any depth.

    A place that several agents share is not `own`, and so is no sign that this one is in use.
    """

    pattern: str
    kind: FileKind
    own: bool = True


def skills_in(folder: str, *, own: bool = True) -> Place:
    return Place(rf"{folder}/(?:.+/)?SKILL\.md", "skill", own)


class Agent(NamedTuple):
    """`entry_names` gives the file names that the config at a path adds to the agent's entry points.

    `permissions` reads what one of its files, given by name, allows and denies.
    `entry` is the file to write for it in a folder, and `follows_imports` whether that can be one `@path` line.
    An agent that `reads_only_root` takes no entry file from a folder below the one it starts in.
    `exact_names` are entry files that people write in another letter case, also inside its `entry_folder`.
    `endings` mark a file as in its format wherever it lies. `path_variables` stand for folders in its commands.
    Its `link_scheme` and its `root_imports` are ways to name a file from the project's root.
    `tested_version` is the release that `make conformance` ran; without one, the loader is from documents.
    """

    id: str
    title: str
    places: Sequence[Place]
    load: Callable[[Walk], None]
    launches_at_target: bool = False
    is_reviewer: bool = False
    entry_names: Callable[[Source, str], Sequence[str]] | None = None
    permissions: Callable[[str, Document], Iterable[Permission]] | None = None
    entry: str = "AGENTS.md"
    exact_names: Sequence[str] = ()
    entry_folder: str = ""
    endings: Mapping[str, FileKind] = {}
    path_variables: Mapping[str, Base] = {}
    link_scheme: LinkScheme | None = None
    root_imports: Sequence[ImportStyle] = ()
    follows_imports: bool = False
    reads_only_root: bool = False
    entry_setting: EntrySetting | None = None
    chain_limit: ChainLimit | None = None
    skill_folders: Sequence[str] = ()
    forgives_skill_headers: bool = False
    rules: RuleFormat | None = None
    hooks: HookFormat | None = None
    configs: Sequence[ConfigFormat] = ()
    subagents: SubagentFormat | None = None
    ignored_in_headers: Mapping[str, Sequence[IgnoredKey]] = {}
    repairs: Sequence[Repair] = ()
    size_advice: SizeAdvice | None = None
    tested_version: str = ""

    @property
    def vendor(self) -> str:
        """The part of the id that the products of one maker share."""
        return self.id.partition("-")[0]

    @property
    def basis(self) -> str:
        return f"run against version {self.tested_version}" if self.tested_version else "from documents"

    @property
    def skill_home(self) -> str:
        """Where to put a skill for it: if it can be, in the folder that most agents share."""
        return SHARED_SKILLS if SHARED_SKILLS in self.skill_folders else self.skill_folders[0]

    def repair(self, trouble: Trouble, path: str) -> Repair | None:
        fitting = (repair for repair in self.repairs if repair.trouble == trouble)
        return next((repair for repair in fitting if re.search(rf"(?:{repair.pattern})\Z", path)), None)

    def config(self, path: str) -> ConfigFormat | None:
        fitting = (config for config in self.configs if path.endswith(config.name.rpartition("*")[2]))
        return next((config for config in fitting if fnmatchcase(f"/{path}", f"*/{config.name}")), None)

    def walk(
        self, source: Source, target: str, launch: str | None = None, matched: Collection[Offered] | None = None
    ) -> Walk:
        if launch is None:
            folder = target if source.tree.is_folder(target) else paths.parent(target)
            launch = folder if self.launches_at_target else paths.ROOT
        walk = Walk(source, target, launch, matched)
        self.load(walk)
        return walk

    def chain(
        self, source: Source, target: str, launch: str | None = None, matched: Collection[Offered] | None = None
    ) -> Chain:
        return self.walk(source, target, launch, matched).finish(self.id, self.title)
