import pytest

from insight_support import insight, report, synthesized


def finding_from(**fields):
    return synthesized(report("source_code", {"title": "T", "subcategory": "KCG-2", **fields}))["findings"][0]


@pytest.mark.parametrize(
    ("fields", "score", "level"),
    [
        ({"impact": {"score": 8}}, 8, "high"),
        ({"impact": 3}, 3, "low"),
        ({"impact": {"score": "8"}}, 8, "high"),
        ({"impact": 85}, 10, "critical"),
        ({"impact_score": 10}, 10, "critical"),
        ({"impact": "High"}, 7, "high"),
        ({"impact": {"score": 4, "level": "critical"}}, 9, "critical"),
        ({"impact": {"score": 8, "severity": "high"}}, 8, "high"),
        ({"impact": 90, "severity": "low"}, 2, "low"),
        ({"impact": [True]}, 5, "medium"),
    ],
)
def test_impact_in_any_shape(fields, score, level):
    impact = finding_from(**fields)["impact"]
    assert (impact["score"], impact["level"]) == (score, level)


@pytest.mark.parametrize(
    ("effort", "priority", "size"),
    [(None, 6.4, "stone"), (2, 7.6, "pebble"), ({"score": 6}, 6, "rock"), (9, 4.8, "boulder")],
)
def test_priority_is_recomputed(effort, priority, size):
    finding = finding_from(impact=8, effort=effort, priority_score=99)
    assert (finding["priority_score"], finding["action"]["effort_size"]) == (priority, size)


def test_evidence_in_any_shape():
    evidence = ["Bare", {"file": "a.py", "details": "D"}, {"path": "b.py", "description": "E", "snippet": "x"}, 7]
    found = finding_from(evidence=evidence)["evidence"]
    assert [(item["location"], item["detail"]) for item in found] == [("", "Bare"), ("a.py", "D"), ("b.py", "E")]


def test_a_bare_insight_gets_a_cause_and_an_action_and_keeps_unknown_keys():
    finding = finding_from(affected_areas=["src/db"], owner="data team")
    assert finding["action"]["title"] == "Write down the convention for `src/db`"
    assert finding["action"]["type"] == "add_rule"
    assert finding["owner"] == "data team"


def test_every_unusable_insight_is_dropped_with_its_reason():
    insights = [
        "text",
        {"id": "SRC-002"},
        insight("XYZ-1"),
        insight(confidence="low"),
        insight("KCG-1", 8, confidence="low"),
    ]
    document = synthesized(report("source_code", *insights))
    reasons = [item["reason"] for item in document["dropped_insights"]]
    assert reasons[:2] == ["it is not an object", "it has no title"]
    assert "categories" in reasons[2]
    assert "confidence is low" in reasons[3]
    assert document["metadata"]["insight_counts"] == {"read": 5, "kept": 1, "merged": 0, "dropped": 4}


def test_all_evidence_is_kept_with_its_unknown_keys():
    finding = finding_from(evidence=[{"file": "a.py", "line": line} for line in range(30)])
    assert [item["line"] for item in finding["evidence"]] == list(range(30))


def test_a_category_may_be_named_and_an_area_may_be_an_object():
    finding = finding_from(subcategory=None, category="Tooling Gap", affected_areas=[{"path": "a.py"}, "b.py", 3])
    assert (finding["category"], finding["affected_areas"]) == ("TCG", ["a.py", "b.py"])


def test_redundant_context_is_not_answered_with_more_of_it():
    [finding] = synthesized(report("context_inventory", insight("KCG-4", 5, "AGENTS.md")))["findings"]
    assert finding["action"]["title"] == "Keep one copy of `AGENTS.md`"


def test_the_newest_report_gives_the_date_in_any_time_zone():
    times = ("2026-01-01T10:00:00+09:00", "2026-01-01T05:00:00Z", "yesterday")
    reports = ({"metadata": {"data_source": "source_code", "analysis_timestamp": t}, "insights": []} for t in times)
    assert synthesized(*reports)["metadata"]["generated_at"] == "2026-01-01T05:00:00Z"


def test_an_aside_that_holds_an_id_stays_out_of_the_summary():
    document = synthesized(report("source_code", insight(title="Queries leak (see GIT-001) across tenants")))
    assert document["executive_summary"].endswith(": Queries leak across tenants.")


@pytest.mark.parametrize("cause", ["The runner changed.", {"origin": "The runner changed."}])
def test_a_cause_and_a_remedy_may_be_one_sentence(cause):
    finding = finding_from(cause=cause, remedy="Remove the rule")
    assert finding["cause"] == {**finding_from()["cause"], "origin": "The runner changed."}
    assert finding["action"]["title"] == "Remove the rule"
