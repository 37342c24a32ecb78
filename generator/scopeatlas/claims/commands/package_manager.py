"""Instructions that name another package manager than the one whose lock file the repository keeps."""

import re
from collections.abc import Iterator, Sequence

from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.history import Past
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.shells import every_shell
from scopeatlas.claims.sighting import Sighting
from scopeatlas.claims.sources import Source, sources
from scopeatlas.ecosystems.registry import ECOSYSTEMS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Block

RIVALS = {tool: ecosystem.lock_files for ecosystem in ECOSYSTEMS for tool in ecosystem.lock_files}
# A long paragraph that quotes a command describes what some program does, and is no step to follow.
LONGEST_STEP = 250
INSTALLS = frozenset({"install", "i", "ci", "sync"})
TOOLS = "|".join(RIVALS)
DECLARATION = re.compile(
    rf"(?i)\bpackage manager(?::| is| \|) ({TOOLS})\b"
    rf"|\buses? ({TOOLS})(?=[.,]|$| (?:as|for) (?:the |our |its |all )?(?:package|depend))"
    rf"|\b(?:dependencies|packages) are managed (?:with|by) ({TOOLS})\b"
)


def package_manager_claims(atlas: Atlas) -> Sequence[Claim]:
    """Installing with the wrong tool does harm. Running a script mostly works, until a project has left that tool."""
    claims = []
    for seen, installs in (*_commands(atlas), *_declarations(atlas)):
        source, tool = seen.source, seen.text.lower()
        locks = [
            path
            for path in atlas.derive(Projects).today.every(*RIVALS[tool][tool])
            if not atlas.exclusions.reason(path)
        ]
        if locks and installs:
            claims.append(seen.claim("command").holding(locks[0], f"`{locks[0]}` is its lock file."))
        elif not locks and (locked := _locked_rival(atlas, source, tool)):
            rival, evidence = locked
            # A file that knows the right tool names the other one for a reason, more often than not.
            offers_both = re.search(rf"\b{rival} \w", source.document.text)
            staleness = Staleness(
                f"package manager {tool}",
                f"This names `{tool}`, but the repository's dependencies are managed with `{rival}`.",
                "package-manager",
                (installs or _was_left(atlas, seen)) and source.file.kind in ("entry", "rule") and not offers_both,
                f"Write the command with `{rival}`.",
                (evidence,),
            )
            claims.append(seen.claim("command").stale(staleness))
    return claims


def _was_left(atlas: Atlas, seen: Sighting) -> bool:
    """Whether its lock file was there when the line was written. Every machine still has npm."""
    tool = seen.text.lower()
    if tool == "npm":
        return False
    locks = [paths.join(folder, name) for folder in seen.source.home for name in RIVALS[tool][tool]]
    trees = (atlas.derive(Past).tree(witness) for witness in seen.witnesses(atlas, by_line=True))
    return any(tree.is_file(lock) for tree in trees for lock in locks if not atlas.tree.is_ignored(lock))


def _commands(atlas: Atlas) -> Iterator[tuple[Sighting, bool]]:
    for shell in every_shell(atlas):
        (tool, *arguments), source, part = shell.command.words, shell.code.source, shell.code.part
        operands = [word for word in arguments if not word.startswith("-")]
        if tool not in RIVALS or not operands or {"-g", "--global"}.intersection(arguments):
            continue
        # `npm install NAME` is how a user gets a published package, whatever built it.
        installs = operands[0] in INSTALLS and len(operands) == 1
        runs = operands[0] in ("run", "test") or (
            tool in ("pnpm", "yarn") and operands[0] in ("add", "build", "dev", "lint")
        )
        is_aside = any(not atlas.tree.is_folder(move) for move in shell.command.moves)
        is_aside |= isinstance(part, Block) and len(part.text) > LONGEST_STEP
        is_aside |= source.needs_history or not source.is_instruction
        if (installs or (runs and tool not in ("bun", "uv"))) and not is_aside:
            seen = shell.word(0)
            if seen.stance in ("stated", "created", "unread"):
                yield seen, installs


def _declarations(atlas: Atlas) -> Iterator[tuple[Sighting, bool]]:
    for source in atlas.derive(sources):
        if source.file.kind not in ("entry", "rule"):
            continue
        for block in source.document.blocks:
            if match := DECLARATION.search(block.text):
                seen = Sighting(source, block, match.start(match.lastindex or 0), match[match.lastindex or 0])
                if seen.is_stated:
                    yield seen, True


def _locked_rival(atlas: Atlas, source: Source, tool: str) -> tuple[str, str] | None:
    """The tool that the repository uses instead, and the evidence."""
    for folder in source.home:
        entries = atlas.tree.entries(folder)
        manifest = paths.join(folder, "package.json")
        declared = str(atlas.derive(Projects).today.json(manifest).get("packageManager")).partition("@")[0]
        if declared == tool:
            return None
        for rival, names in RIVALS[tool].items():
            if name := next((name for name in names if name in entries), None):
                return rival, f"`{paths.join(folder, name)}` exists, and no lock file of `{tool}` does."
        if declared in RIVALS[tool]:
            return declared, f"`packageManager` in `{manifest}` names `{declared}`."
    return None
