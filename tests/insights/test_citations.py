import pytest

from insight_support import insight, report, synthesized


@pytest.fixture
def check(repo):
    tree = repo({"src/a.py": "", ".mcp.json": "{}", ".gitignore": "out/\n"}).analyze().atlas.tree
    return lambda item: synthesized(report("source_code", item), tree=tree)


def test_an_insight_about_missing_paths_is_dropped(check):
    document = check(insight("KCG-2", 8, "src/gone.py", id="SRC-001"))
    assert document["findings"] == []
    assert "src/gone.py" in document["dropped_insights"][0]["reason"]


def test_one_missing_path_costs_its_evidence_and_some_confidence(check):
    evidence = [{"location": "src/a.py:1", "detail": "A"}, {"location": "src/b.py:1", "detail": "B"}]
    [finding] = check(insight(evidence=evidence, confidence="high"))["findings"]
    assert [item["location"] for item in finding["evidence"]] == ["src/a.py:1"]
    assert (finding["confidence"], finding["unverified_paths"]) == ("medium", ["src/b.py"])


@pytest.mark.parametrize(
    "item",
    [
        insight("KCG-101", 5, "AGENTS.md"),
        insight("KCG-5", 5, evidence=[{"location": "docs/old.md", "detail": "This file no longer exists"}]),
        insight("KCG-1", 5, "src/README.md", title="No README.md in src"),
        *(insight("KCG-1", 5, place) for place in ("9fceb02", "PR #41", "src/**/*.ts", ".mcp.json/db", "out/x.js")),
        *(insight("KCG-1", 5, place) for place in ("~/.claude/x.jsonl", "https://example.invalid/a", "testing")),
    ],
)
def test_absence_that_is_the_point_and_other_locations_pass(check, item):
    assert check(item)["findings"][0]["unverified_paths"] == []


def test_nothing_is_checked_without_a_tree():
    assert len(synthesized(report("source_code", insight("KCG-2", 8, "src/gone.py")))["findings"]) == 1


@pytest.mark.parametrize("place", [":3 (intro)", " (lines 3-9)", " line 3", "::test_start", ":main", "#setup", ":3-9"])
def test_a_place_within_a_file_cites_that_file(check, place):
    assert check(insight("KCG-2", 8, f"src/a.py{place}"))["findings"][0]["unverified_paths"] == []
    assert check(insight("KCG-2", 8, f"src/gone.py{place}"))["findings"] == []
