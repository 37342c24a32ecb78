"""A file that is meant for an agent and that the agent never reads."""

import re
from collections.abc import Iterator, Sequence

from scopeatlas.agents.agent import Agent
from scopeatlas.agents.formats import Repair
from scopeatlas.agents.registry import AGENTS
from scopeatlas.agents.skills import repeated_keys
from scopeatlas.graph import places
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.chain import Skipped
from scopeatlas.model.context import ContextFile
from scopeatlas.model.diagnostic import Edit, at
from scopeatlas.model.document import Document
from scopeatlas.model.wording import sentence
from scopeatlas.rules.loading.causes import is_damaged
from scopeatlas.rules.loading.ignored_scope_key import SCOPE_KEYS
from scopeatlas.rules.loading.invalid_frontmatter import to_the_top
from scopeatlas.rules.loading.pointers import named_files
from scopeatlas.rules.loading.standing import in_order, is_sample, readers, severity_in, titles
from scopeatlas.rules.repairs.files import linking_skills, making_readable
from scopeatlas.rules.repairs.headers import delimiting
from scopeatlas.rules.rule import Fault, Rule

MERGE = "Merge it into `{}`, which has its name and does load, or remove it."
AN_AGENTS_MATERIAL = re.compile(r"/agents/(?:[\w-]+-)?(?:plans|reports|notes|reviews|corpus|fixtures|evals|examples)/")
# The forms that `invalid-frontmatter` leaves to this rule, whose ids are stored in baselines.
LATE_HEADER = re.compile(r"\s*+(?:<!--(?:[^-]|-(?!->))*+-->|````++\w*+)\s*+(?=---[ \t]*+\n\s*+\w++:)")
FOR_PEOPLE = re.compile(
    r"(?:(?:\w+_)?readme|index|changelog|license|contributing|.*template|.*-examples\.|_|agents\.|claude\.)", re.I
)


def check(atlas: Atlas) -> Iterator[Fault]:
    found: dict[str, Fault] = {}
    for fault in (*_refused(atlas), *_in_wrong_places(atlas), *_never_attached(atlas), *_without_reader(atlas)):
        found.setdefault(fault.sources[0].path, fault)
    yield from (fault for path, fault in found.items() if _is_misnamed(fault) or not is_damaged(atlas, path))
    yield from _dangling(atlas)
    yield from _starved(atlas)


def _is_misnamed(fault: Fault) -> bool:
    """No repair of its header would make such a file load."""
    return any(edit.operation == "rename" for edit in fault.edits)


def _mentioned_names(atlas: Atlas) -> set[tuple[str, str]]:
    """Each file name that an agent file mentions, with the file that does."""
    texts = ((file.path, document.text) for file, document in atlas.texts() if file.standing == "project")
    words = ((path, word) for path, text in texts for word in re.findall(r"[\w.-]++", text) if "." in word)
    return {(word.rstrip("."), path) for path, word in words}


def _pointed_at(atlas: Atlas) -> set[str]:
    """The names of the files that an index or a file in working order tells the agent about."""
    unreadable = (item.real_path for item in atlas.skipped if item.cause == "unreadable")
    refused = {path for path in unreadable if paths.basename(path).lower() != "index.md"}
    names = {name for name, path in _mentioned_names(atlas) if path not in refused and paths.basename(path) != name}
    commands = (" ".join(hook.commands) for hook in atlas.hooks)
    return names.union(*(re.findall(r"[\w.-]++", command) for command in commands))


def _named_in_guides(atlas: Atlas) -> set[str]:
    guides = (path for path in atlas.loaded_by if path in atlas.files and atlas.files[path].kind == "entry")
    return {path for guide in guides for path in atlas.source.once(named_files, guide)}


def _is_support(atlas: Atlas, path: str) -> bool:
    """Whether a file serves people or other files, and so need not load by itself."""
    name = paths.basename(path)
    is_named = path in atlas.derive(_named_in_guides) if name == "SKILL.md" else name in atlas.derive(_pointed_at)
    return bool(FOR_PEOPLE.match(name) or AN_AGENTS_MATERIAL.search(path)) or is_named


def _is_readme(path: str) -> bool:
    return paths.basename(path).lower().startswith("readme")


def _refused(atlas: Atlas) -> Iterator[Fault]:
    refusals: dict[str, dict[str, Skipped]] = {}
    for item, refusing in atlas.skipped.items():
        if item.cause == "unreadable" and not _is_readme(item.path):
            refusals.setdefault(item.real_path, {}).update(dict.fromkeys(refusing, item))
    for path, by_agent in refusals.items():
        reading = readers(atlas, path)
        if not (agents := in_order(by_agent.keys() - reading)):
            continue
        item = by_agent[agents[0]]
        # A config can give a subagent its name and description, and point here for the rest.
        if paths.suffix(path) == ".toml" and "/agents/" in path and paths.basename(path) in atlas.derive(_pointed_at):
            continue
        place = places.match(item.path)
        is_own = item.path == path and place is not None and not set(place.owners).isdisjoint(agents)
        has_twin = atlas.tree.is_file(f"{item.path}c")
        is_weak = (bool(reading) and not is_own) or has_twin or _is_support(atlas, path)
        repair = AGENTS[agents[0]].repair("unreadable", item.path)
        advice = _plain_remedy(atlas.documents[path]) or (repair.advice if repair else "Correct the named fields.")
        heir = _working_namesake(atlas, path) if paths.parent(path).endswith("/skills") else None
        is_repaired = not (is_weak or heir or is_sample(path))
        yield Fault(
            f"{sentence(item.reason)} This file never loads for {titles(agents)}.",
            [at(path, item.line)],
            suggestion=MERGE.format(heir) if heir else advice,
            severity=severity_in(path, is_weak=is_weak),
            cause="unreadable",
            agents=agents,
            edits=_edits(atlas, AGENTS[agents[0]], repair, path) if is_repaired else (),
        )


def _edits(atlas: Atlas, agent: Agent, repair: Repair | None, path: str) -> Sequence[Edit]:
    document = atlas.documents[path]
    if not (repair and repair.renamed) and (late := LATE_HEADER.match(document.text)):
        return delimiting(path, document, late[0].count("\n") + 1)
    return making_readable(atlas, agent, repair, path)


def _plain_remedy(document: Document) -> str | None:
    if document.is_blank:
        return "It is empty: write it, or remove it."
    if LATE_HEADER.match(document.text):
        return to_the_top(document)
    return next((f"Keep only one `{key}`." for key in repeated_keys(document)), None)


def _working_namesake(atlas: Atlas, loose_skill: str) -> str | None:
    command = paths.join(paths.parent(paths.parent(loose_skill)), f"commands/{paths.basename(loose_skill)}")
    skill = f"{loose_skill.removesuffix('.md')}/SKILL.md"
    return next((path for path in (skill, command) if readers(atlas, path)), None)


def _in_wrong_places(atlas: Atlas) -> Iterator[Fault]:
    for file in atlas.files.values():
        if file.kind != "misplaced" and (file.kind, file.standing) != ("rule", "shipped"):
            continue
        for agent in AGENTS.values():
            is_wanted = atlas.only_agent in (None, agent.id) and not _is_readme(file.path)
            if is_wanted and (repair := agent.repair("misplaced", file.path)) and not readers(atlas, file.path):
                message = f"{agent.title} does not look for this file here, so it has no effect."
                is_used = _is_support(atlas, file.path) or _is_passed_by_a_workflow(atlas, file.path)
                severity = severity_in(file.path, is_weak=is_used or not repair.is_certain)
                edits = making_readable(atlas, agent, repair, file.path) if repair.renamed and not severity else []
                heir = _working_rule(atlas, file.path)
                advice = MERGE.format(heir) if heir else repair.advice
                yield Fault(message, [at(file.path)], "", advice, (), severity, "place", [agent.id], edits)


def _is_passed_by_a_workflow(atlas: Atlas, path: str) -> bool:
    """An agent's flags can name a config in any place."""
    workflows = paths.within(".github/workflows", atlas.tree.files)
    return any(f"-config {path}" in atlas.tree.read_text(workflow) for workflow in workflows)


def _working_rule(atlas: Atlas, misplaced: str) -> str | None:
    """The rule that already has the name in the place where this one belongs."""
    for path in atlas.tree.by_name.get(paths.basename(misplaced), ()):
        is_a_rule = path in atlas.files and atlas.files[path].kind == "rule"
        is_in_its_place = paths.parent(path).endswith(("/rules", "/instructions"))
        if is_a_rule and is_in_its_place and paths.governed(path) == paths.governed(misplaced):
            return path if readers(atlas, path) else None
    return None


def _never_attached(atlas: Atlas) -> Iterator[Fault]:
    """Rules that wait to be called by hand. That may be meant, but is seldom what a missing key means."""
    for file, document in atlas.texts():
        if (file.kind, file.standing) != ("rule", "project") or readers(atlas, file.path):
            continue
        if any(document.header.get(key) for key in (*SCOPE_KEYS, "trigger", "description")):
            continue
        for agent in map(AGENTS.__getitem__, atlas.agents):
            if agent.rules and document.text.strip() and (repair := agent.repair("manual", file.path)):
                key = agent.rules.switch[0] if agent.rules.switch else agent.rules.key
                lack = f"Its `{key}` is empty" if key in document.header else f"It has no `{key}`"
                message = f"{lack}, so this rule loads only when the user asks for it."
                yield Fault(message, [at(file.path)], "", repair.advice, (), "info", "manual", [agent.id])


def _without_reader(atlas: Atlas) -> Iterator[Fault]:
    if atlas.only_agent or not atlas.agents:
        return
    folders: dict[str, list[ContextFile]] = {}
    for file in atlas.files.values():
        is_foreign = file.standing == "project" and not file.tool and set(file.agents).isdisjoint(atlas.agents)
        if file.kind in ("entry", "skill") and is_foreign and not readers(atlas, file.path):
            folders.setdefault(paths.parent(file.skill) if file.skill else file.path, []).append(file)
    for place, files in folders.items():
        message = f"No agent in use ({titles(atlas.agents)}) reads `{place}`."
        suggestion = "Link it from a place that they read, or name its reader under `agents` in the settings."
        sources, edits = [at(file.path) for file in files], linking_skills(atlas, files)
        yield Fault(message, sources, place, suggestion, (), "info", "no-reader", edits=edits)


def _dangling(atlas: Atlas) -> Iterator[Fault]:
    for name in sorted(set(atlas.discovery.dangling)):
        found, target = atlas.tree.locate(name)
        if found == "missing":
            yield Fault(
                f"This symlink leads to `{target}`, which does not exist, so no agent gets it.",
                [at(name)],
                suggestion="Point it at the file's present path, or remove it.",
                severity=severity_in(name, is_weak=atlas.tree.is_ignored(target)),
                cause="dangling",
            )


def _starved(atlas: Atlas) -> Iterator[Fault]:
    """An agent that is set up here, and gets none of the instructions that the others do."""
    served = {agent for agents in atlas.loaded_by.values() for agent in agents}
    for item, agents in atlas.skipped.items():
        starved = in_order(set(agents) - served)
        if starved and item.cause == "not-read" and item.path in ("AGENTS.md", "CLAUDE.md"):
            message = f"{sentence(item.reason)} No instructions at all load for {titles(starved)}."
            suggestion = "Import this file from, or link it to, a name that the agent reads."
            yield Fault(message, [at(item.real_path)], starved[0], suggestion, (), "info", "no-reader", starved)


RULE = Rule("warning", check)
