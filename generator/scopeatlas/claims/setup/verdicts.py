"""The skills, slash commands, subagents and MCP servers that an instruction names, as claims."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from scopeatlas.agents.claude_setup import BUILT_IN_COMMANDS
from scopeatlas.claims.claim import NAME_ITS_HEIR, Claim, Staleness
from scopeatlas.claims.history import Past
from scopeatlas.claims.setup.servers import judge_server
from scopeatlas.claims.sighting import Sighting, code_spans
from scopeatlas.claims.skill_origins import installed_skills
from scopeatlas.claims.sources import Source, sources
from scopeatlas.claims.stance import column_title
from scopeatlas.claims.whereabouts import LostPaths, from_history
from scopeatlas.code.words import Words
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Block, Fence

NAME = r"[a-z][a-z0-9]*+(?:[-_][a-z0-9]++)*+"
NOUN = r"(?i:skill|(?:sub-?)?agent|(?:slash )?command|MCP(?: server)?|技能|スキル|스킬)"
NOUNS = ("skill", "agent", "command", "mcp", "技能", "スキル", "스킬")
CALLED = re.compile(rf"[/$](?<![^\s(].)(?:{NAME}:)?(?P<name>{NAME}(?:\.{NAME})*+)(?![\w/:-]|\.\w)")
WITH_NOUN = (
    re.compile(rf"(?<![\w/.-])@?(?P<name>{NAME}) (?P<noun>{NOUN})(?![A-Za-z])"),
    re.compile(rf"\b(?P<noun>{NOUN}):? @?(?P<name>{NAME})(?![\w/-]|\.\w)"),
    re.compile(r"(?<![\w/.-])(?P<name>[A-Z][A-Za-z\d]++) (?P<noun>MCP)\b"),
    re.compile(r"\b(?P<noun>mcp)__(?P<name>[a-z][\w-]*?)__"),
)
# In a call of a tool, or first on a line of a code block.
IN_CODE = re.compile(
    rf"""(?:subagent_type["']? ?[:=] ?["']?|\bSkill\((?:skill[:=] ?)?["']?|^/)({NAME})(?![\w/.:<{{-])""", re.M
)
ADDRESSED = re.compile(rf"(?<![^\s(])@(?:agent-)?({NAME})(?![\w/:-]|\.\w)")
BEFORE_A_ROUTE = ("GET ", "POST ", "PUT ", "PATCH ", "DELETE ", "route ", "endpoint ")
AFTER_A_ROUTE = (" route", " endpoint", " on the server")
HYPHENATED = re.compile(r"[a-z][a-z0-9]*+(?:-[a-z0-9]++)++")
LISTED = re.compile(rf"(?:^|\| )@?({HYPHENATED.pattern})(?=$|:| [|(\u2014\u2013-])")
OF_AGENTS = re.compile(r"(?i)\b(?:skills?|(?:sub)?agents?|delegate)\b(?![./])")
DEFINING_FILE = re.compile(
    r"(?:^|/)skills/(?:.*/)?([^/]+)/SKILL\.md$"
    r"|(?:^|/)\.[\w-]+/(?:commands?|agents?|prompts|(?<!github/)workflows)/(?:.*/)?([^/]+\.(?:md|toml))$"
)
FILE_ENDING = re.compile(r"(?:\.(?:prompt|agent|chatmode))?\.(?:md|toml)$")
FEWEST_IN_AN_EXODUS = 5


def setup_claims(atlas: Atlas) -> Sequence[Claim]:
    named = (found for source in atlas.derive(sources) for found in _sightings(source))
    claims = (_judge(atlas, seen, is_server) for seen, is_server in named if not _labels_an_address(seen))
    return list({claim.place: claim for claim in (*_renamed_without_a_noun(atlas), *claims) if claim}.values())


def _renamed_without_a_noun(atlas: Atlas) -> list[Claim]:
    """As in "run `make-plan`". A tool, script or job may have shared the name, and kept it."""
    spans = (span for source in atlas.derive(sources) for span in code_spans(source) if HYPHENATED.fullmatch(span.text))
    renamed = []
    for span in spans:
        if span.text in atlas.derive(_former) and not _labels_an_address(span):
            claim = _judge(atlas, span, is_server=False)
            new = claim and claim.staleness and claim.staleness.replacement
            heir = atlas.derive(_offered).get(new) if new else None
            if claim and heir and span.text not in atlas.documents[heir].text.replace(new or "", ""):
                renamed.append(claim)
    in_use = atlas.derive(Words).holders({claim.text for claim in renamed}) if renamed else {}
    return [claim for claim in renamed if claim.text not in in_use]


def _labels_an_address(seen: Sighting) -> bool:
    """The link says where it is kept."""
    links = seen.source.document.links if seen.span and seen.span.in_link else ()
    return any(link.label == seen.text and "://" in link.target for link in links)


def _sightings(source: Source) -> Iterator[tuple[Sighting, bool]]:
    """Each with whether it names a server. Outside a code span only a name with a hyphen is one."""
    for block in source.document.blocks:
        for match in _matches(block.text):
            seen = Sighting(source, block, match.start("name"), match["name"])
            noun = match.groupdict().get("noun") or ""
            is_server = noun.lower().startswith("mcp")
            is_no_name = noun.lower() == "command" or _is_a_route(match)
            if (seen.span or "-" in seen.text or is_server) and not is_no_name:
                yield seen, is_server
        yield from ((seen, False) for seen in _listed(source, block))
    parts: list[Block | Fence] = [*source.document.blocks, *source.document.fences]
    for part in parts:
        may_call = isinstance(part, Fence) or "agent_type" in part.text or "Skill(" in part.text
        called = [*IN_CODE.finditer(part.text)] if may_call else []
        called += ADDRESSED.finditer(part.text) if isinstance(part, Block) and "@" in part.text else ()
        yield from ((Sighting(source, part, one.start(1), one[1]), False) for one in called if "-" in one[1])


def _is_a_route(match: re.Match[str]) -> bool:
    text = match.string
    is_called_so = text.endswith(BEFORE_A_ROUTE, 0, match.start()) or text.startswith(AFTER_A_ROUTE, match.end())
    return match[0].startswith("/") and is_called_so


def _listed(source: Source, block: Block) -> Iterator[Sighting]:
    """A list of skills or agents says once what its entries are."""
    matches = list(LISTED.finditer(block.text)) if block.group else []
    spans = [span for span in block.spans if HYPHENATED.fullmatch(span.text)]
    if not (matches or spans):
        return
    column = column_title(source.document, block, spans[0].offset if spans else matches[0].start(1))
    if any(map(OF_AGENTS.search, (*block.section[-2:], source.document.block_text(block.lead), block.text, column))):
        yield from (Sighting(source, block, match.start(1), match[1]) for match in matches)
        yield from (Sighting(source, block, span.offset, span.text) for span in spans)


def _matches(text: str) -> Iterator[re.Match[str]]:
    if "/" in text or "$" in text:
        yield from CALLED.finditer(text)
    if any(map(text.lower().__contains__, NOUNS)):
        yield from (match for wording in WITH_NOUN for match in wording.finditer(text))


def _by_name(files: Iterable[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in files:
        if path.endswith((".md", ".toml")) and (match := DEFINING_FILE.search(path)):
            found.setdefault(match[1] or FILE_ENDING.sub("", match[2]), []).append(path)
    return found


def _offered(atlas: Atlas) -> dict[str, str]:
    """A name in a header outranks that of a file."""
    by_file, by_header = {}, {}
    for file in atlas.files.values():
        if file.kind in ("skill", "command", "subagent"):
            places = (paths.parent(name) if file.kind == "skill" else FILE_ENDING.sub("", name) for name in file.names)
            by_file.update(dict.fromkeys(map(paths.basename, places), file.path))
            by_header[atlas.documents[file.path].header_text("name")] = file.path
    return by_file | by_header


def _former(atlas: Atlas) -> dict[str, list[str]]:
    return _by_name(atlas.derive(LostPaths).files)


def _judge(atlas: Atlas, seen: Sighting, is_server: bool) -> Claim | None:
    """A reader may have more of their own, so only history speaks against a name."""
    claim = seen.claim("name")
    if is_server:
        return judge_server(atlas, seen, claim)
    if path := atlas.derive(_offered).get(seen.text):
        renamed = _renamed_in_its_header(atlas, seen, path)
        return claim.stale(renamed, path) if renamed else claim.holding(path, f"`{path}` defines it.")
    former = [path for path in atlas.derive(_former).get(seen.text, ()) if not atlas.tree.is_ignored(path)]
    if not former:
        return None
    for witness in seen.witnesses(atlas):
        path = next(filter(atlas.derive(Past).tree(witness).exists, former), None)
        if path and (gone := from_history(atlas, path, witness)):
            heir = gone.successor or ""
            successor = next(iter(_by_name([heir])), None)
            if not successor and heir.lower().endswith(f"/{seen.text}/skill.md"):
                return claim.unchecked(f"`{heir}` would define it, but for the letter case of its name.")
            if successor == seen.text:
                return claim.unchecked(f"It went to `{heir}`, where another tool may find it.")
            is_built_in = seen.text in BUILT_IN_COMMANDS and ".claude/" in path
            may_live_on = not successor and (is_built_in or seen.source.needs_history or _left_with_others(atlas, path))
            is_firm = seen.source.is_instruction and not may_live_on and seen.text not in atlas.derive(installed_skills)
            staleness = Staleness(
                seen.text,
                f"No skill, command or subagent is named `{seen.text}` any more: `{path}` {gone.story}.",
                gone.cause,
                is_firm,
                f"Write `{successor}`." if successor else NAME_ITS_HEIR,
                (f"It was there when this line was written ({witness}).",),
                successor if is_firm else None,
                gone.commit,
            )
            return claim.stale(staleness, path)
    return None


def _renamed_in_its_header(atlas: Atlas, seen: Sighting, path: str) -> Staleness | None:
    """Claude Code calls a subagent by the `name` there, whatever its file is called."""
    name = atlas.documents[path].header_text("name")
    if "/.claude/agents/" not in f"/{path}" or name == seen.text or not re.fullmatch(NAME, name):
        return None
    for witness in seen.witnesses(atlas):
        if atlas.derive(Past).document(witness, path).header_text("name") == seen.text:
            message, is_firm = f"The subagent of `{path}` is named `{name}` now.", seen.source.is_instruction
            evidence = (f"It was `{seen.text}` when this line was written ({witness}).",)
            return Staleness(
                seen.text, message, "renamed", is_firm, f"Write `{name}`.", evidence, name if is_firm else None
            )
    return None


def _left_with_others(atlas: Atlas, path: str) -> bool:
    """Skills that leave together have mostly moved to a plugin or a shared repository."""
    leavers = atlas.derive(_leavers)
    return any(len(leavers[index]) >= FEWEST_IN_AN_EXODUS for index in atlas.history.log.deleted.get(path, ())[:1])


def _leavers(atlas: Atlas) -> dict[int, set[str]]:
    """For each commit, the names whose files it deleted and that no file defines today."""
    found: dict[int, set[str]] = defaultdict(set)
    for name, files in atlas.derive(_former).items():
        if name not in atlas.derive(_offered):
            for path in files:
                for index in atlas.history.log.deleted.get(path, ()):
                    found[index].add(name)
    return found
