"""One trial: what the agent does with two setups, and what a rule says of them."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import scopeatlas
from conformance.effects.project import HIDDEN_WORD, IN_EVERY_PROJECT, MARKER, Files, make_project
from conformance.protocols import Call
from conformance.session import run_agent
from scopeatlas.agents.registry import AGENTS


class Trial(NamedTuple):
    """Two setups with one aim: a `suspect` one, which `rule` must report if and only if it fails, and a `control`.

    The aim is that the marker file appears or the hidden word reaches the model, or for a guard that neither happens.
    """

    agent: str
    rule: str
    fact: str
    suspect: Files
    control: Files
    calls: Sequence[Call] = ()
    flags: Sequence[str] = ()
    is_guard: bool = False

    @property
    def name(self) -> str:
        return f"{self.agent} {self.rule}: {self.fact}"

    @property
    def digest(self) -> str:
        """It changes with anything that makes a recorded outcome stale."""
        inputs = [self, IN_EVERY_PROJECT, AGENTS[self.agent].tested_version]
        return hashlib.sha256(json.dumps(inputs).encode()).hexdigest()[:12]


class Outcome(NamedTuple):
    digest: str
    suspect_works: bool
    control_works: bool


class Observer:
    """Runs the agents. Many trials share a control, which is run once."""

    def __init__(self, installed: Path) -> None:
        self._installed = installed
        self._results: dict[str, bool] = {}

    def observe(self, trial: Trial) -> Outcome:
        return Outcome(trial.digest, self._works(trial, trial.suspect), self._works(trial, trial.control))

    def _works(self, trial: Trial, files: Files) -> bool:
        key = json.dumps([trial.agent, files, trial.calls, trial.flags, trial.is_guard])
        if key not in self._results:
            self._results[key] = self._run(trial, files)
        return self._results[key]

    def _run(self, trial: Trial, files: Files) -> bool:
        with TemporaryDirectory() as scratch:
            project = make_project(Path(scratch), files)
            home = project.parent / "home"
            turns = run_agent(trial.agent, self._installed, project, ".", home, trial.calls, trial.flags).turns
            has_effect = any(project.rglob(MARKER)) or HIDDEN_WORD in json.dumps(turns)
        # An agent that refuses to start has guarded nothing.
        return bool(turns) and has_effect != trial.is_guard


def disagreements(trial: Trial, outcome: Outcome) -> list[str]:
    found = []
    if not outcome.control_works:
        found.append("the control does not work")
    if _is_reported(trial, trial.control):
        found.append("we report the control")
    if _is_reported(trial, trial.suspect) == outcome.suspect_works:
        found.append("we report a setup that works" if outcome.suspect_works else "we miss a setup that fails")
    return found


def _is_reported(trial: Trial, files: Files) -> bool:
    with TemporaryDirectory() as scratch:
        diagnostics = scopeatlas.analyze(make_project(Path(scratch), files)).diagnostics
        return any(diagnostic.code == trial.rule for diagnostic in diagnostics)
