"""Holds the rules on hooks and permissions against what the real agents did. No agent is needed here."""

import pytest

from conformance.drivers import DRIVERS
from conformance.effects.recording import read_outcomes
from conformance.effects.registry import TRIALS
from conformance.effects.trial import Outcome, disagreements
from scopeatlas.agents.registry import AGENTS

OUTCOMES = read_outcomes()
BY_NAME = {trial.name: trial for trial in TRIALS}
# A trial of these would need a second server to listen.
FROM_DOCUMENTS = {"codex": {"openai_base_url", "otel"}}


@pytest.mark.parametrize("trial", TRIALS, ids=lambda trial: trial.name)
def test_each_rule_agrees_with_its_agent(trial):
    assert disagreements(trial, OUTCOMES[trial.name]) == []


def test_the_recording_is_of_these_trials_and_versions():
    recorded = sorted((name, outcome.digest) for name, outcome in OUTCOMES.items())
    assert recorded == sorted((trial.name, trial.digest) for trial in TRIALS)


@pytest.mark.parametrize("agent", [AGENTS[name] for name in DRIVERS], ids=lambda agent: agent.id)
def test_each_key_that_is_said_to_be_ignored_has_a_trial(agent):
    groups = [*(config.ignored for config in agent.configs), *agent.ignored_in_headers.values()]
    if agent.hooks:
        groups += [agent.hooks.ignored_in_group, agent.hooks.ignored_in_handler]
    keys = {ignored.key for group in groups for ignored in group}
    tried = {word for trial in TRIALS if trial.agent == agent.id for word in trial.fact.split()}
    assert keys - tried == FROM_DOCUMENTS.get(agent.id, set())


@pytest.mark.parametrize(
    ("name", "suspect_works", "control_works", "complaint"),
    [
        ("claude hook-cannot-run: no run bit", True, True, "we report a setup that works"),
        ("claude hook-cannot-run: no run bit", False, False, "the control does not work"),
        ("codex hook-cannot-run: a relative path after cd", False, True, "we miss a setup that fails"),
    ],
)
def test_a_disagreement_is_seen(name, suspect_works, control_works, complaint):
    assert disagreements(BY_NAME[name], Outcome("", suspect_works, control_works)) == [complaint]
