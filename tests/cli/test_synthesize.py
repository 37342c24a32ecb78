import json

import pytest

from insight_support import insight, report, valid

GOOD = json.dumps(report("source_code", insight("KCG-2", 8, "src/gone.py", id="SRC-001", title="Odd </script> loader")))


def findings_in(folder):
    return valid(json.loads((folder / "findings.json").read_text()))


def test_names_malformed_reports_and_uses_the_rest(repo):
    bad = {"cut": GOOD[:-9], "list": "[]", "anonymous": '{"insights": []}', "odd": json.dumps(report("tarot"))}
    files = {f"scan/reports/{name}.json": text for name, text in bad.items()}
    logs = {f"scan/reports/agent-logs/{name}.json": json.dumps(report("agent_logs")) for name in ("ana", "bo")}
    repository = repo(files | logs | {"scan/reports/source-code-report.json": GOOD})
    for folder in ("scan/reports", "scan"):
        outcome = repository.run("synthesize", folder, "-o", "scan")
        metadata = findings_in(repository.path / "scan")["metadata"]
        assert outcome.code == 0
        assert [used.get("contributor") for used in metadata["data_sources_used"]] == [None, "ana", "bo"]
        assert {item["report_file"] for item in metadata["rejected_reports"]} == {
            f"reports/{name}.json" for name in bad
        }
        assert "reports/cut.json: it is not valid JSON" in outcome.err
    page = (repository.path / "scan/report.html").read_text()
    embedded = page.partition("/*FINDINGS_JSON*/")[2].rpartition("/*END_FINDINGS_JSON*/")[0]
    assert json.loads(embedded) == findings_in(repository.path / "scan")


def test_checks_paths_only_with_a_root(repo):
    repository = repo({"reports/a.json": GOOD})
    repository.run("synthesize", "reports", "-o", "out")
    assert len(findings_in(repository.path / "out")["findings"]) == 1
    outcome = repository.run("synthesize", "reports", "-o", "out", "--root", ".")
    assert findings_in(repository.path / "out")["findings"] == []
    assert "Dropped SRC-001" in outcome.err


def test_redacts_what_another_tool_quoted(repo):
    quoted = insight(evidence=[{"location": "a.sh:1", "snippet": "deploy --token hunter2"}])
    repository = repo({"reports/a.json": json.dumps(report("source_code", quoted))})
    repository.run("synthesize", "reports", "-o", "out")
    assert findings_in(repository.path / "out")["findings"][0]["evidence"][0]["snippet"] == "deploy --token [REDACTED]"


def test_refuses_unusable_input_and_a_file_that_is_not_its_own(repo):
    repository = repo({"reports/a.json": GOOD, "empty/a.txt": "", "out/report.html": "Mine"})
    for folder, output in [("nowhere", "new"), ("empty", "new"), ("reports", "out"), ("reports", "empty/a.txt")]:
        outcome = repository.run("synthesize", folder, "-o", output)
        assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert repository.git("status", "--porcelain") == ""


@pytest.mark.parametrize("folder", ["site/data/reports", "site/data", "site"])
def test_the_reports_of_a_build_give_its_findings_again(repo, folder):
    repository = repo({"AGENTS.md": "See [a](gone.md) and [b](#nowhere).\n"})
    assert repository.run("build", "-o", "site", "--routes").code == 0
    outcome = repository.run("synthesize", folder, "-o", "again")
    assert (outcome.code, "Did not use" in outcome.err, "0 merged" in outcome.err) == (0, False, True)
    built, again = findings_in(repository.path / "site/data"), findings_in(repository.path / "again")
    for key in ("findings", "executive_summary", "overall_score", "summary", "context_inventory", "checked_and_fine"):
        assert again[key] == built[key]


def test_the_output_of_a_build_is_not_replaced(repo):
    repository = repo({"AGENTS.md": "Use tabs.\n"})
    repository.run("build", "-o", "site")
    for output in ("site", "site/data"):
        outcome = repository.run("synthesize", "site/data/reports", "-o", output)
        assert (outcome.code, "not an earlier synthesis" in outcome.err) == (2, True)
