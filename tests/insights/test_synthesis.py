import re

from insight_support import insight, report, synthesized


def test_numbers_by_priority_then_impact_subcategory_and_title():
    insights = [
        insight("TCG-1", 5, title="D"),
        insight("KCG-1", 5, title="C"),
        insight("KCG-1", 5, title="B"),
        insight("SCX-1", 4, title="E", effort=1),
        insight("RAF-1", 9, title="A"),
    ]
    document = synthesized(report("source_code", *insights))
    assert [f"{item['id']} {item['title']}" for item in document["findings"]] == [
        f"F-00{number} {title}" for number, title in enumerate("ABCDE", 1)
    ]
    assert document["summary"] == {
        "total_findings": 5,
        "by_severity": {"critical": 1, "high": 0, "medium": 4, "low": 0},
        "by_effort_size": {"pebble": 1, "stone": 4, "rock": 0, "boulder": 0},
        "top_categories": ["KCG", "SCX", "RAF"],
    }


def test_the_inventory_passes_through_unchanged_or_is_absent():
    entry = {"path": "AGENTS.md", "category": "entry_point", "agents": ["claude", "cursor"], "usefulness": "low"}
    inventory = {"files": [entry], "file_tokens": {"AGENTS.md": 7}, "summary": {"note": "theirs"}}
    assert synthesized(report("context_inventory") | {"context_inventory": inventory})["context_inventory"] == inventory
    assert "context_inventory" not in synthesized(report("source_code"))


def test_log_reports_name_their_tools():
    stated = report("agent_logs", tools_represented=["Claude Code", "Gemini CLI"])
    implied = report("agent_logs", insight(evidence=["See ~/.cursor/projects/x and .claude/settings.json"]))
    metadata = synthesized(stated, implied)["metadata"]
    assert [used["tools"] for used in metadata["data_sources_used"]] == [["claude_code", "gemini_cli"], ["cursor"]]
    assert "agent_logs" not in [gap["source"] for gap in metadata["missing_sources"]]
    assert len(metadata["missing_sources"]) == 5


def test_the_summary_is_short_plain_and_free_of_codes():
    title = "KCG-2: Migrations <b>need</b> a flag (SRC-004). Nobody knows " + "why " * 80
    summary = synthesized(report("source_code", *[insight("KCG-2", 8, title=title)] * 2))["executive_summary"]
    assert r"Migrations \<b\>need\</b\> a flag" in summary
    assert not re.search(r"[A-Z]+-\d", summary)
    assert len(summary.split()) <= 60
    assert 2 <= len(re.findall(r"\.(?: |$)", summary)) <= 3
