"""CodeRabbit: it reviews a file by the instruction files of other agents, each for its own folder."""

from typing import Any

from scopeatlas.agents.agent import Agent, Place
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import Walk
from scopeatlas.model import paths
from scopeatlas.model.chain import Mode
from scopeatlas.model.data import mapping, strings

TITLE = "CodeRabbit"
CONFIGS = (".coderabbit.yaml", ".coderabbit.yml")
NAMES = ("AGENTS.md", "AGENT.md", "CLAUDE.md", "GEMINI.md", ".cursorrules", ".windsurfrules")
RULE_FOLDERS = (".cursor/rules", ".clinerules", ".rules")
GUIDELINE = f"{TITLE} takes it as a guideline for the files in its folder"


def load(walk: Walk) -> None:
    source = walk.source
    settings = source.once(_settings)
    guidelines = mapping(mapping(settings.get("knowledge_base")).get("code_guidelines"))
    if mapping(settings.get("reviews")).get("path_instructions"):
        walk.note(f"{TITLE} also gets the `path_instructions` of its config; they are not counted.")
    if guidelines.get("enabled") is False:
        walk.note("`knowledge_base.code_guidelines` is turned off.")
        return
    walk.note(f"The order of {TITLE}'s guidelines is assumed.")
    configured = source.once(_configured, tuple(strings(guidelines.get("filePatterns"))))
    for folder in paths.lineage(walk.folder):
        mode: Mode = "always" if folder == paths.ROOT else "on-path"
        for path in source.once(_default_files, folder):
            walk.load(path, mode, GUIDELINE)
        for path in configured.get(folder, ()):
            walk.load(path, mode, "`filePatterns` names it, and it is assumed to apply to its folder")


def _settings(source: Source) -> dict[str, Any]:
    return next((source.yaml(path) for path in source.present(paths.ROOT, CONFIGS)), {})


def _default_files(source: Source, folder: str) -> list[str]:
    files = source.present(folder, NAMES) + source.files_in(folder, RULE_FOLDERS, "", depth=1)
    if folder == paths.ROOT:
        files += source.present(folder, [".github/copilot-instructions.md"])
        files += source.files_in(folder, [".github/instructions"], ".instructions.md", depth=1)
    return files


def _configured(source: Source, patterns: tuple[str, ...]) -> dict[str, list[str]]:
    """The files by the folder they are for, which is the one above any dot folder."""
    by_folder: dict[str, list[str]] = {}
    for path in dict.fromkeys(path for pattern in patterns for path in source.expand(paths.ROOT, pattern)):
        by_folder.setdefault(paths.governed(path), []).append(path)
    return by_folder


AGENT = Agent("coderabbit", TITLE, [Place(r"\.coderabbit\.ya?ml", "config")], load, is_reviewer=True)
