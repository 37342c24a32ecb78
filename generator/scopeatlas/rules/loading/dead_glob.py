"""A rule whose globs match no file."""

import re
from collections.abc import Iterator, Sequence

from scopeatlas.agents.globs import Globs
from scopeatlas.agents.offer import Offered
from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.rows import FileIndex
from scopeatlas.model import paths
from scopeatlas.model.diagnostic import Edit, at
from scopeatlas.model.history import Removal
from scopeatlas.model.wording import listing, shorten
from scopeatlas.rules.loading.standing import in_order, severity_in, titles
from scopeatlas.rules.repairs.scopes import replacing_pattern, rescoping
from scopeatlas.rules.rule import Fault, Rule

WILDCARD = re.compile(r"[*?\[{]")
ESCAPED_STARS = re.compile(r"(?<![^/])\*?(?:\\\*)++")
LIST_SYNTAX = "[]\"' "


def check(atlas: Atlas) -> Iterator[Fault]:
    readings: dict[str, dict[str, tuple[Offered, Globs]]] = {}
    for rule, agent in atlas.scoping.glob_rules.items():
        if rule.globs and not rule.globs.is_past_limit:
            readings.setdefault(atlas.tree.locate(rule.path)[1], {})[agent] = rule, rule.globs
    for path, by_agent in readings.items():
        dead = in_order(agent for agent, (_, globs) in by_agent.items() if _is_dead(atlas, globs))
        if dead:
            (rule, globs), rules = by_agent[dead[0]], AGENTS[dead[0]].rules
            is_second = len(dead) < len(by_agent) and all(_is_second_reader(agent, by_agent, dead) for agent in dead)
            fault = _dead_rule(atlas, path, rule, globs, dead)
            is_assumed = fault.cause == "spelling" and rules is not None and rules.has_assumed_globs
            yield fault._replace(severity="info") if is_second or is_assumed else fault
        else:
            yield from _dead_parts(atlas, path, *next(iter(by_agent.values())))


def _is_second_reader(agent: str, readings: dict[str, tuple[Offered, Globs]], dead: list[str]) -> bool:
    """Whether the rule is in another agent's folder, or works for another product of the same vendor."""
    rules, vendor = AGENTS[agent].rules, AGENTS[agent].vendor
    is_own = rules is not None and rules.holds(readings[agent][0].path)
    return not is_own or any(AGENTS[other].vendor == vendor for other in readings.keys() - dead)


def _excluded_files(atlas: Atlas) -> FileIndex:
    return FileIndex(sorted(set(atlas.tree.files).difference(atlas.included_paths)))


def _is_dead(atlas: Atlas, globs: Globs) -> bool:
    if atlas.scoping.index.matching(globs) or atlas.derive(_excluded_files).matching(globs):
        return False
    return not any(_is_out_of_sight(atlas, globs.base, pattern) for pattern in globs.patterns)


def _is_out_of_sight(atlas: Atlas, base: str, pattern: str) -> bool:
    """Whether a pattern is for ignored files, a submodule or a symlinked folder, none of which the scan lists."""
    probe = paths.normalize(base, re.sub(r"[*?]+", "x", pattern.removeprefix("**/")))
    if probe is None:
        return False
    found, real = atlas.tree.locate(probe)
    return found == "checkout" or real != probe or atlas.tree.is_ignored(probe)


def _stem(globs: Globs, pattern: str) -> str | None:
    """The file or folder that a pattern names before its first wildcard."""
    wildcard = WILDCARD.search(pattern)
    fixed = pattern[: wildcard.start()].rpartition("/")[0] if wildcard else pattern
    return paths.normalize(globs.base, fixed) if fixed.strip("./") and not fixed.startswith("!") else None


def _removal(atlas: Atlas, globs: Globs, pattern: str) -> tuple[str, Removal] | None:
    stem = _stem(globs, pattern)
    removal = atlas.history.removal(stem, atlas.tree.exists) if stem and not atlas.tree.exists(stem) else None
    return (stem, removal) if stem and removal else None


def _respelt(atlas: Atlas, globs: Globs) -> Iterator[str]:
    """For each pattern that has one, a spelling that does match."""
    for pattern in globs.written[:8]:
        # A Markdown formatter escapes a star, and Windows has backslashes for slashes.
        bare = ESCAPED_STARS.sub(lambda stars: stars[0].replace("\\", ""), pattern.strip(LIST_SYNTAX))
        bare = bare.replace("\\", "/").removeprefix("./").lstrip("/")
        for spelling in (bare, f"{bare.rstrip('/')}/**", f"**/{bare}"):
            if atlas.scoping.index.matching(Globs(globs.dialect, globs.base, (spelling,))):
                yield spelling
                break


def _quoted(patterns: list[str]) -> str:
    return listing([f"`{shorten(pattern)}`" for pattern in patterns])


def _dead_rule(atlas: Atlas, path: str, rule: Offered, globs: Globs, agents: list[str]) -> Fault:
    message = f"No file matches {_quoted(list(globs.written))}, so this rule never applies for {titles(agents)}."
    fault = Fault(message, [at(path, rule.line)], "", "Correct the patterns, or remove the rule.", agents=agents)
    by_line = [agent for agent in agents if (rules := AGENTS[agent].rules) and rules.misreadings]
    if by_line and any(re.search(r"^\[\]$|[\"']", pattern) for pattern in globs.written):
        message = (
            f"{titles(by_line)} does not read `globs` as YAML: "
            "brackets and quotes stay in the patterns, which should not match."
        )
        suggestion = "Write the patterns on one line, joined by commas, without brackets or quotes."
        rules = AGENTS[by_line[0]].rules
        edits = rescoping(atlas, atlas.files[path], rules, rules.key) if rules else None
        return fault._replace(message=message, suggestion=suggestion, severity="info", cause="list", edits=edits or ())
    removals = filter(None, (_removal(atlas, globs, pattern) for pattern in globs.written[:8]))
    if gone := next(removals, None):
        return _after_removal(fault, *gone)._replace(edits=_following(atlas, fault, globs, globs.written))
    other = _other_base(atlas, path, globs)
    if spellings := list(_respelt(atlas, globs)):
        severity = severity_in(path, is_weak=other == paths.governed(path))
        return fault._replace(suggestion=f"Write {_quoted(spellings)}.", severity=severity, cause="spelling")
    if other:
        evidence = [f"They match from `{other}`, and here they count from `{globs.base}`."]
        return fault._replace(evidence=evidence, severity="info", cause="base")
    # A rule for a type of file may be waiting for the first such file.
    is_for_a_type = not any(_stem(globs, pattern) for pattern in globs.written)
    return fault._replace(severity=severity_in(path, is_weak=is_for_a_type), cause="absent")


def _other_base(atlas: Atlas, path: str, globs: Globs) -> str | None:
    """A package may be opened alone or with its repository, and its rules are written for one of the two."""
    bases = (base for base in (paths.ROOT, paths.governed(path)) if base != globs.base)
    return next(
        (base for base in bases if atlas.scoping.index.matching(Globs(globs.dialect, base, globs.written))), None
    )


def _after_removal(fault: Fault, stem: str, removal: Removal) -> Fault:
    return fault._replace(
        evidence=[f"`{stem}` was {removal}."],
        suggestion=f"Replace `{stem}` with `{removal.moved_to}`." if removal.moved_to else fault.suggestion,
        severity=severity_in(fault.sources[0].path),
        cause="moved" if removal.moved_to else "deleted",
    )


def _following(atlas: Atlas, fault: Fault, globs: Globs, patterns: Sequence[str]) -> list[Edit]:
    """None unless each pattern matches again at the place to which its folder moved."""
    edits = []
    for pattern in patterns:
        stem, removal = _removal(atlas, globs, pattern) or ("", None)
        if removal is None or not removal.moved_to or not paths.is_within(removal.moved_to, globs.base):
            return []
        moved = pattern.replace(paths.below(stem, globs.base), paths.below(removal.moved_to, globs.base), 1)
        if not atlas.scoping.index.matching(Globs(globs.dialect, globs.base, (moved,))):
            return []
        edits.append(replacing_pattern(atlas, fault.sources[0], pattern, moved))
    return edits


def _dead_parts(atlas: Atlas, path: str, rule: Offered, globs: Globs) -> Iterator[Fault]:
    """Patterns of a working rule that name a place which is not there."""
    if len(globs.written) <= 1:
        return
    for pattern in globs.written:
        stem = _stem(globs, pattern)
        if stem and not atlas.tree.exists(stem) and _is_dead(atlas, Globs(globs.dialect, globs.base, (pattern,))):
            message = f"No file matches {_quoted([pattern])}; the rule's other patterns still apply."
            fault = Fault(message, [at(path, rule.line)], pattern, "Correct or remove it.", (), "info", "absent")
            if gone := _removal(atlas, globs, pattern):
                fault = _after_removal(fault, *gone)._replace(edits=_following(atlas, fault, globs, [pattern]))
            yield fault


RULE = Rule("warning", check)
