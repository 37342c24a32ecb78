import pytest

from insight_support import insight, report, synthesized

REMEDY = {"title": "Fix it"}


def test_one_issue_keeps_all_evidence_and_the_highest_impact():
    weak = insight("KCG-2", 4, "src/db.py", title="Weak", effort=9, confidence="low", evidence=["Seen in code"])
    strong = insight("KCG-2", 8, title="Strong", effort=2, evidence=[{"location": "src/db.py:12", "detail": "Twice"}])
    document = synthesized(report("agent_logs", strong), report("source_code", weak))
    [finding] = document["findings"]
    assert (finding["title"], finding["impact"]["score"], finding["effort"]["score"]) == ("Strong", 8, 2)
    assert finding["data_sources"] == ["source_code", "agent_logs"]
    assert [item["source"] for item in finding["evidence"]] == ["agent_logs", "source_code"]
    assert finding["confidence"] == "high"
    assert document["metadata"]["insight_counts"] == {"read": 2, "kept": 0, "merged": 2, "dropped": 0}
    assert [used["findings_contributed"] for used in document["metadata"]["data_sources_used"]] == [1, 1]


@pytest.mark.parametrize(
    ("first", "second", "findings"),
    [
        (insight("KCG-2", 5, "./Makefile"), insight("KCG-2", 5, "Makefile"), 1),
        (insight("KCG-2", 5, ".cursorrules"), insight("KCG-2", 5, ".cursorrules:3-9"), 1),
        (insight("KCG-2", 5, "src/a.py"), insight("KCG-3", 5, "src/a.py"), 2),
        (insight("KCG-2", 5, "src/a.py"), insight("KCG-2", 5, "src/b.py"), 2),
        (insight("KCG-2", 5, "src/api"), insight("KCG-2", 5, "src/api"), 2),
        (insight("KCG-2", 5, "src/next.js/"), insight("KCG-2", 5, "src/next.js/"), 2),
        (insight("KCG-2", 5, ".github"), insight("KCG-2", 5, ".github"), 2),
        (insight("", 5, "a.py", category="KCG"), insight("", 5, "a.py", category="KCG"), 2),
        (insight(topic="a", remedy=REMEDY), insight(topic="a", remedy=REMEDY), 1),
        (
            insight("KCG-5", 5, "a.md", topic="a", remedy=REMEDY),
            insight("KCG-5", 5, "a.md", topic="b", remedy=REMEDY),
            2,
        ),
    ],
)
def test_needs_the_same_subcategory_and_file(first, second, findings):
    assert len(synthesized(report("source_code", first), report("git_history", second))["findings"]) == findings


def test_the_two_meanings_of_kcg_4_stay_apart():
    same = insight("KCG-4", 5, "AGENTS.md")
    findings = synthesized(report("source_code", same), report("context_inventory", same))["findings"]
    assert {finding["subcategory_name"] for finding in findings} == {"Missing type information", "Redundant context"}


def test_a_third_insight_joins_two_that_share_no_file():
    parts = [insight("CAS-1", 5, "a.py"), insight("CAS-1", 5, "b.py"), insight("CAS-1", 5, "a.py", "b.py")]
    assert len(synthesized(report("source_code", *parts))["findings"]) == 1


def test_a_third_insight_does_not_join_two_topics():
    ours = [insight("CAS-1", 5, f"{name}.py", topic=name, remedy=REMEDY) for name in "ab"]
    theirs = insight("CAS-1", 5, "a.py", "b.py")
    assert len(synthesized(report("agent_context", *ours), report("agent_logs", theirs))["findings"]) == 2


@pytest.mark.parametrize(("one", "other"), [("My Notes.md", "My Notes.md:3"), ("src\\db.py", "./src/db.py#connect")])
def test_one_file_spelt_two_ways_is_shared(one, other):
    reports = report("source_code", insight("KCG-2", 5, one)), report("git_history", insight("KCG-2", 5, other))
    assert len(synthesized(*reports)["findings"]) == 1
