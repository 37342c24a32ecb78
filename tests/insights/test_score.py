import pytest

from insight_support import insight, report, synthesized

MINOR = [insight("SCX-1", 2, title=f"Minor {number}") for number in range(3)]


def backed(subcategory, impact, *sources):
    return [report(source, insight(subcategory, impact, "src/app.py")) for source in sources]


def alone(*insights):
    return [report("source_code", *insights)]


@pytest.mark.parametrize(
    ("reports", "level"),
    [
        pytest.param(backed("RAF-1", 9, "agent_logs", "git_history"), "blocked", id="critical RAF, logs and another"),
        pytest.param(backed("RAF-1", 9, "agent_logs", "agent_logs"), "constrained", id="two logs are one source"),
        pytest.param(backed("RAF-1", 9, "github_data", "git_history"), "constrained", id="critical RAF without logs"),
        pytest.param(alone(*[insight("SCX-1", 9)] * 3), "blocked", id="three critical"),
        pytest.param(alone(*[insight("SCX-1", 9)] * 2, *MINOR), "constrained", id="two critical"),
        pytest.param(backed("TCG-1", 9, "agent_logs", "agent_context"), "blocked", id="critical TCG with logs"),
        pytest.param(backed("TCG-1", 9, "agent_logs"), "constrained", id="critical TCG in logs only"),
        pytest.param(backed("KCG-7", 9, "agent_logs"), "blocked", id="danger that the agent ran into"),
        pytest.param(backed("KCG-7", 9, "source_code"), "constrained", id="danger not seen in logs"),
        pytest.param(backed("KCG-7", 8, "agent_logs"), "constrained", id="danger that is not critical"),
        pytest.param(alone(insight("KCG-1", 7), *MINOR), "constrained", id="high KCG"),
        pytest.param(alone(insight("CAS-1", 7), *MINOR), "constrained", id="high CAS"),
        pytest.param(alone(insight("TCG-1", 7), *MINOR), "constrained", id="high TCG"),
        pytest.param(alone(insight("SCX-1", 7), *MINOR), "productive", id="high SCX among minor ones"),
        pytest.param(alone(insight("RAF-1", 7), *MINOR), "productive", id="high RAF from one source"),
        pytest.param(backed("RAF-1", 7, "agent_logs", "git_history") + alone(*MINOR), "constrained", id="high RAF"),
        pytest.param(backed("RAF-1", 2, "agent_logs", "git_history"), "constrained", id="corroborated low RAF"),
        pytest.param(alone(insight("SCX-1", 7), MINOR[0]), "constrained", id="half is not mostly"),
        pytest.param(alone(insight("KCG-1", 6)), "productive", id="medium only"),
        pytest.param(alone(), "productive", id="no findings"),
    ],
)
def test_rubric(reports, level):
    document = synthesized(*reports)
    score = document["overall_score"]
    assert score["level"] == level
    assert ("F-001" in score["reasoning"]) == bool(document["findings"])
    assert score["reasoning"].count(".") <= 2


@pytest.mark.parametrize(
    ("insights", "words"),
    [
        ([insight("KCG-1", 9), insight("KCG-2", 9)], "One more critical finding would make it blocked"),
        ([insight("KCG-1", 7), *MINOR], "Fixing it would make the repository productive"),
        ([insight("KCG-1", 6), insight("CAS-1", 6)], "F-001 and F-002 are just short of high"),
    ],
)
def test_says_when_another_level_is_near(insights, words):
    assert words in synthesized(*alone(*insights))["overall_score"]["reasoning"]
