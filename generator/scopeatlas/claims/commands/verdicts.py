"""The scripts, targets, members, extras and services that commands name, as claims."""

import re
from collections.abc import Sequence

from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.commands.calls import Answer, Call, answer_to, calls_in, definer_at
from scopeatlas.claims.commands.places import other_manifests, run_elsewhere
from scopeatlas.claims.commands.renames import as_typed, loss_of
from scopeatlas.claims.history import Past
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.shells import every_shell, files_written
from scopeatlas.claims.sighting import SAID_TO_BE_GONE
from scopeatlas.claims.sources import Source
from scopeatlas.claims.whereabouts import LostPaths, from_history, written_soon_after
from scopeatlas.code.roles import role_of
from scopeatlas.ecosystems.registry import dependencies_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.errors import nearest
from scopeatlas.model.history import Commit
from scopeatlas.model.needles import has_whole
from scopeatlas.model.wording import listing
from scopeatlas.parse.shell import LAUNCHERS

ADVICE = "Name one that exists, or remove the step."
PLACEHOLDER = re.compile(
    r"(?:script|command|target|task|recipe|cmd|service|crate|package|pkg|module|project|feature|extra|group|foo|bar|xxx)"
    r"(?:[-_]?name|-[a-z])?$|[A-Z_]+$|(?:my|your|some|another)[-_A-Z]|new[-_](?:feature|crate|package|extra)$|.+-foo$"
    r"|(?:affected|changed|modified|relevant|specific|target)[-_](?:crate|package|module|service|project)$"
)
SEPARATOR = re.compile(r"[-_:.]")
ENDS_IN_A_BLANK = re.compile(r"[a-z][_-][A-Z]{5,}$")


def command_claims(atlas: Atlas) -> Sequence[Claim]:
    project = atlas.derive(Projects).today
    calls = (call for shell in every_shell(atlas) for call in calls_in(project, shell))
    judged = [(call, claim) for call in calls if (claim := _judge(atlas, call))]
    # A file that says once where to run a command need not say so each time that a sentence names it.
    led = (claim for call, claim in judged if call.shell.command.moves)
    placed = {(claim.place.path, claim.text) for claim in led if claim.verdict == "holds"}
    return [
        claim.doubted(
            *run_elsewhere(atlas, call, claim.staleness.cause, is_placed=(claim.place.path, claim.text) in placed)
        )
        if claim.staleness
        else claim
        for call, claim in judged
    ]


def _judge(atlas: Atlas, call: Call) -> Claim | None:
    need, seen = call.need, call.seen
    claim, noun = seen.claim("command"), need.noun.word
    answer = answer_to(atlas.derive(Projects).today, call, looks_elsewhere=True)
    if answer and answer.defined:
        return claim.holding(answer.defined.path, f"`{answer.defined.path}` has this {noun}.")
    if answer is None or PLACEHOLDER.match(paths.basename(seen.text)) or _lists_alternatives(seen.text, answer):
        return None
    if staleness := lost_since_written(atlas, call, answer):
        return claim.stale(staleness, staleness.missing)
    if answer.elsewhere:
        path = answer.elsewhere.path
        if need.is_everywhere and not need.member:
            return claim.holding(path, f"`{path}` has this {noun}.")
        return claim.unchecked(f"Only `{path}` has this {noun}, so it works if it is run there.", path)
    if staleness := _without_manifest(atlas, call) or _not_listed(atlas, call, answer):
        return claim.stale(staleness, staleness.missing)
    if need.absence == "harmless" or not answer.near:
        return None
    if seen.stance == "gone":
        return claim.unchecked(SAID_TO_BE_GONE)
    return claim.unchecked(f"No manifest shows this {noun}, but it may be an example, or be made when the tool runs.")


def _lists_alternatives(name: str, answer: Answer) -> bool:
    """As `release:patch/minor/major` does."""
    return "/" in name and any(one.has(name.partition("/")[0]) for one in answer.near)


def lost_since_written(atlas: Atlas, call: Call, answer: Answer) -> Staleness | None:
    need, name = call.need, call.seen.text
    is_nowhere = not answer.elsewhere and need.absence != "harmless"
    for witness in call.seen.witnesses(atlas):
        # What another manifest had counts only when none has it now.
        had = definer_at(atlas.derive(Projects), witness, call, looks_elsewhere=is_nowhere)
        if not had:
            continue
        manifest, today = had.path, atlas.derive(Projects).today
        if not answer.near and need.noun.reach != "repository":
            if not atlas.tree.is_file(manifest):
                return _without_manifest(atlas, call, had_it=not answer.elsewhere)
            # With no manifest where the instructions stand, they meant the one that had the name.
            answer = answer._replace(near=[today.listing(need.noun, manifest)])
        answer = answer._replace(near=sorted(answer.near, key=lambda one: one.path != manifest))
        loss = loss_of(atlas, call, manifest, witness)
        # An old README had the word too, before the repository was split into packages.
        if answer.elsewhere and loss.commit and atlas.derive(Past).is_older_than(loss.commit, call.seen.source.path):
            return None
        # A dependency's program, or a rule that the tool computes, may have taken its place.
        runs_any_program = call.tool in (*LAUNCHERS, "bun") and call.tool not in ("uv", "poetry")
        may_live_on = need.absence == "harmless" and (runs_any_program or name in today.derive(dependencies_of))
        is_computed = today.may_hide(manifest, name) or any(
            one.is_open and (not had.is_open or _still_spells(atlas, one.path, name)) for one in answer.near
        )
        if (may_live_on or need.may_be_provided or is_computed) and not loss.successor:
            return None
        if need.may_be_provided and not _could_be_provided_at(atlas, call, witness):
            return None
        is_firm, typed = call.seen.source.is_instruction, loss.successor and as_typed(atlas, call, loss.successor)
        evidence = [f"`{manifest}` had it when this line was written ({witness})."]
        if answer.elsewhere:
            evidence.append(f"`{answer.elsewhere.path}` has it now, which the command does not select.")
        return Staleness(
            need.noun.subject(name),
            _lack(call, answer) + (f"; it was {loss}." if loss.commit or loss.successor else "."),
            "removed",
            is_firm,
            f"Write `{typed}`." if typed else _advice(atlas, call, answer),
            tuple(evidence),
            typed if is_firm and not _is_set_against(call, loss.successor) else None,
            loss.commit,
            _expected(call, answer),
        )
    return None


def _still_spells(atlas: Atlas, manifest: str, name: str) -> bool:
    """`test-e2e-slow` is another name than `test-e2e`."""
    return bool(re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", atlas.tree.read_text(manifest)))


def _is_set_against(call: Call, successor: str | None) -> bool:
    """In "never run `make old`; use `make new`", the old name must stay."""
    return call.seen.stance == "denied" and successor is not None and has_whole(call.seen.part.text, successor)


def _could_be_provided_at(atlas: Atlas, call: Call, witness: Commit) -> bool:
    """A plugin that came later may have taken the name over from a task that was then put aside."""
    calls = calls_in(atlas.derive(Projects).at(witness), call.shell)
    return any(one.need.may_be_provided for one in calls if one.need.word == call.need.word)


def _expected(call: Call, answer: Answer) -> str:
    return "" if call.need.noun.reach == "repository" else answer.near[0].path


def _lack(call: Call, answer: Answer) -> str:
    noun, name = call.need.noun.word, call.seen.text
    manifest = _expected(call, answer)
    return f"`{manifest}` has no {noun} `{name}`" if manifest else f"No {noun} of this repository is named `{name}`"


def _advice(atlas: Atlas, call: Call, answer: Answer) -> str:
    noun, names = call.need.noun.word, answer.near[0].names if _expected(call, answer) else ()
    others = other_manifests(atlas, call) if answer.elsewhere else ()
    if folders := [f"`{paths.parent(one.path)}`" for one in others if role_of(one.path) == "source"]:
        where = folders[0] if len(folders) == 1 else f"one of {listing(folders)}"
        return f"Run it in {where}, if that {noun} is meant."
    # `fmt:check` is no stand-in for `tsc:check`, however alike they look.
    similar = nearest(call.seen.text, [name for name in names if name[:1] == call.seen.text[:1]], cutoff=0.75)
    return f"The closest {noun} is `{similar}`." if similar and _differ_little(call.seen.text, similar) else ADVICE


def _differ_little(name: str, other: str) -> bool:
    """What `test:smart` and `test:matrix` share is only their group, and `db:seed` is not `web:seed`."""
    own, theirs = SEPARATOR.split(name), SEPARATOR.split(other)
    only_own = "".join(word for word in own if word not in theirs)
    only_theirs = "".join(word for word in theirs if word not in own)
    if only_own and only_theirs:
        return nearest(only_own, [only_theirs], cutoff=0.75) is not None
    return other != name.rpartition(":")[0]


def _not_listed(atlas: Atlas, call: Call, answer: Answer) -> Staleness | None:
    need, seen, source = call.need, call.seen, call.seen.source
    is_doubtful = need.absence == "doubtful" and (not source.is_instruction or call.shell.may_be_prose)
    is_open = any(one.is_open for one in answer.near)
    if need.absence == "harmless" or not answer.near or is_doubtful or is_open or source.needs_history:
        return None
    project = atlas.derive(Projects).today
    manifests = project.own(*need.noun.files) if need.noun.reach == "repository" else (one.path for one in answer.near)
    is_a_slip = seen.stance == "tentative" and _differs_in_separators(seen.text, answer)
    is_meant = is_a_slip or seen.stance in ("stated", "created", "unread")
    if not is_meant or any(project.may_hide(one, seen.text) for one in manifests):
        return None
    # A skill or a linked guide may speak of a project that it sets up, not of this one.
    is_firm = source.is_instruction and need.absence == "wrong" and source.file.kind != "bundled"
    is_firm = is_firm and not (_is_set_up_by(source, seen.text) or ENDS_IN_A_BLANK.search(seen.text))
    evidence = (f"The instruction runs it with `{call.tool}`.",)
    subject, missing = need.noun.subject(seen.text), _expected(call, answer)
    advice, repair = _advice(atlas, call, answer), None
    if need.verb_for_a_program:
        mended = f"{need.verb_for_a_program} {seen.text}"
        advice, repair = f"Write `{mended}` to run the program of that name.", mended if is_firm else None
    return Staleness(subject, f"{_lack(call, answer)}.", "undefined", is_firm, advice, evidence, repair, None, missing)


def _differs_in_separators(name: str, answer: Answer) -> bool:
    """Nobody makes up an example that differs from a real name only in its separators."""
    return any(SEPARATOR.split(name) == SEPARATOR.split(other) for other in answer.near[0].names)


def _is_set_up_by(source: Source, script: str) -> bool:
    return any(f'"{script}": ' in fence.text and '"scripts"' in fence.text for fence in source.document.fences)


def _without_manifest(atlas: Atlas, call: Call, *, had_it: bool = False) -> Staleness | None:
    """The manifest of the member that a command names was deleted, or the only one of its tool, or that `had_it`."""
    need, source, name = call.need, call.seen.source, call.seen.text
    if not (call.seen.is_stated and source.is_instruction):
        return None
    if need.noun.reach == "repository":
        former = (path for file in need.noun.files for path in atlas.derive(LostPaths).by_name.get(file, ()))
        path = next((path for path in former if paths.basename(paths.parent(path)) == paths.basename(name)), None)
        gone = from_history(atlas, path) if path else None
        if gone is None or not written_soon_after(atlas, call.seen, gone):
            return None
        message = f"No {need.noun.word} of this repository is named `{name}`."
        advice, evidence = ADVICE, (f"`{path}` {gone.story}.",)
        return Staleness(need.noun.subject(name), message, "removed", True, advice, evidence, None, gone.commit)
    is_led_away = need.folder or need.manifest or call.shell.command.moves or need.absence != "wrong"
    if is_led_away or (not had_it and atlas.derive(Projects).today.every(*need.noun.files)):
        return None
    for path in (paths.join(folder, name) for folder in source.home for name in need.noun.files):
        if (gone := from_history(atlas, path)) and not atlas.tree.is_ignored(path):
            message, advice = (
                f"This runs `{call.tool}`, but `{path}` {gone.story}.",
                "Name the command that took its place.",
            )
            evidence = (f"No other file defines {'this' if had_it else 'a'} {need.noun.word}.",)
            is_firm = not source.file.skill and atlas.derive(files_written, source).isdisjoint(need.noun.files)
            return Staleness(f"manifest {path}", message, "removed", is_firm, advice, evidence, None, gone.commit)
    return None
