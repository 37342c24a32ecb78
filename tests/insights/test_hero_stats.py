import pytest

from insight_support import report, synthesized


def logs(parsed=None, frustrated=None):
    return report("agent_logs", sessions_parsed=parsed, sessions_with_frustration_signals=frustrated)


@pytest.mark.parametrize(
    ("metrics", "stat"),
    [
        ({"commit_authors_impacted": 2, "authors_seen": 5}, {"value": 2, "total": 5}),
        ({"commit_authors_impacted": 0, "authors_seen": 5}, {"value": 0, "total": 5}),
        ({"commit_authors_impacted": 2}, None),
        ({"authors_seen": 5}, None),
        ({"commit_authors_impacted": 6, "authors_seen": 5}, None),
        ({"commit_authors_impacted": -1, "authors_seen": 5}, None),
        ({"commit_authors_impacted": True, "authors_seen": "5"}, None),
    ],
)
def test_authors_are_whole_or_absent(metrics, stat):
    assert synthesized(report("git_history", **metrics))["summary"].get("commit_authors_impacted") == stat


@pytest.mark.parametrize(
    ("reports", "stat"),
    [
        ([logs(10, 2), logs(5, 1)], {"value": 3, "total": 15}),
        ([logs(10, 2), logs(5)], {"value": 2, "total": 15}),
        ([logs(10, 2), logs(None, 4)], {"value": 2, "total": 10}),
        ([logs(None, 4)], None),
        ([logs(1, 4)], None),
        ([report("git_history", sessions_parsed=3)], None),
    ],
)
def test_frustration_sums_over_log_reports(reports, stat):
    assert synthesized(*reports)["summary"].get("sessions_with_frustration_signals") == stat
