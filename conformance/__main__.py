"""Runs the agents on small repositories, and reports where the loaders and the rules differ from them."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from conformance import isolation
from conformance.case import Case
from conformance.context import differences, predicted, sent
from conformance.drivers import DRIVERS
from conformance.effects.recording import read_outcomes, write_outcomes
from conformance.effects.registry import TRIALS
from conformance.effects.trial import Observer, disagreements
from conformance.fixed_cases import fixed_cases
from conformance.random_cases import random_case
from conformance.recording import Run, Trials, write_recording
from conformance.session import run_agent
from scopeatlas.agents.registry import AGENTS


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m conformance", description=__doc__)
    parser.add_argument("--installed", type=Path, required=True, help="the folder to install the agents in")
    parser.add_argument("--agent", action="append", choices=DRIVERS, help="run only this one")
    parser.add_argument("--part", choices=("loaders", "effects"), help="run only the trials of this kind")
    parser.add_argument("--seed", type=int, default=1, help="that of the first random repository")
    parser.add_argument("--random", type=int, default=20, help="how many random repositories")
    parser.add_argument("--no-fixed", action="store_true", help="run only the random repositories")
    parser.add_argument("--only", default="", help="run only the trials with this in their name")
    parser.add_argument("--record", type=Path, help="write what the agents sent to this file")
    parser.add_argument("--record-effects", action="store_true", help="update the recorded outcomes of the effects")
    return parser.parse_args()


def installed_version(installed: Path, agent: str) -> str | None:
    manifest = installed / "node_modules" / DRIVERS[agent].package / "package.json"
    return str(json.loads(manifest.read_text("utf-8"))["version"]) if manifest.exists() else None


def install(installed: Path, agents: list[str]) -> None:
    stale = [agent for agent in agents if installed_version(installed, agent) != AGENTS[agent].tested_version]
    if packages := [f"{DRIVERS[agent].package}@{AGENTS[agent].tested_version}" for agent in stale]:
        subprocess.run(["npm", "install", "--prefix", installed, "--no-audit", "--no-fund", *packages], check=True)


def try_case(case: Case, agent: str, installed: Path) -> tuple[Run, list[str]]:
    driver = DRIVERS[agent]
    with TemporaryDirectory() as scratch:
        project, home = Path(scratch).resolve() / "project", Path(scratch).resolve() / "home"
        case.write(project)
        # Some agents write into the project, so Scopeatlas looks first.
        ours = predicted(case, agent, project)
        calls = [driver.read(str(project / case.target))]
        session = run_agent(agent, installed, project, case.launch, home, calls, driver.flags)
    if len(session.turns) < 2:
        raise SystemExit(f"{agent} did not finish on {case.name}:\n{session.output}")
    theirs = sent(case, session.turns)
    return Run(AGENTS[agent].tested_version, theirs), list(differences(case, agent, theirs, ours))


def report(name: str, problems: list[str]) -> bool:
    print(f"{'DIFFERS' if problems else 'agrees'} {name}", *problems, sep="\n  ", flush=True)
    return not problems


def try_loaders(options: argparse.Namespace, agents: list[str], installed: Path) -> list[bool]:
    cases = [] if options.no_fixed else fixed_cases()
    cases += map(random_case, range(options.seed, options.seed + options.random))
    recorded, agreed = [Trials(case, {}) for case in cases if options.only in case.name], []
    for trials in recorded:
        for agent in agents:
            trials.runs[agent], problems = try_case(trials.case, agent, installed)
            agreed.append(report(f"{agent} {trials.case.name}", problems))
    if options.record:
        write_recording(recorded, options.record)
    return agreed


def try_effects(options: argparse.Namespace, agents: list[str], installed: Path) -> list[bool]:
    observer, outcomes, agreed = Observer(installed), read_outcomes(), []
    for trial in TRIALS:
        if trial.agent in agents and options.only in trial.name:
            outcomes[trial.name] = observer.observe(trial)
            agreed.append(report(trial.name, disagreements(trial, outcomes[trial.name])))
    if options.record_effects:
        write_outcomes({trial.name: outcomes[trial.name] for trial in TRIALS if trial.name in outcomes})
    return agreed


def main() -> int:
    options = parse_arguments()
    agents, installed = options.agent or list(DRIVERS), options.installed.resolve()
    if not isolation.is_inside():
        install(installed, agents)
        return isolation.restart_inside()
    agreed = []
    if options.part != "effects":
        agreed += try_loaders(options, agents, installed)
    if options.part != "loaders" and not options.no_fixed:
        agreed += try_effects(options, agents, installed)
    print(f"{sum(agreed)} of {len(agreed)} trials agree.")
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except isolation.NotIsolatedError as error:
        sys.exit(f"No agent was run, because it could not be isolated: {error}")
