import json

import pytest


def paths_in(report):
    return [entry["path"] for entry in report["context_inventory"]["files"]]


def test_writes_to_stdout_with_ignored_files(repo):
    repository = repo({"AGENTS.md": "A\n", "CLAUDE.local.md": "Mine\n", ".gitignore": "CLAUDE.local.md\n"})
    assert paths_in(repository.run("inventory", "--out", "-").json) == ["AGENTS.md", "CLAUDE.local.md"]


def test_a_rerun_keeps_the_written_sections(repo):
    repository = repo({"AGENTS.md": "A\n"})
    file = repository.path / "out/reports/inventory.json"
    assert repository.run("inventory", ".", "--out", file).code == 0
    written = {"executive_summary": "Mine", "insights": [{"id": "INV-001"}], "summary_statistics": {}, "extra": 1}
    edited = json.loads(file.read_text()) | written
    edited["context_inventory"]["summary"] = {"note": "kept"}
    edited["metadata"]["scope"]["metrics"]["reviewed"] = 3
    file.write_text(json.dumps(edited), "utf-8-sig")
    assert repository.write({"CLAUDE.md": "C\n"}).run("inventory", "--out", file).code == 0
    report = json.loads(file.read_text())
    assert {key: report[key] for key in written} == written
    assert paths_in(report) == list(report["context_inventory"]["file_tokens"]) == ["AGENTS.md", "CLAUDE.md"]
    assert report["context_inventory"]["summary"] == {"note": "kept"}
    assert report["metadata"]["scope"]["metrics"].items() >= {"files_inventoried": 2, "reviewed": 3}.items()


@pytest.mark.parametrize("content", ["{broken", "[]", '{"name": "my-package"}'])
def test_does_not_overwrite_another_file(repo, content):
    repository = repo({"AGENTS.md": "A\n", "out.json": content})
    outcome = repository.run("inventory", "--out", "out.json")
    assert (outcome.code, (repository.path / "out.json").read_text()) == (2, content)
    assert "was not overwritten" in outcome.err


def test_warns_of_a_config_that_does_not_parse(repo):
    outcome = repo({"CLAUDE.md": "A\n", ".mcp.json": "{oops"}).run("inventory")
    assert (outcome.code, paths_in(outcome.json)) == (0, ["CLAUDE.md"])
    assert outcome.err.startswith(".mcp.json:1")


def test_output_is_spelt_as_for_the_other_commands_too(repo):
    assert paths_in(repo({"AGENTS.md": "A\n"}).run("inventory", "--output", "-").json) == ["AGENTS.md"]
