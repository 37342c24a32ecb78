"""A file that an agent passes over because another one takes its place."""

import re
from collections.abc import Iterator

from scopeatlas.agents.registry import AGENTS
from scopeatlas.claims.generated import is_generated
from scopeatlas.graph import places
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.idle_guides import governs_nothing, is_published
from scopeatlas.model import paths
from scopeatlas.model.chain import Chain, Skipped
from scopeatlas.model.diagnostic import at
from scopeatlas.model.wording import sentence
from scopeatlas.rules.loading.flattened_symlink import flattened
from scopeatlas.rules.loading.pointers import named_files, pointer_to
from scopeatlas.rules.loading.standing import in_order, readers, severity_in
from scopeatlas.rules.repairs.files import shim
from scopeatlas.rules.rule import Fault, Rule

# A file with this many instructions or bytes is a guide in its own right, not a stub that forgot its import.
FULL_GUIDE_BLOCKS, FULL_GUIDE_BYTES = 10, 2_000
# Such as "Read CLAUDE.md first", for the agents that do not.
LONGEST_SIGNPOST = 60
STUB_BLOCKS = 2
SENDS_ON = re.compile(r"(?:Use|See|Read|Refer to|Follow) (?:(?![.,;] ).)++")
RETIRED = re.compile(r"(?i)[(\[](?:deprecated|obsolete|archived)[)\]]|^(?:deprecated|obsolete)(?::|$)")
WORKED_IN = (".ci", ".circleci", ".buildkite", ".gitlab", ".devcontainer", ".storybook", ".husky")
DOT_FOLDER_GUIDE = re.compile(r"(?:^|/)(\.[\w-]+)/AGENTS\.md$")


def check(atlas: Atlas) -> Iterator[Fault]:
    hidden: dict[str, dict[str, tuple[Skipped, Chain]]] = {}
    for chain in atlas.chains:
        for item in chain.skipped:
            if item.cause == "shadowed" and _is_a_loss(atlas, item, chain.agent):
                hidden.setdefault(item.real_path, {}).setdefault(chain.agent, (item, chain))
    for by_agent in hidden.values():
        faults = [_fault(atlas, item, chain) for item, chain in by_agent.values()]
        yield min(faults, key=lambda fault: fault.severity == "info")._replace(agents=in_order(by_agent))


def _is_a_loss(atlas: Atlas, item: Skipped, agent: str) -> bool:
    winner, reading = item.by or item.path, readers(atlas, item.real_path)
    text = atlas.documents[item.path].text.strip()
    file = atlas.files.get(item.real_path)
    is_bundled = file and file.kind == "entry" and file.skill
    if not text or is_bundled or agent in reading or winner in atlas.derive(flattened):
        return False
    # Reading AGENTS.md in place of another agent's own file is what the convention is for.
    has_reader = bool(reading) or bool(atlas.only_agent and file and set(file.agents) - {agent})
    is_anothers = has_reader and (paths.basename(winner) == "AGENTS.md" or _is_its_own(winner, item.path, agent))
    # So is reading one of two skills of a name, when the other is in another agent's folder.
    place = places.match(item.path)
    is_anothers |= place is not None and place.kind == "skill" and agent not in place.owners
    is_anothers |= _is_about_another_agent(item.path, agent)
    rivals = (winner, paths.join(paths.parent(item.path), paths.basename(winner)))
    is_copy = any(
        atlas.tree.is_file(rival) and f"\n{text}\n" in f"\n{atlas.documents[rival].text.strip()}\n" for rival in rivals
    )
    is_a_signpost = len(text) <= LONGEST_SIGNPOST and paths.basename(winner) in text
    return not (is_anothers or is_copy or is_a_signpost)


def _is_its_own(winner: str, loser: str, agent: str) -> bool:
    """As `.roorules` is beside `.clinerules`: each agent was given a file."""
    owners = [place.owners if (place := places.match(path)) else () for path in (winner, loser)]
    return agent in owners[0] and agent not in owners[1] and bool(owners[1]) and paths.basename(loser) != "AGENTS.md"


def _is_about_another_agent(path: str, agent: str) -> bool:
    """Whether it is the `AGENTS.md` of a folder such as `.codex`, which holds only other agents' files."""
    found = DOT_FOLDER_GUIDE.search(path)
    users = places.users_of(found[1]) if found and found[1] != ".github" else set()
    return bool(users) and agent not in users


def _is_another_tools(path: str) -> bool:
    """A tool that is no agent writes such a guide to its own dot folder."""
    found = DOT_FOLDER_GUIDE.search(path)
    return found is not None and found[1] not in WORKED_IN and not places.users_of(found[1])


def _fault(atlas: Atlas, item: Skipped, chain: Chain) -> Fault:
    message = sentence(item.reason)
    pointer = pointer_to(atlas.source, chain, item.path)
    if pointer:
        message += f" `{pointer}` points to it, but that leaves the reading to the model."
    is_idle = _is_retired(atlas, item) or governs_nothing(atlas, item.real_path) or is_published(atlas, item.path)
    is_idle = is_idle or _is_another_tools(item.path)
    is_served = (
        pointer
        or is_idle
        or _only_hands_on(atlas, item)
        or _only_points_up(atlas, item, chain)
        or _has_stand_in(atlas, item, chain)
        or _has_own_rule(atlas, item, chain.agent)
        or _waits_for_the_root(atlas, item, chain)
    )
    severity = severity_in(item.real_path, is_weak=bool(is_served))
    suggestion, edits = _repair(atlas, item, chain.agent), [] if is_idle else shim(atlas, item)
    return Fault(message, [at(item.real_path)], "", suggestion, (), severity, chain.agent, edits=edits)


def _waits_for_the_root(atlas: Atlas, item: Skipped, chain: Chain) -> bool:
    """Whether the top guide names it, and draws a warning for not loading. One repair then serves both."""
    top = next((one for one in chain.skipped if (one.path, one.cause) == ("AGENTS.md", "shadowed")), item)
    is_named = top != item and item.path in atlas.source.once(named_files, top.real_path)
    return is_named and _is_a_loss(atlas, top, chain.agent) and _fault(atlas, top, chain).severity != "info"


def _has_stand_in(atlas: Atlas, item: Skipped, chain: Chain) -> bool:
    """Whether the agent gets a file of the same folder that seems written to replace this one."""
    folder, size = paths.parent(item.path), atlas.documents[item.path].size
    is_a_copy = folder == paths.ROOT and is_generated(atlas, item.path)
    for scope in chain.scopes:
        place = places.match(scope.path)
        is_no_rule = place is None or place.kind == "entry"
        if folder == paths.parent(scope.path) or (is_no_rule and (is_a_copy or folder == paths.governed(scope.path))):
            document = atlas.documents[scope.path]
            is_a_guide = len(document.blocks) >= FULL_GUIDE_BLOCKS or document.size >= FULL_GUIDE_BYTES
            if ".override." in scope.path or (is_a_guide and 4 * document.size >= size):
                return True
    return False


def _only_hands_on(atlas: Atlas, item: Skipped) -> bool:
    """A command that opens by sending the agent to the skill's file, or by calling it and saying little more."""
    blocks, name = atlas.documents[item.path].blocks, paths.basename(item.path).partition(".")[0]
    opening = blocks[0].text if blocks else ""
    calls_it = any(f"{name} skill" in one.text or f"skill {name}" in one.text for one in blocks[:2])
    return f"{name}/SKILL.md" in opening or (len(blocks) < FULL_GUIDE_BLOCKS and calls_it)


def _only_points_up(atlas: Atlas, item: Skipped, chain: Chain) -> bool:
    """A stub that opens with a link to a guide which the agent gets anyway, or is one sentence that names it."""
    document, loaded = atlas.documents[item.path], {scope.real_path for scope in chain.scopes}
    is_a_stub = len(document.blocks) <= STUB_BLOCKS and not any(block.group for block in document.blocks)
    is_one_sentence = len(document.blocks) == 1 and SENDS_ON.fullmatch(document.blocks[0].text)
    if is_one_sentence and not loaded.isdisjoint(atlas.source.once(named_files, item.real_path)):
        return True
    return is_a_stub and any(link.block == 0 and found.path in loaded for link, found in atlas.links(item.real_path))


def _is_retired(atlas: Atlas, item: Skipped) -> bool:
    return any(RETIRED.search(heading.text) for heading in atlas.documents[item.path].headings[:1])


def _has_own_rule(atlas: Atlas, item: Skipped, agent: str) -> bool:
    """Whether a nested file has a counterpart among the agent's rules: one that it names, or one for its folder."""
    folder, named = paths.parent(item.path), atlas.source.once(named_files, item.real_path)
    rules = (path for path, agents in atlas.loaded_by.items() if agent in agents and atlas.files[path].kind == "rule")
    return folder != paths.ROOT and any(
        path in named or f"{folder}/*" in str(atlas.documents[path].header) for path in rules
    )


def _repair(atlas: Atlas, item: Skipped, agent: str) -> str:
    entry = AGENTS[agent].entry
    if not AGENTS[agent].follows_imports or entry == "AGENTS.md" or paths.basename(item.path) != "AGENTS.md":
        return f"Merge it with `{item.by}`, or remove one of the two."
    beside = paths.join(paths.parent(item.path), entry)
    if atlas.tree.is_file(beside):
        return f"Add the line `@AGENTS.md` to `{beside}`."
    return f"Add `{beside}` with the one line `@AGENTS.md`."


RULE = Rule("warning", check)
