"""A hook that is well formed, and still does not run, or not every time."""

import re
from collections.abc import Iterator

from scopeatlas.claims.projects import Projects
from scopeatlas.ecosystems.registry import BY_TOOL
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import Edit, at
from scopeatlas.model.errors import nearest
from scopeatlas.model.wording import shorten
from scopeatlas.rules.loading.standing import severity_in, titles
from scopeatlas.rules.rule import Fault, Rule
from scopeatlas.rules.setup.hook_formats import FORMATS, HookFile, hook_files
from scopeatlas.rules.setup.launches import ROOT_VARIABLE, UNKNOWABLE, Run, runs

# A matcher sees a tool's name, and none of these forms can match one.
GLOB_OR_CONDITION = re.compile(r"^\*[*./]|==| matches ")
WITH_ARGUMENT = re.compile(r"(?:^|\|)(\w++)\((?:[a-z*/]|\./)")


def check(atlas: Atlas) -> Iterator[Fault]:
    files = {hooks.path: hooks for hooks in hook_files(atlas)}
    faults = [fault for hooks in files.values() for fault in _dead_matchers(hooks)]
    for run in atlas.derive(runs):
        if run.launch.event and (hooks := files.get(run.file.path)):
            faults += [*_no_run_bit(atlas, run, hooks), *_lost_after_cd(atlas, run, hooks), *_no_such_task(atlas, run)]
    for fault in {(fault.sources[0], fault.subject): fault for fault in faults}.values():
        yield fault._replace(severity=severity_in(fault.sources[0].path))


def _fault(run: Run, cause: str, subject: str, problem: str, suggestion: str) -> Fault:
    place = [at(run.launch.config, run.launch.line)]
    return Fault(f"{run.launch.what} {problem}.", place, f"{cause} {subject}", suggestion, cause=cause)


def _no_run_bit(atlas: Atlas, run: Run, hooks: HookFile) -> Iterator[Fault]:
    script = atlas.tree.real_file(run.path) if run.path and run.written == run.command.words[0] else None
    is_needed = not _is_run_without_bit(run, hooks) and "chmod " not in run.launch.text
    if script and is_needed and not script.endswith((".cmd", ".bat", ".ps1")) and not atlas.tree.has_run_bit(script):
        problem = f"runs `{script}` directly, and that file has no run bit, so it fails with “Permission denied”"
        fault = _fault(run, "run-bit", script, problem, f"Run `git add --chmod=+x {script}` and `chmod +x {script}`.")
        yield fault._replace(edits=[Edit("chmod", script)])


def _is_run_without_bit(run: Run, hooks: HookFile) -> bool:
    if all(FORMATS[agent].needs_run_bit for agent in hooks.agents):
        return False
    # The agent may fill in a plugin's variables before it looks at the line.
    is_plain = "$" not in run.written and run.launch.text.lstrip(" \"'").startswith(run.written)
    return is_plain or bool(run.file.plugin) or len(hooks.agents) > 1


def _lost_after_cd(atlas: Atlas, run: Run, hooks: HookFile) -> Iterator[Fault]:
    form = FORMATS[hooks.agents[0]]
    if len(hooks.agents) > 1 or not form.root_variable or run.launch.event in form.opening_events:
        return
    # A subagent's shell starts anew with each command.
    if run.file.kind == "subagent":
        return
    # Yarn starts from the folder of the package, wherever it is called.
    is_anchored = run.command.words[0] == "yarn" or any(map(ROOT_VARIABLE.match, (run.written, *run.command.moves)))
    if is_anchored or hooks.document.value("env", form.stays_at_root_with) or not atlas.tree.is_file(run.path or ""):
        return
    problem = f"finds `{shorten(run.written)}` only until the agent changes folder: hooks run where its shell stands"
    suggestion = f'Start the command with `cd "{form.root_variable}" &&`.'
    yield _fault(run, "relative", run.written, problem, suggestion)._replace(agents=hooks.agents)


def _no_such_task(atlas: Atlas, run: Run) -> Iterator[Fault]:
    project, words = atlas.derive(Projects).today, run.command.words
    if run.folder is None or words[0] not in BY_TOOL:
        return
    for need in BY_TOOL[words[0]].needs(project, words):
        name, noun = need.word.text, need.noun
        is_led_away = need.member or need.folder or need.manifest or need.is_everywhere or noun.reach == "repository"
        # Yarn finds a script with a colon in any package of the workspace.
        is_shared = words[0] == "yarn" and ":" in name and name in project.definers(noun)
        if need.absence != "wrong" or is_led_away or is_shared or UNKNOWABLE.search(name.replace(":", "")):
            continue
        listing = project.nearest(noun, run.folder)
        if listing and not listing.is_open and not listing.has(name):
            meant = nearest(name, listing.names)
            suggestion = f"The nearest is `{shorten(meant)}`." if meant else f"Add the {noun.word}, or remove the hook."
            problem = f"runs the {noun.word} `{shorten(name)}`, which `{listing.path}` lacks"
            yield _fault(run, "task", name, problem, suggestion)


def _dead_matchers(hooks: HookFile) -> Iterator[Fault]:
    form = FORMATS[hooks.agents[0]]
    if len(hooks.agents) != 1:
        return
    for event, position, group in hooks.entries():
        matcher = group.get("matcher")
        if event not in form.tool_events or not isinstance(matcher, str):
            continue
        names = re.split(r"\s*[|,]\s*", matcher)
        wrong = [name for name in names if form.misnamed_tools.get(name, name) not in names]
        if GLOB_OR_CONDITION.search(matcher) or set(WITH_ARGUMENT.findall(matcher)) & set(form.bracketed_tools):
            problem = f"never runs for `{shorten(matcher)}`: a matcher is compared with the tool's name alone"
            suggestion = "Match the tool's name, and test its input in the hook."
        elif wrong:
            problem = f"never runs for `{wrong[0]}`, since {titles(hooks.agents)} has no tool of that name"
            suggestion = f"Write `{form.misnamed_tools[wrong[0]]}`."
        else:
            continue
        place, subject = [at(hooks.path, hooks.line(event, position, "matcher"))], f"matcher {event} {shorten(matcher)}"
        yield Fault(f"This `{event}` hook {problem}.", place, subject, suggestion, cause="matcher", agents=hooks.agents)


RULE = Rule("warning", check)
